"""Tournaments as the API gives them, and lists of them."""

from typing import Any

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, When

from accounts.models import User
from games import policy
from games.contests.tournaments import entries, standings
from games.matches.reading import instant
from games.models import Entry, Pairing, Tournament
from games.models.rule_sets import CLASSIC


def listed_for(reader: User | None) -> QuerySet[Tournament]:
    """The reader's running tournaments, then the open, running and finished. Each has `entrants` and `entered`."""
    found = policy.listed_tournaments(reader).exclude(status=Tournament.Status.FINISHED, round=0)
    own = Entry.objects.filter(tournament=OuterRef("pk"), player=reader.pk if reader else 0, has_withdrawn=False)
    stages = (Q(entered=True, status="running"), Q(status="open"), Q(status="running"))
    return (
        found.select_related("maker", "club")
        .annotate(entered=Exists(own), entrants=Count("entries"))
        .order_by(Case(*(When(stage, then=place) for place, stage in enumerate(stages)), default=3), "-created_at")
    )


def summary_of(tournament: Tournament, *, entered: bool) -> dict[str, Any]:
    return {
        "id": tournament.pk,
        "url": tournament.full_url,
        "name": tournament.name,
        "status": str(tournament.status),
        "system": str(tournament.system),
        "maker": tournament.maker.display_name if tournament.maker else None,
        "club": tournament.club_id,
        "size": tournament.size,
        "ruleset": tournament.ruleset["id"] if tournament.ruleset else CLASSIC,
        "clock": tournament.clock_seconds,
        "increment": tournament.increment_seconds,
        "bots": tournament.takes_bots,
        "round": tournament.round,
        "total_rounds": tournament.rounds,
        "round_ends_at": instant(tournament.round_ends_at),
        "next_round_at": instant(tournament.next_round_at),
        "takes_entrants": entries.takes_newcomers(tournament),
        "entered": entered,
        "commitment": tournament.commitment,
        "seed": tournament.revealed_seed,
    }


def whole_of(tournament: Tournament, reader: User) -> dict[str, Any]:
    table = standings.table_of(tournament)
    entered = any(row.entry.player_id == reader.pk and not row.entry.has_withdrawn for row in table.rows)
    return {
        **summary_of(tournament, entered=entered),
        "rounds": [list(map(_pairing, pairings)) for pairings in table.rounds],
        "standings": [
            {
                "player": row.entry.player.display_name,
                "number": row.entry.number,
                "rank": row.rank,
                "points": _plain(row.points),
                "tie_breaks": {name: _plain(value) for name, value in row.tie_breaks.items()},
                "withdrawn": row.entry.has_withdrawn,
            }
            for row in table.rows
        ],
    }


def _pairing(pairing: Pairing) -> dict[str, Any]:
    return {
        "match": pairing.match_id,
        "red": pairing.red.player.display_name,
        "blue": pairing.blue.player.display_name if pairing.blue else None,
        "result": pairing.result or None,
        "cause": pairing.cause or None,
    }


def _plain(points: float) -> float:
    return int(points) if points == int(points) else points
