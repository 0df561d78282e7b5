"""A live match on the room's screen. It is given only the public view."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.display import Text, bonuses
from games.engine import SIDES, Rules, other
from games.engine.rules import TEAMS

NEWS: dict[str, Text] = {
    "snatch": _("%(name)s has snatched the flag!"),
    "tag": _("%(name)s tagged the thief."),
    "catch": _("%(name)s made a catch."),
    "bonus": _("%(name)s bought %(bonus)s."),
}
TURNS_OF_NEWS = 4


def board_of(view: Mapping[str, Any]) -> dict[str, Any]:
    sides = [
        {
            "side": side,
            "name": view["players"][side]["shown_name"],
            "moves": view["to_move"] == side,
            "has_flag": view["stolen"][other(side)],
            "children": [
                (looks, view["children"][child])
                for child, looks in zip(TEAMS[side], view["players"][side]["team"], strict=True)
            ],
        }
        for side in SIDES
    ]
    return {"turn": view["turn"], "dice": [f"die-{face}" for face in view["dice"]], "sides": sides, "news": _news(view)}


def _news(view: Mapping[str, Any]) -> str:
    recent = [event for event in view["events"] if event["turn"] > view["turn"] - TURNS_OF_NEWS]
    # A purchase is news only when nothing else has happened.
    told = sorted((event for event in recent if event["type"] in NEWS), key=lambda event: event["type"] != "bonus")
    if not told:
        return ""
    bonus = told[-1].get("bonus")
    facts = {
        "name": view["players"][told[-1]["side"]]["shown_name"],
        "bonus": bonus and bonuses.name_of(Rules.from_json(view["rules"]), bonus),
    }
    return NEWS[told[-1]["type"]] % facts
