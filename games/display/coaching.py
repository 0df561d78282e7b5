"""What the coach says: of a whole match, of one turn, and of a better way to play it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext, gettext_noop, ngettext, pgettext

from games.display.bonuses import name_of
from games.display.narration import Facts, child_name
from games.display.swings import Swing, luck_of
from games.engine import Rules, Side

REASONS = {
    "win": gettext_noop("The thief could have run home and won."),
    "tag": gettext_noop("The enemy’s thief could have been tagged."),
    "hunt": gettext_noop("The better turn was likelier to find their hidden thief."),
    "danger": gettext_noop(
        "The enemies in sight could reach the thief on %(played)s of %(out_of)s throws. The better turn makes that"
        " %(better)s."
    ),
    "snatch": gettext_noop("The flag was within reach."),
    "catch": gettext_noop("A catch would have held an enemy up for a turn."),
    "lurking": gettext_noop("The thief stopped where a hidden enemy was likelier to be near."),
    "guard": gettext_noop("The better turn keeps a child nearer to where their runner is likely to stop next."),
    "exposed": gettext_noop(
        "The enemies in sight could catch the raider on %(played)s of %(out_of)s throws. The better turn makes that"
        " %(better)s."
    ),
    "bonus": gettext_noop("%(bonus)s was worth its price here."),
    "saving": gettext_noop("%(bonus)s was not worth its price here."),
    "placing": gettext_noop("The better turn leaves the children better placed for the turns to come."),
}
# The same kinds, for a turn that is still to be played.
AIMS = {
    "win": gettext_noop("That wins the match."),
    "tag": gettext_noop("That tags their thief."),
    "hunt": gettext_noop("That looks where their thief is likely to be hiding."),
    "danger": gettext_noop("The enemies in sight can then reach your thief on %(better)s of %(out_of)s throws."),
    "snatch": gettext_noop("That snatches the flag."),
    "catch": gettext_noop("The catch holds an enemy up for a turn."),
    "lurking": gettext_noop("A hidden enemy is less likely to be near your thief there."),
    "guard": gettext_noop("That brings a child nearer to where their runner is likely to stop next."),
    "exposed": gettext_noop("The enemies in sight can then catch your raider on %(better)s of %(out_of)s throws."),
    "bonus": gettext_noop("%(bonus)s is worth its price here."),
    "placing": gettext_noop("This leaves the children better placed for the turns to come."),
}
# The sentence for an advised walk, by what it ends in.
WALKS = {
    None: gettext_noop("Walk %(target)s along the line."),
    "tag": gettext_noop("Walk %(target)s along the line, and make the tag."),
    "catch": gettext_noop("Walk %(target)s along the line, and make the catch."),
}
# By the cause of a swing in the enemy's turn, and whether the chance rose.
CAUSES = {
    ("dice", True): gettext_noop("The dice were kind."),
    ("dice", False): gettext_noop("The dice were unkind."),
    ("decision", True): gettext_noop("The other side missed a better turn."),
    ("fog", True): gettext_noop("The fog had hidden good news."),
    ("fog", False): gettext_noop("The fog had hidden bad news."),
}
# The dice are called even unless the luck of all throws adds up to this.
TELLING_LUCK = 0.15


def summary(review: Mapping[str, Any], side: Side, name: str | None) -> str:
    """Who played better, and whom the dice favoured. It has no figures, since sums over turns are not chances.

    With no name, it speaks to the side's own player.
    """
    if review["worse"] is None:
        play = gettext("Both sides played about equally well.")
    elif review["worse"] == side:
        named = gettext("The other side found better turns than %(name)s.")
        play = named if name else gettext("The other side found better turns than you.")
    else:
        named = gettext("%(name)s found better turns than the other side.")
        play = named if name else gettext("You found better turns than the other side.")
    if abs(luck := luck_of(review, side)) < TELLING_LUCK:
        dice = gettext("The dice were about even.")
    elif luck > 0:
        dice = gettext("The dice were kinder to %(name)s.") if name else gettext("The dice were kinder to you.")
    else:
        dice = gettext("The dice were kinder to the other side.")
    return f"{play} {dice}" % {"name": name}


def per_cent(chance: float) -> int:
    return round(100 * chance)


def swing_in_words(swing: Swing, side: Side | None) -> str:
    """With no side, it speaks to the player whose chance it is."""
    before, after = per_cent(swing.before), per_cent(swing.after)
    if before == after:
        sentence = gettext("%(side)s: a chance of %(before)s%%.")
    elif swing.is_own:
        sentence = gettext("%(side)s: %(before)s%% with the best turn, %(after)s%% with the one played.")
    else:
        sentence = gettext("%(side)s: from %(before)s%% to %(after)s%%.")
    name = {"red": pgettext("side", "Red"), "blue": pgettext("side", "Blue"), None: pgettext("side", "You")}[side]
    words = sentence % {"side": name, "before": before, "after": after}
    return f"{words} {gettext(CAUSES[swing.cause, after > before])}" if swing.cause and not swing.is_own else words


def reason_in_words(reason: Mapping[str, Any], rules: Rules) -> str:
    if reason["kind"] == "pace":
        return ngettext(
            "The better turn gets %(steps)s step nearer to winning.",
            "The better turn gets %(steps)s steps nearer to winning.",
            reason["steps"],
        ) % {"steps": reason["steps"]}
    return _filled(REASONS, reason, rules)


def aim_in_words(reason: Mapping[str, Any], rules: Rules) -> str:
    if reason["kind"] == "pace":
        steps = reason["steps"]
        words = ngettext(
            "That gets %(steps)s step nearer to winning.", "That gets %(steps)s steps nearer to winning.", steps
        )
        return words % {"steps": steps}
    return _filled(AIMS, reason, rules)


def _filled(sentences: Mapping[str, str], reason: Mapping[str, Any], rules: Rules) -> str:
    bonus = "bonus" in reason and name_of(rules, reason["bonus"])
    return gettext(sentences[reason["kind"]]) % {**reason, "bonus": bonus}


def steps_in_words(
    actions: Sequence[Mapping[str, Any]], rules: Rules, view: Facts, reason: Mapping[str, Any] | None = None
) -> str:
    """For actions whose walks are drawn on the field. `view` needs only `you` and `players`.

    The `reason` adds what a line cannot show: whose walk tags or catches, and that the thief is not to move.
    """
    reason = reason or {}
    sentences = [_step(action, rules, view, reason) for action in actions]
    if sentences and reason.get("stays"):
        sentences.insert(0, gettext("Do not move the thief."))
    return " ".join(sentences) or gettext("Move no further, and end the turn.")


def _step(action: Mapping[str, Any], rules: Rules, view: Facts, reason: Mapping[str, Any]) -> str:
    if action["type"] == "move":
        walk = WALKS[reason["kind"] if action["child"] == reason.get("by") else None]
        return gettext(walk) % {"target": child_name(view, action["child"], "object")}
    if action["type"] == "retreat":
        return gettext("Retreat to the ringed hex.")
    return gettext("Buy %(bonus)s.") % {"bonus": name_of(rules, action["bonus"])}
