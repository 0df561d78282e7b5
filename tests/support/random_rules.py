"""Random legal rule sets, which lean towards the ends of their bounds and towards low prices."""

from dataclasses import replace

from games.engine import SIDES, Bonus, Handicap, Rules
from games.engine.bonuses import EFFECTS, LASTING_EFFECTS, SHIPPED
from games.engine.bounds import BOUNDS, WOODS, Bound, strength_bound
from games.engine.rule_sets import check


def random_rules(random, **fixed):
    def number(bound):
        return random.choice([bound.least, bound.most, random.randint(*bound)])

    def bonus_with(name, effects):
        bounds = {effect: strength_bound(effect) or Bound(1, 1) for effect in effects}
        strengths = {effect: number(bound) for effect, bound in bounds.items()}
        if "stealth" in strengths:
            strengths["stealth"] = min(strengths["stealth"], sight - 1)
        return Bonus(name, strengths, 0 if LASTING_EFFECTS.isdisjoint(effects) else number(BOUNDS["turns"]))

    sight = number(BOUNDS["sight"])
    bonuses = {key: bonus_with(bonus.name, bonus.effects) for key, bonus in SHIPPED.items()}
    for key in ("tag", "turns", "owl", "hare", "mole", "wren"):
        bonuses[key] = bonus_with(f"{key} 100%", random.sample(EFFECTS, number(BOUNDS["effects"])))
    offer = random.sample(list(bonuses), max(number(BOUNDS["bonuses"]), number(BOUNDS["bonuses"])))
    rules = Rules(
        head_start=number(BOUNDS["head_start"]),
        costs={key: random.choice([0, 0, 0, 1, 1, 2, number(BOUNDS["cost"])]) for key in offer},
        bonuses=bonuses,
        sight=sight,
        wood=random.choice(WOODS),
        handicap=Handicap(
            random.choice(SIDES), number(BOUNDS["handicap_command_points"]), number(BOUNDS["handicap_steps"])
        ),
    )
    return check(replace(rules, **fixed))
