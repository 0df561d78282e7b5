"""A league as the API gives it."""

from typing import Any

from django.conf import settings

from accounts.models import User
from games.contests.league import members, seasons, table
from games.errors import Refusal
from games.matches.reading import instant
from games.matches.timing import vacation
from games.models import Club, Entry, Season, Tournament
from games.models.tournaments import league_path
from games.wording import gettext_noop

SEASONS_LISTED = 40


def season_of(league: Tournament | None, number: int | None) -> Season | None:
    """With no number, the latest. None for a league that has never had a member."""
    if number is None:
        return seasons.current(league) if league else None
    if league is None or not 0 < number <= league.round:
        raise Refusal("not_found", gettext_noop("The league has had no such season."))
    return league.seasons.get(number=number)


def entry_of(league: Tournament | None, player: User | None) -> Entry | None:
    return table.members().filter(tournament=league, player=player).first() if league and player else None


def why_resting(entry: Entry, player: User) -> str | None:
    return "time" if entry.is_resting else "vacation" if vacation.current(player) else None


def past_winners(league: Tournament | None) -> list[tuple[Season, list[User]]]:
    """The latest seasons that have a winner, the newest first."""
    if league is None:
        return []
    past = league.seasons.filter(is_over=True).defer("members").order_by("-number")[:SEASONS_LISTED]
    firsts = {season: [pk for pk, rank in season.podium if rank == 1] for season in past}
    entries = league.entries.select_related("player").in_bulk([pk for ids in firsts.values() for pk in ids])
    return [(season, [entries[pk].player for pk in ids]) for season, ids in firsts.items() if ids]


def whole_of(club: Club | None, reader: User, number: int | None = None) -> dict[str, Any]:
    league = members.league_of(club)
    season, entry = season_of(league, number), entry_of(league, reader)
    terms = league.terms if league else members.SITE_TERMS
    return {
        "url": settings.BASE_URL + league_path(club.pk if club else None),
        "season": season.number if season else 1,
        "starts_at": instant(season.starts_at) if season else None,
        "ends_at": instant(season.ends_at) if season else None,
        "commitment": season.commitment if season else None,
        "seed": season.revealed_seed if season else None,
        "size": terms.size,
        "clock": terms.clock.seconds,
        "rated": club is None,
        "you": entry and {"matches": entry.matches_wanted, "resting": why_resting(entry, reader)},
        "standings": [_standing(row) for row in table.with_entries(table.rows_of(season))] if season else [],
        "winners": [
            {"season": past.number, "players": [player.display_name for player in players]}
            for past, players in past_winners(league)
        ],
    }


def _standing(row: table.Row) -> dict[str, Any]:
    assert row.entry
    figures = {name: getattr(row, name) for name in ("rank", "points", "played", "won", "drawn", "lost")}
    return {"player": row.entry.player.display_name, "number": row.entry.number, **figures}
