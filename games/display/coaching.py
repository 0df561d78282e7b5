"""What the coach says: of a whole match, of one turn, and of a better way to play it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext, gettext_noop, ngettext

from games.display.bonuses import name_of
from games.display.swings import Swing, main_cause, swings_of, totals_for
from games.engine import Rules, Side

# Translators: In all the coach's sentences, a point is one per cent of the chance of winning.
SUMMARIES = {
    ("dice", True): gettext_noop("The dice did most for %(name)s: they added %(points)s points of winning chance."),
    ("dice", False): gettext_noop("The dice hurt %(name)s most: they took away %(points)s points of winning chance."),
    ("decision", True): gettext_noop(
        "Better decisions did most for %(name)s: they added %(points)s points of winning chance."
    ),
    ("decision", False): gettext_noop(
        "Decisions hurt %(name)s most: the other side’s were better by %(points)s points of winning chance."
    ),
    ("fog", True): gettext_noop(
        "The fog did most for %(name)s: what it hid added %(points)s points of winning chance."
    ),
    ("fog", False): gettext_noop(
        "The fog hurt %(name)s most: what it hid took away %(points)s points of winning chance."
    ),
}
REASONS = {
    "win": gettext_noop("The thief could have run home and won."),
    "tag": gettext_noop("The enemy’s thief could have been tagged."),
    "hunt": gettext_noop("This search finds the thief %(better)s times in 100, and the one played %(played)s."),
    "danger": gettext_noop(
        "An enemy could reach the thief on %(played)s throws in 100. After this turn it would have been %(better)s."
    ),
    "snatch": gettext_noop("The flag was within reach."),
    "catch": gettext_noop("A catch would have held an enemy up for a turn."),
    "guard": gettext_noop(
        "This guards the way better. After a usual run, their runner is in reach on %(better)s throws in 100, and not"
        " %(played)s."
    ),
    "exposed": gettext_noop(
        "An enemy could catch the raider on %(played)s throws in 100. After this turn it would have been %(better)s."
    ),
    "bonus": gettext_noop("%(bonus)s was worth its price here."),
    "saving": gettext_noop("%(bonus)s was not worth its price here."),
    "placing": gettext_noop("This leaves the children better placed for the turns to come."),
}
# The fewest points that a summary speaks of.
WORTH_SAYING = 5


def summary(review: Mapping[str, Any], side: Side, name: str) -> str:
    """Names the cause that pushed hardest in the way that the match went for this side."""
    totals = totals_for(side, swings_of(review))
    cause = main_cause(totals)
    points = round(100 * abs(totals[cause]))
    if points < WORTH_SAYING:
        return gettext("Neither the dice, the decisions nor the fog had yet made much difference.")
    return gettext(SUMMARIES[cause, totals[cause] > 0]) % {"name": name, "points": points}


def swing_in_words(swing: Swing) -> str:
    figures = {cause: signed(part) for cause, part in swing.parts.items()}
    if swing.side == "red":
        sentence = gettext("Red: %(before)s%% to %(after)s%%. Dice %(dice)s, decision %(decision)s, fog %(fog)s.")
    else:
        sentence = gettext("Blue: %(before)s%% to %(after)s%%. Dice %(dice)s, decision %(decision)s, fog %(fog)s.")
    before, after = (round(100 * (red if swing.side == "red" else 1 - red)) for red in (swing.before, swing.after))
    return sentence % {"before": before, "after": after, **figures}


def signed(chance: float) -> str:
    """In whole points."""
    return f"{points:+}".replace("-", "−") if (points := round(100 * chance)) else "0"


def reason_in_words(reason: Mapping[str, Any], rules: Rules) -> str:
    if reason["kind"] == "pace":
        return ngettext(
            "This gets %(steps)s step nearer to winning.",
            "This gets %(steps)s steps nearer to winning.",
            reason["steps"],
        ) % {"steps": reason["steps"]}
    return gettext(REASONS[reason["kind"]]) % {**reason, "bonus": "bonus" in reason and name_of(rules, reason["bonus"])}


def steps_in_words(actions: Sequence[Mapping[str, Any]], rules: Rules) -> str:
    """For actions whose walks are drawn on the field."""
    return " ".join(_step(action, rules) for action in actions) or gettext("Move no further, and end the turn.")


def _step(action: Mapping[str, Any], rules: Rules) -> str:
    if action["type"] == "move":
        return gettext("Walk child %(number)s along the line.") % {"number": action["child"][-1]}
    if action["type"] == "retreat":
        return gettext("Retreat to the ringed hex.")
    return gettext("Buy %(bonus)s.") % {"bonus": name_of(rules, action["bonus"])}
