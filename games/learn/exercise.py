"""What a lesson and a puzzle share. Nothing is stored: the page sends all of its actions each time."""

from abc import ABC, abstractmethod
from typing import Any

from django.utils.translation import pgettext

from accounts.models import default_team
from games.display import outfits
from games.display.refusals import translator
from games.engine import Change, Event, Side, State, View, view_for
from games.engine.aids import aids_to_json
from games.engine.shapes import as_object
from games.engine.tracking import Tracker
from games.engine.wire import parse_plan, plan_to_json, reach_to_json, view_to_json
from games.learn.lessons import Advice


def default_players() -> dict[str, Any]:
    names = {"red": pgettext("side", "Red"), "blue": pgettext("side", "Blue")}
    team = default_team()
    return {
        side: {"name": name, "team": team, "outfits": outfits.shown(team, is_other=side == "blue")}
        for side, name in names.items()
    }


class Exercise(ABC):
    """A position after the learner's actions so far. All that it gives out is from his side's view and events."""

    id: str
    side: Side
    state: State
    events: list[Event]
    advice: Advice

    @property
    def view(self) -> View:
        return view_for(self.state, self.side)

    @abstractmethod
    def _new_tracker(self) -> Tracker: ...

    def _take(self, change: Change) -> None:
        self.state = change.state
        self.events += [{"n": n, **event} for n, event in enumerate(change.events[self.side], len(self.events) + 1)]

    def to_json(self) -> dict[str, Any]:
        """The view and all events and the aids, shaped as the API's, and what the coach says."""
        view = {
            "id": self.id,
            "status": "finished" if self.state.outcome else "playing",
            "version": len(self.events),
            "players": default_players(),
            **view_to_json(self.view, translator()),
            "reach": reach_to_json(self.view, translator()),
        }
        advice = {"state": self.advice.state, "text": self.advice.text, "rings": self.advice.rings}
        return {"view": view, "events": self.events, "advice": advice, "aids": self.aids({})}

    def aids(self, request: object) -> dict[str, Any]:
        """As the API's route, for now or for the end of an earlier turn."""
        turn = as_object(request, "aids").get("turn")
        ended = [event["n"] for event in self.events if event["type"] == "end_turn" and event["turn"] == turn]
        known, view = (ended[0], None) if ended else self._aided_moment()
        aids = aids_to_json(self._new_tracker().follow(self.events[:known]), view)
        return {"version": known if ended else len(self.events), **aids, "pins": [], "plan": None}

    def _aided_moment(self) -> tuple[int, View]:
        """How many events the aids of the present follow, and the view that they are for."""
        return len(self.events), self.view

    def plan(self, request: object) -> dict[str, Any]:
        plan = plan_to_json(self.view, *parse_plan(request), translator(), with_reach=False)
        return {"version": len(self.events), **plan}
