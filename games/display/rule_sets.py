"""How a match's rules differ from the classic ones, in a player's words."""

from collections.abc import Mapping

from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from accounts.names import isolated
from games.display import Text, bonuses
from games.engine import Rules, Side
from games.models import Match, RuleSet, Tournament
from games.models.rule_sets import CLASSIC
from games.models.terms import OtherRules

WOODS: dict[str, Text] = {
    "open": gettext_lazy("The wood is open, with few trees, bushes and fences."),
    "light": gettext_lazy("The wood is light, with some trees, bushes and fences."),
    "thick": gettext_lazy("The wood is thick, with many trees and bushes."),
    "fenced": gettext_lazy("The wood is full of fences."),
}
SHIPPED_NAMES = {"classic": gettext_lazy("Classic"), "workshop": gettext_lazy("Workshop")}


def name_of(set_id: str, own_name: str) -> str:
    return str(SHIPPED_NAMES.get(set_id, own_name))


def label_of(ruleset: OtherRules) -> str:
    """For the line of a match's terms."""
    name, house_rules = isolated(name_of(ruleset["id"], ruleset["name"])), gettext("House rules")
    return house_rules if ruleset["id"] == CLASSIC else f"{name} · {house_rules}" if ruleset["changed"] else name


def differences_of(subject: Match | Tournament) -> list[str]:
    """From today's classic rules."""
    names = None
    if isinstance(subject, Match):
        taker = gettext("whoever accepts")
        names = {side: taker if seat.is_open else seat.shown_name for side, seat in subject.sides.items()}
    return differences(Rules.from_json(subject.rules), RuleSet.classic_rules(subject.size), names)


def differences(rules: Rules, classic: Rules, names: Mapping[Side, str] | None = None) -> list[str]:
    """Whole sentences, as plain text, and none if the rules are the same.

    `names` are for the handicap. Give them before a match has begun, while the lot for the sides is a secret.
    """
    lines = _handicap(rules, names or {"red": pgettext("side", "Red"), "blue": pgettext("side", "Blue")})
    if rules.turn_limit != classic.turn_limit:
        lines.append(gettext("The match is a draw if turn %(turn)s ends with no winner.") % {"turn": rules.turn_limit})
    if rules.head_start != classic.head_start:
        words = ngettext(
            "Whoever moves second has a head start of %(count)s command point.",
            "Whoever moves second has a head start of %(count)s command points.",
            rules.head_start,
        )
        lines.append(words % {"count": rules.head_start})
    if rules.sight != classic.sight:
        words = ngettext("Children see %(count)s hex far.", "Children see %(count)s hexes far.", rules.sight)
        lines.append(words % {"count": rules.sight})
    if rules.wood != classic.wood:
        lines.append(str(WOODS[rules.wood]))
    for key, cost in rules.costs.items():
        is_changed = rules.bonuses[key] != classic.bonuses.get(key)
        if is_changed or cost != classic.costs[key]:
            words = ngettext(
                "%(bonus)s costs %(count)s command point.", "%(bonus)s costs %(count)s command points.", cost
            )
            price = words % {"bonus": bonuses.name_of(rules, key), "count": cost}
            lines.append(f"{price} {bonuses.description_of(rules, key)}" if is_changed else price)
    missing = [bonuses.name_of(classic, key) for key in classic.costs if key not in rules.costs]
    return lines + [gettext("%(bonus)s is not on offer.") % {"bonus": name} for name in missing]


def _handicap(rules: Rules, names: Mapping[Side, str]) -> list[str]:
    if (handicap := rules.handicap) is None:
        return []
    points = ngettext(
        "Handicap: %(name)s starts with %(count)s extra command point.",
        "Handicap: %(name)s starts with %(count)s extra command points.",
        handicap.command_points,
    )
    steps = ngettext(
        "Handicap: %(name)s gets %(count)s extra step in every turn.",
        "Handicap: %(name)s gets %(count)s extra steps in every turn.",
        handicap.steps,
    )
    parts = (points, handicap.command_points), (steps, handicap.steps)
    return [words % {"name": names[handicap.side], "count": count} for words, count in parts if count]
