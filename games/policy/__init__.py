"""Who may see, reach or do what. Elsewhere, code asks about an ability and never about a kind of player."""

from games.policy.abilities import able_to, can, kind_of, labels_of, of_kind, refusal_for, require
from games.policy.meeting import kept_apart, reachable_by, refusal_between, refused_among, require_between
from games.policy.visibility import club_mates, known_to, may_know_of, may_watch, player_named, tournaments_for
