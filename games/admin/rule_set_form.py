"""The form in which the owner edits a rule set. Its limits come from the engine's table of bounds."""

from dataclasses import replace
from typing import Any

from django import forms

from games.admin.acts import ActForm
from games.engine import Bonus, Rules
from games.engine.bonuses import LASTING_EFFECTS, SHIPPED, Effect
from games.engine.bounds import BOUNDS, WOODS, strength_bound
from games.engine.rule_sets import check
from games.errors import Refusal
from games.models import RuleSet
from games.models.rule_sets import CLASSIC, LONGEST_SET_NAME

# Each effect, and what its strength means if it has one.
EFFECTS: dict[Effect, tuple[str, str]] = {
    "extra_point": ("Extra points", "Extra points"),
    "no_ones": ("No ones", ""),
    "stealth": ("Seen only from nearby", "Seen from"),
    "bush_sight": ("See into bushes", ""),
    "recover": ("The caught recover", ""),
    "bring_back": ("Those out come back", ""),
    "hand_over": ("Pass the flag on", "Reach"),
    "reveal_thief": ("Find the thief", ""),
}


def _number(label: str, bound: str, initial: int | None, *, required: bool = False) -> forms.IntegerField:
    least, most = BOUNDS[bound]
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, initial=initial, required=required, help_text=f"{least} to {most}"
    )


class RuleSetForm(ActForm):
    """Of classic it has only the prices. Its cleaned data are the `rules` and the `name`."""

    def __init__(self, data: Any, *, subject: RuleSet) -> None:
        super().__init__(data, subject=subject)
        self.before, self.is_classic = subject.drafted_rules(), subject.pk == CLASSIC
        if not subject.is_shipped:
            self.fields["name"] = forms.CharField(max_length=LONGEST_SET_NAME, initial=subject.name)
        if not self.is_classic:
            self._add_general()
        self.general = [self[name] for name in self.fields]
        shipped = self.before.costs if self.is_classic else SHIPPED
        self.shipped = {key: self._add_shipped(key) for key in shipped}
        own = [key for key in self.before.bonuses if key not in SHIPPED]
        spare = next(key for key in (f"own{n}" for n in range(1, len(own) + 2)) if key not in own)
        self.own = {} if self.is_classic else {key: self._add_own(key) for key in (*own, spare)}

    def _add_general(self) -> None:
        labels = {"turn_limit": "Turn limit", "head_start": "Second mover's head start", "sight": "Range of sight"}
        for name, label in labels.items():
            self.fields[name] = _number(label, name, getattr(self.before, name), required=True)
        woods = [(wood, wood.title()) for wood in WOODS]
        self.fields["wood"] = forms.ChoiceField(label="Kind of wood", choices=woods, initial=self.before.wood)

    def _add(self, key: str, fields: dict[str, forms.Field]) -> list[forms.BoundField]:
        self.fields.update({f"{key}-{name}": field for name, field in fields.items()})
        return [self[f"{key}-{name}"] for name in fields]

    def _add_shipped(self, key: str) -> tuple[str, list[forms.BoundField]]:
        bonus, cost = self.before.bonuses.get(key, SHIPPED[key]), self.before.costs.get(key)
        fields: dict[str, forms.Field] = {"cost": _number("Price", "cost", cost, required=self.is_classic)}
        for effect, strength in bonus.effects.items() if not self.is_classic else ():
            if strength_bound(effect):
                fields[effect] = _number(EFFECTS[effect][1], effect, strength)
        if bonus.turns and not self.is_classic:
            fields["turns"] = _number("Turns", "turns", bonus.turns)
        return str(bonus.name), self._add(key, fields)

    def _add_own(self, key: str) -> tuple[str, list[forms.BoundField]]:
        bonus = self.before.bonuses.get(key, Bonus("", {}))
        fields: dict[str, forms.Field] = {
            "name": forms.CharField(
                label="Name", max_length=BOUNDS["name_length"].most, required=False, initial=bonus.name
            ),
            "cost": _number("Price", "cost", self.before.costs.get(key)),
            "turns": _number("Turns, if it lasts", "turns", bonus.turns or 1),
        }
        choices = [("", "None"), *((effect, _with_bounds(effect)) for effect in EFFECTS)]
        given = [*bonus.effects.items(), *[(None, None)] * BOUNDS["effects"].most]
        for number, (effect, strength) in enumerate(given[: BOUNDS["effects"].most], 1):
            shown = strength if effect and strength_bound(effect) else None
            fields[f"effect{number}"] = forms.ChoiceField(
                label=f"Effect {number}", choices=choices, required=False, initial=effect
            )
            fields[f"strength{number}"] = forms.IntegerField(label="Its strength", required=False, initial=shown)
        return bonus.name or "A new bonus of your own", self._add(key, fields)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        bonuses = {key: self._shipped_bonus(key) for key in self.shipped if data[f"{key}-cost"] is not None}
        bonuses |= {key: bonus for key in self.own if (bonus := self._own_bonus(key))}
        if self.errors:
            return data
        general = {name: data[name] for name in ("turn_limit", "head_start", "sight", "wood") if name in data}
        costs = {key: data[f"{key}-cost"] for key in bonuses}
        try:
            rules: Rules = check(replace(self.before, **general, costs=costs, bonuses=bonuses))
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None
        return {"rules": rules, "name": data.get("name", "")}

    def _shipped_bonus(self, key: str) -> Bonus:
        data, bonus = self.cleaned_data, SHIPPED[key]
        effects = {effect: data.get(f"{key}-{effect}") or strength for effect, strength in bonus.effects.items()}
        return replace(bonus, effects=effects, turns=data.get(f"{key}-turns") or bonus.turns)

    def _own_bonus(self, key: str) -> Bonus | None:
        """None if it has no price. A new one that is half filled in is an error, so that nothing typed is lost."""
        data, effects = self.cleaned_data, dict[Effect, int]()
        for number in range(1, BOUNDS["effects"].most + 1):
            effect, strength = data[f"{key}-effect{number}"], data[f"{key}-strength{number}"]
            if effect in effects:
                self.add_error(f"{key}-effect{number}", "It has this effect already.")
            elif effect and (bound := strength_bound(effect)) and not bound.least <= (strength or 0) <= bound.most:
                self.add_error(f"{key}-strength{number}", f"Give a strength from {bound.least} to {bound.most}.")
            elif effect:
                effects[effect] = strength if strength_bound(effect) else 1
        name, cost, turns = " ".join(data[f"{key}-name"].split()), data[f"{key}-cost"], data[f"{key}-turns"]
        if cost is None and (key in self.before.bonuses or not (name or effects)):
            return None
        if not ((name and effects and cost is not None) or self.errors):
            self.add_error(f"{key}-name", "A bonus needs a name, a price and an effect.")
        return Bonus(name, effects, 0 if LASTING_EFFECTS.isdisjoint(effects) else turns or 1)


def _with_bounds(effect: Effect) -> str:
    bound = strength_bound(effect)
    return EFFECTS[effect][0] + (f" ({bound.least} to {bound.most})" if bound else "")
