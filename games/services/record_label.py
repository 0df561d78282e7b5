"""What a record says about its match beside the play. Names and annulment can change, so no fingerprint covers it."""

from datetime import UTC, datetime
from typing import Any

from games.engine import SIDES
from games.models import Match


def label_of(match: Match) -> dict[str, Any]:
    return {
        "id": match.pk,
        "players": {side: match.sides[side].name for side in SIDES},
        "started_at": _in_utc(match.started_at),
        "finished_at": _in_utc(match.finished_at),
        "annulled": match.annulled,
    }


def _in_utc(moment: datetime | None) -> str | None:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if moment else None
