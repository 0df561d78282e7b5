"""What a player saw since their last turn, in words. It is told from their own view and events, and nothing else."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, takewhile
from typing import Any

from django.utils.translation import ngettext

from games.display import bonuses
from games.display.sentences import say
from games.engine import Rules, other

Facts = Mapping[str, Any]
OWN_ACTIONS = ("step", "bonus")


def story_of(view: Facts, events: Sequence[Facts]) -> list[str]:
    """A line for each piece of news. Sightings of one child that follow each other make one line, as do his steps."""
    first = _first_unseen(view, events)
    recent = [event for event in events if event["n"] >= first]
    news = list(takewhile(lambda event: event["turn"] < view["turn"] or not _is_by_hand(view, event), recent))
    steps = Counter((event["turn"], event["child"]) for event in news if _is_ordered_step(event))
    if steps:
        # Older glimpses would bury the news, and the board plays them all back.
        news = [event for event in news if event["type"] not in ("seen", "lost") or event["turn"] >= view["turn"] - 1]
    lines: list[str] = []
    watched: set[str] = set()
    for are_sightings, group in groupby(news, lambda event: event["type"] in ("seen", "lost")):
        run = list(group)
        for event in () if are_sightings else run:
            if _is_ordered_step(event):
                lines.append(_tell_run(view, event, steps.pop((event["turn"], event["child"]), 0)))
            elif event["type"] != "throw" or event["turn"] >= view["turn"] - 1 or not steps:
                lines.append(_tell(view, event))
        for child in dict.fromkeys(event["child"] for event in run if are_sightings):
            sightings = [event for event in run if event["child"] == child]
            lines.append(_tell_sightings(view, child, sightings, was_watched=child in watched))
            watched = watched - {child} if sightings[-1]["type"] == "lost" else watched | {child}
    return [line for line in lines if line]


def _first_unseen(view: Facts, events: Sequence[Facts]) -> int:
    """The number of the first event to tell: from the opponent's last turn, or from where orders took over."""
    turn = _first_unseen_turn(view, events)
    earlier = [event for event in events if event["turn"] < turn]
    away = list(takewhile(lambda event: not _is_by_hand(view, event), reversed(earlier)))
    if any(event.get("actor") == "orders" for event in away):
        return int(away[-1]["n"])
    return int(earlier[-1]["n"]) + 1 if earlier else 0


def _first_unseen_turn(view: Facts, events: Sequence[Facts]) -> int:
    """The opponent's last turn; or the one before, if a catch or a tag in it left this player with nothing to do."""
    turn: int = view["turn"] - 1
    played = any(event["turn"] == turn - 1 and event["type"] in OWN_ACTIONS for event in events)
    struck = any(event["turn"] == turn - 2 and event["type"] in ("catch", "tag") for event in events)
    return turn - 2 if struck and not played else turn


def _is_by_hand(view: Facts, event: Facts) -> bool:
    is_own = event["type"] in (*OWN_ACTIONS, "end_turn") and event.get("side", view["you"]) == view["you"]
    return is_own and "actor" not in event


def _is_ordered_step(event: Facts) -> bool:
    return event["type"] == "step" and "actor" in event


def _tell_run(view: Facts, step: Facts, count: int) -> str:
    words = ngettext(
        "In turn %(turn)s, your orders moved %(child)s by %(count)s hex.",
        "In turn %(turn)s, your orders moved %(child)s by %(count)s hexes.",
        count,
    )
    return (
        words % {"turn": step["turn"], "child": child_name(view, step["child"], "object"), "count": count}
        if count
        else ""
    )


def _tell_sightings(view: Facts, child: str, sightings: Sequence[Facts], *, was_watched: bool) -> str:
    seen = [event for event in sightings if event["type"] == "seen"]
    ran = len({tuple(event["at"]) for event in seen}) > 1
    if sightings[-1]["type"] == "lost":
        passed = "seen.ran_through" if ran else "seen.came_and_went"
        path = "lost.slipped" if was_watched or not seen else passed
    elif not was_watched:
        path = "seen.running" if ran else "seen.standing"
    elif ran:
        path = "seen.running_on"
    else:
        return ""
    paths = [path, "seen.carrying"] if seen and seen[-1]["carrying"] else [path]
    return " ".join(_about(view, child, each) for each in paths)


def _tell(view: Facts, event: Facts) -> str:
    """Empty for an event that a mail leaves out."""
    kind, child = event["type"], event.get("child", "")
    match kind:
        case "throw" if event["side"] != view["you"]:
            return _tell_throw(view, event["side"], event["dice"], event["points"])
        case "catch" | "tag":
            by, target = child_name(view, event["by"], "subject"), child_name(view, child, "object")
            deed = say(f"{kind}.deed.{_looks(view, event['by'])}", by=by, target=target)
            fate = "fate" if kind == "catch" or "rescue" in view["rules"]["costs"] else "fate_without_rescue"
            return f"{deed} {_about(view, child, f'{kind}.{fate}', turn=event.get('recovers_on'))}"
        case "handed" if child and event["by"]:
            by, target = child_name(view, event["by"], "subject"), child_name(view, child, "object")
            return say(f"handed.both.{_looks(view, event['by'])}", by=by, target=target)
        case "handed":
            return _about(view, child, "handed.took") if child else _about(view, event["by"], "handed.gave")
        case "flag_home":
            return say(f"flag_home.{_party(view, event['flag'])}")
        case "snatch":
            owner = _party(view, other(event["side"]))
            return _about(view, child, f"snatch.{owner}") if child else say(f"snatch.unseen.{owner}")
        case "bonus" | "expired":
            name = bonuses.name_of(Rules.from_json(view["rules"]), event["bonus"])
            return say(f"{kind}.{_party(view, event['side'])}", bonus=name)
        case "recovered" | "returned" | "revealed":
            return _about(view, child, kind)
    return ""


def _tell_throw(view: Facts, party: str, dice: Sequence[int], points: int) -> str:
    (first, second), extra = dice, points - sum(dice)
    is_rapid = extra and view["rules"]["version"] == 1
    throw = say(f"throw.{'extra_point' if is_rapid else 'plain'}.{party}", first=first, second=second, count=points)
    if extra and not is_rapid:
        throw = f"{throw} {say('throw.extras', count=extra)}"
    return f"{throw} {say('throw.double')}" if first == second else throw


def _about(view: Facts, child: str, path: str, **values: object) -> str:
    return say(f"{path}.{_looks(view, child)}", child=child_name(view, child, "subject"), **values)


def _party(view: Facts, side: str) -> str:
    return "you" if side == view["you"] else side


def _looks(view: Facts, child: str) -> str:
    return str(view["players"][child[:-1]]["team"][int(child[-1]) - 1])


def child_name(view: Facts, child: str, role: str) -> str:
    """The role is "subject", which opens a sentence, or "object"."""
    side, number = child[:-1], int(child[-1])
    return say(f"{role}.{_party(view, side)}", name=view["players"][side]["outfits"][number - 1]["name"])
