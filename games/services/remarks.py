"""What both players are told beside the play, such as that time was given or a draw declined."""

from typing import Literal

from games.models import Match
from games.services import push

Kind = Literal["time_given", "time_extended", "draw_declined", "draw_withdrawn", "rematch_closed"]
KEPT = 10
FIELDS = ("remarks", "aside_count")


def add(match: Match, kind: Kind, side: str | None, **facts: int) -> None:
    """On a locked match, whose `FIELDS` the caller then saves."""
    push.aside_changed(match)
    remark = {"n": match.aside_count, "turn": match.turn, "type": kind, "side": side, **facts}
    match.remarks = [*match.remarks, remark][-KEPT:]
