from typing import Any

from django import forms
from django.utils.text import normalize_newlines

from accounts.models import LOOKS, User
from accounts.preferences import time_zones
from games.engine import SIZES
from games.models.match import CLOCKS, COMPUTER_LEVELS, DEFAULT_CLOCK
from games.people.complaints import LONGEST_REPORT

CHILD_FIELDS = ("child1", "child2", "child3")


def _choice(label: str, options: dict[Any, str], initial: object = None, help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=list(options.items()), initial=initial, help_text=help_text, widget=forms.RadioSelect
    )


def _size() -> forms.ChoiceField:
    sizes = {size: size.capitalize() for size in SIZES}
    return _choice("Size of the wood", sizes, "standard", "A smaller wood makes a shorter match.")


class LinesField(forms.CharField):
    """A browser counts a line break as one character, and then sends it as two."""

    def to_python(self, value: Any) -> str | None:
        text = super().to_python(value)
        return text and normalize_newlines(text)


class TeamForm(forms.Form):
    """Boy or girl for each of the three. A child that is left out looks as in the player's usual team."""

    def __init__(self, *args: Any, player: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        for number, (name, usual) in enumerate(zip(CHILD_FIELDS, player.team, strict=True), 1):
            self.fields[name] = _choice(f"Child {number}", {look: look.capitalize() for look in LOOKS}, usual)
            self.fields[name].required = False

    def children(self) -> list[forms.BoundField]:
        return [self[name] for name in CHILD_FIELDS]

    @property
    def team(self) -> list[str]:
        return [self.cleaned_data[name] or self.fields[name].initial for name in CHILD_FIELDS]


class SeatForm(TeamForm):
    """What a player brings to a match. The page fills in the nonce; with no script, the server makes one."""

    nonce = forms.CharField(required=False, empty_value=None, widget=forms.HiddenInput)

    def seat(self) -> dict[str, Any]:
        return {"player": self.player, "nonce": self.cleaned_data["nonce"], "team": self.team}


class ChallengeForm(SeatForm):
    to = _choice("Opponent", {"link": "A friend, by link", "name": "A player, by name", "lobby": "Anyone"}, "link")
    opponent = forms.CharField(
        label="Player's name",
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )
    size = _size()
    clock = _choice("Time for each turn", CLOCKS, DEFAULT_CLOCK, "Two minutes is for playing live. Running out loses.")
    stakes = _choice("Stakes", {"casual": "Casual", "rated": "Rated"}, "casual", "A rated match changes both ratings.")

    def clean_opponent(self) -> str | None:
        if self.cleaned_data.get("to") != "name":
            return None
        if not (name := self.cleaned_data["opponent"]):
            raise forms.ValidationError("Give the name of the player to challenge.")
        return str(name)

    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "opponent": data["opponent"],
            "listed": data["to"] == "lobby",
            "size": data["size"],
            "clock": int(data["clock"]),
            "rated": data["stakes"] == "rated",
        }


class ComputerForm(SeatForm):
    computer = _choice("Level", {level: level.capitalize() for level in COMPUTER_LEVELS}, "easy")
    size = _size()

    def terms(self) -> dict[str, Any]:
        return {"computer": self.cleaned_data["computer"], "size": self.cleaned_data["size"]}


class PreferencesForm(TeamForm):
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text="Times on these pages and in your mail are given in this zone.",
    )


class TokenForm(forms.Form):
    label = forms.CharField(label="What will use it?", max_length=60)


class ReportForm(forms.Form):
    text = LinesField(label="What happened?", max_length=LONGEST_REPORT, widget=forms.Textarea({"rows": 5}))
    block = forms.BooleanField(label="Block this player too", required=False)


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )
