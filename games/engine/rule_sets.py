"""The sets that come with the game, what any set must keep to, and house rules over one."""

from dataclasses import replace

from games.engine.bonuses import SHIPPED
from games.engine.bounds import BOUNDS
from games.engine.defaults import default_rules
from games.engine.rules import Rules
from games.engine.shapes import as_choice, as_object
from games.errors import Malformed

# docs/balance.md has the measurements behind its offer and its prices.
WORKSHOP = Rules(
    head_start=1,
    costs={"rapid_runner": 3, "lucky_luke": 2, "eagle_eye": 1, "false_trail": 1, "smoke_screen": 1, "whistle": 1},
    bonuses={
        "rapid_runner": replace(SHIPPED["rapid_runner"], effects={"extra_point": 3}),
        "lucky_luke": replace(SHIPPED["lucky_luke"], turns=2),
    },
)
SHIPPED_SETS = ("classic", "workshop")
HOUSE_RULES = ("turn_limit", "head_start", "costs")


def shipped_set(name: str, size: str) -> Rules:
    return WORKSHOP if as_choice(name, "The rule set", SHIPPED_SETS) == "workshop" else default_rules(size)


def check(rules: Rules) -> Rules:
    """Returns the rules if a new match may have them. Otherwise it raises `Malformed`, which names the first fault.

    >>> check(Rules(sight=30))
    Traceback (most recent call last):
    games.errors.Malformed: rules.sight must be a whole number from 4 to 14, but is 30.
    """
    for key in ("turn_limit", "head_start"):
        BOUNDS[key].read(getattr(rules, key), f"rules.{key}")
    for key, cost in rules.costs.items():
        BOUNDS["cost"].read(cost, f"rules.costs.{key}")
    Rules.from_json(rules.to_json())
    for key, bonus in rules.bonuses.items():
        if (shipped := SHIPPED.get(key)) and (bonus.name, *bonus.effects) != (shipped.name, *shipped.effects):
            raise Malformed(f"{key} is a shipped bonus, so only its price, its strength and its duration may change.")
        if bonus.effects.get("stealth", 0) >= rules.sight:
            raise Malformed(f"{key} would do nothing: its stealth must be less than the sight, which is {rules.sight}.")
    if len({bonus.name.casefold() for bonus in rules.bonuses.values()}) < len(rules.bonuses):
        raise Malformed("Two of rules.bonuses have the same name.")
    return rules


def with_house_rules(rules: Rules, house_rules: object) -> Rules:
    """Puts the API's `rules` over a set, and checks the outcome. A price that is not given stays the set's.

    >>> with_house_rules(Rules(), {"turn_limit": 60, "costs": {"lucky_luke": 2}}).costs["lucky_luke"]
    2
    """
    given = as_object(house_rules, "rules")
    for key in given:
        as_choice(key, "Each key of rules", HOUSE_RULES)
    costs = as_object(given.get("costs", {}), "rules.costs")
    for key in costs:
        as_choice(key, "Each key of rules.costs", rules.costs)
    return check(replace(rules, **{**given, "costs": {**rules.costs, **costs}}))
