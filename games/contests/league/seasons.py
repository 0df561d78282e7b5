"""A league's way from one season to the next. Each function runs on a locked league."""

import hmac
import secrets
from calendar import monthrange
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games.contests.league import table
from games.contests.tournaments import entries
from games.engine import commitment_of
from games.engine.dice import SEED_BYTES
from games.matches.happenings import SeasonEnded, announce
from games.models import Entry, Match, Pairing, Season, Tournament

MONTHS = 3
# A century of seasons has its dice sealed together.
SEALED_AHEAD = 400
# A season is closed this long after its end, when every result from before the end has been committed.
SETTLED = timedelta(seconds=10)


def current(league: Tournament) -> Season:
    """The running season, or the last one of a league that has been ended."""
    return league.seasons.get(number=league.round)


def open_league(league: Tournament) -> None:
    """Starts a new league, or starts one again with new dice."""
    league.seed, league.status, league.finished_at = secrets.token_hex(SEED_BYTES), Tournament.Status.RUNNING, None
    _begin(league, timezone.now())


def due() -> QuerySet[Season]:
    return Season.objects.filter(is_over=False, ends_at__lte=timezone.now() - SETTLED)


def move_on(league: Tournament) -> None:
    while season := due().filter(league=league).first():
        _close(season)
        _begin(league, season.ends_at)


def end_early(league: Tournament) -> None:
    """For a league that has been ended. Its members must join again if it ever starts again."""
    season = current(league)
    season.ends_at = timezone.now()
    _close(season, league.entries.filter(entries.can_play(), has_withdrawn=False))
    league.entries.update(has_withdrawn=True, is_resting=False)


def note_annulment(match: Match) -> None:
    """The podium of the season in which the match counted may change."""
    if pairing := match.is_in_a_league and Pairing.objects.filter(match=match).first():
        then = Season.objects.filter(starts_at__lte=pairing.decided_at, ends_at__gt=pairing.decided_at)
        for season in then.filter(league=pairing.tournament_id).select_for_update(no_key=True):
            if season.is_over:
                _award(season)


def seed_of(secret: bytes, number: int) -> bytes:
    """The second half of a season's seed is the first half of the next season's commitment.

    So the commitment that a member saw on joining has fixed the dice of every later season too.
    """
    half, following = SEED_BYTES // 2, bytes(SEED_BYTES)
    for later in range((number // SEALED_AHEAD + 1) * SEALED_AHEAD, number - 1, -1):
        seed = hmac.digest(secret, str(later).encode(), "sha256")[:half] + following[:half]
        following = bytes.fromhex(commitment_of(seed))
    return seed


def _begin(league: Tournament, start: datetime) -> None:
    league.round += 1
    seed = seed_of(bytes.fromhex(league.seed), league.round)
    league.commitment = commitment_of(seed)
    league.save()
    year, month = divmod(12 * start.year + start.month - 1 + MONTHS, 12)
    end = start.replace(year=year, month=month + 1, day=min(start.day, monthrange(year, month + 1)[1]))
    league.seasons.create(
        number=league.round, starts_at=start, ends_at=end, seed=seed.hex(), commitment=league.commitment
    )


def _close(season: Season, members: QuerySet[Entry] | None = None) -> None:
    members = table.members().filter(tournament=season.league_id) if members is None else members
    players = dict(members.values_list("pk", "player"))
    season.is_over, season.members = True, list(players)
    # Saved first, so that an annulment either waits for this or is counted here.
    season.save()
    announce(SeasonEnded(season, {players[row.entry_id]: row.rank for row in _award(season)}))


def _award(season: Season) -> list[table.Row]:
    """Stores the podium, and returns the rows of those who have a result."""
    rows = [row for row in table.rows_of(season) if row.played]
    season.podium = [[row.entry_id, row.rank] for row in rows if row.has_a_medal]
    season.save(update_fields=["podium"])
    return rows
