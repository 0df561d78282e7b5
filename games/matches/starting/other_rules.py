"""Turns a player's choice of a rule set, house rules and a handicap into the terms of a match."""

from dataclasses import replace

from games.engine import Rules
from games.engine.rule_sets import check, with_house_rules
from games.engine.rules import Handicap
from games.errors import Malformed
from games.models import RuleSet
from games.models.rule_sets import CLASSIC
from games.models.terms import OtherRules, Terms
from games.wording import gettext_noop


def on_offer() -> list[RuleSet]:
    return [one for one in RuleSet.every_one() if one.is_offered]


def offered(set_id: str) -> RuleSet:
    if (found := RuleSet.find(set_id)) and found.is_offered:
        return found
    raise Malformed(gettext_noop("That rule set is not on offer."))


def handicap_for(to: str, *, command_points: int = 0, steps: int = 0) -> Handicap:
    """`to` is "me" or "opponent". Until the sides are drawn, red stands for the maker."""
    return Handicap("red" if to == "me" else "blue", command_points, steps)


def apply(terms: Terms, set_id: str, *, house_rules: object = None, handicap: Handicap | None = None) -> Terms:
    if (set_id, house_rules, handicap) == (CLASSIC, None, None):
        return terms
    ruleset = offered(set_id)
    own: Rules = ruleset.rules(terms.size)
    rules = check(replace(own if house_rules is None else with_house_rules(own, house_rules), handicap=handicap))
    # A rated match with house rules is refused even if they happen to change nothing at today's prices.
    is_changed = rules != own or bool(terms.rated and house_rules)
    label = OtherRules(id=set_id, name=ruleset.name, changed=is_changed)
    return replace(terms, rules=rules, ruleset=label if is_changed or set_id != CLASSIC else None)


def with_sides_swapped(terms: Terms) -> Terms:
    return replace(terms, rules=terms.rules and terms.rules.with_sides_swapped())
