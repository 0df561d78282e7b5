"""Keeps one open board up to date, with its side's own events, view and aids."""

from collections.abc import Sequence
from typing import Any

from games.display.refusals import translator
from games.engine import Hex, View
from games.engine.aids import aided_plan, aids_to_json, planning_view
from games.engine.goals import Place
from games.engine.tracking import Tracker
from games.engine.wire import plan_to_json
from games.matches import reading
from games.matches.beside_play import aids, marks
from games.models import Match, Seat


class Feed:
    """It keeps the side's view and tracker, so that a change costs only its new events, and a plan no query."""

    view: View
    tracker: Tracker | None = None
    # The first action that has not been read. It counts the enemy's unseen moves too, so it must never be sent.
    _next_action: int | None = None

    def __init__(self, after: int) -> None:
        self.version = after

    def change(self, seat: Seat) -> dict[str, Any]:
        """What is new since the last call. The first has the events after `after`, up to a page of them."""
        match, self.view = seat.match, reading.engine_view(seat)
        has_aids = match.aids and match.status == Match.Status.PLAYING
        if self._next_action is None:
            events = reading.events_of(seat=seat, after=self.version, limit=reading.EVENTS_A_PAGE)
            self.tracker = aids.tracker_of(seat)[0] if has_aids else None
        else:
            events = reading.events_since(seat=seat, action=self._next_action)
            self.tracker = self.tracker.follow(events) if self.tracker and has_aids else None
        self.version, self._next_action = match.version_of(seat.colour), match.action_count
        facts = self.tracker and {"version": self.version, **aids_to_json(self.tracker, self.view)}
        return {
            "view": reading.seat_view(seat),
            "events": events,
            "aids": facts and facts | marks.marks_of(seat),
            "aside": match.details_version,
        }

    def plan(self, child: str, via: Sequence[Hex], to: Place | None = None) -> dict[str, Any]:
        """As the plan route answers, less the reach, which the view has."""
        if self.tracker:
            plan = aided_plan(self.view, self.tracker, child, via, to, translator(), with_reach=False)
        else:
            plan = plan_to_json(planning_view(self.view), child, via, to, translator(), with_reach=False)
        del plan["reach"]
        return {"version": self.version, **plan}
