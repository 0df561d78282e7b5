"""Who may see, reach or do what. Elsewhere, code asks about an ability and never about a kind of player."""

from games.policy.abilities import able_to, can, kind_of, labels_of, of_kind, refusal_for, require
from games.policy.contests import clubs_led_by, is_listed, leads, listed_tournaments, runs, tournaments_for
from games.policy.meeting import (
    challengeable_by,
    kept_apart,
    may_type_freely,
    reachable_by,
    refusal_between,
    refused_among,
    require_between,
)
from games.policy.visibility import club_mates, known_to, may_know_of, may_watch, player_named, watched_by
