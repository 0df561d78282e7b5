"""The fold in which a form offers other rules than the classic ones."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games import policy
from games.contests import handicaps
from games.display.rule_sets import name_of
from games.matches.starting import other_rules
from games.models.rule_sets import CLASSIC
from games.models.terms import Terms

HELPED = {"": _("Nobody"), "me": _("Me"), "opponent": _("My opponent")}
AMOUNTS = {
    "points": _("6 command points at the start"),
    "step": _("An extra step each turn"),
    "both": _("A step and 6 command points"),
    "steps": _("Two extra steps each turn"),
}


class RuleSetForm(forms.Form):
    ruleset = forms.ChoiceField(
        label=_("Rule set"),
        required=False,
        initial=CLASSIC,
        # Only a page that shows the field, or a form that has it filled in, asks the database.
        choices=lambda: [(one.pk, name_of(one.pk, one.name)) for one in other_rules.on_offer()],
        error_messages={"invalid_choice": _("That rule set is not on offer.")},
    )

    def clean_ruleset(self) -> str:
        return str(self.cleaned_data["ruleset"] or CLASSIC)

    @property
    def has_other_rules(self) -> bool:
        """Whether the fold is to be open."""
        return self["ruleset"].value() not in (None, "", CLASSIC)

    def with_rules(self, terms: Terms) -> Terms:
        return other_rules.apply(terms, self.cleaned_data["ruleset"])


class HandicapForm(RuleSetForm):
    helped = forms.ChoiceField(
        label=_("Who gets a handicap’s help"), choices=HELPED, required=False, initial="", widget=forms.RadioSelect
    )
    amount = forms.ChoiceField(label=_("How much help"), choices=AMOUNTS, required=False, initial="step")
    suggestion = ""

    @property
    def has_other_rules(self) -> bool:
        return super().has_other_rules or bool(self["helped"].value() or self.suggestion)

    def name_sides(self) -> None:
        sides = {"": HELPED[""], "me": gettext("Red"), "opponent": gettext("Blue")}
        cast(forms.ChoiceField, self.fields["helped"]).choices = list(sides.items())

    def with_rules(self, terms: Terms) -> Terms:
        data, level = self.cleaned_data, handicaps.LEVELS[self.cleaned_data["amount"] or "step"]
        amounts = {"command_points": level.command_points, "steps": level.steps}
        handicap = other_rules.handicap_for(data["helped"], **amounts) if data["helped"] else None
        return other_rules.apply(terms, data["ruleset"], handicap=handicap)


def suggest(player: User | None, name: str) -> tuple[str, dict[str, Any]]:
    """A sentence, and the values for the form's fields."""
    opponent = policy.player_named(name, reader=player) if name else None
    if not (player and opponent):
        return gettext("Give the name of the player to challenge."), {}
    if (lead := handicaps.lead_of(player, opponent)) is None:
        return gettext("You do not both have a rating yet. For a child against an adult, try an extra step."), {}
    if (level := handicaps.level_for(lead)) is None:
        return gettext("Your ratings are so close that you need no handicap."), {"helped": ""}
    chosen = {"helped": "opponent" if lead > 0 else "me", "amount": level, "stakes": "casual"}
    return gettext("This is the handicap that best fits your two ratings."), chosen
