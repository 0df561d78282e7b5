from collections.abc import Mapping
from functools import cache
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.guests import free_nickname
from accounts.models import Audience, User
from accounts.names import LONGEST_NAME
from accounts.preferences import time_zones
from games import policy
from games.display import Text, characters, clocks
from games.engine import SIZES
from games.matches import newcomers
from games.matches.starting import challenges, one_device, quick_pairing
from games.matches.starting.pairing import Entrant
from games.models import Match
from games.models.terms import DAY, DEFAULT_CLOCK, Clock, MatchKind, Origin, Terms
from games.views.rules_form import HandicapForm

# Seconds and an increment. The API takes other banks too.
USUAL_CLOCKS = ((30, None), (120, None), (600, 10), (DAY, None), (3 * DAY, None), (7 * DAY, None))
SIZE_LABELS = {
    "small": pgettext_lazy("size of the wood", "Small"),
    "standard": pgettext_lazy("size of the wood", "Standard"),
    "large": pgettext_lazy("size of the wood", "Large"),
}


def radio_field(
    label: Text, options: Mapping[Any, Text], initial: object = None, help_text: Text = ""
) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=list(options.items()), initial=initial, help_text=help_text, widget=forms.RadioSelect
    )


def size_field() -> forms.ChoiceField:
    sizes = {size: SIZE_LABELS[size] for size in SIZES}
    return radio_field(_("Size of the wood"), sizes, "standard", _("A smaller wood makes a shorter match."))


def _no_aids() -> forms.BooleanField:
    return forms.BooleanField(
        label=_("Play without the fog aids"),
        required=False,
        help_text=_("Neither player is shown where an unseen enemy may be, or the odds of a move."),
    )


class SeatForm(forms.Form):
    """What a player brings to a match. The page fills in the nonce; with no script, the server makes one."""

    nonce = forms.CharField(required=False, empty_value=None, widget=forms.HiddenInput)

    # Only a visitor is asked for this.
    nickname = forms.CharField(
        label=_("Your nickname (optional)"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "maxlength": LONGEST_NAME, "spellcheck": "false"}),
    )

    def __init__(self, *args: Any, player: User | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if "size" in self.fields:
            self.fields["size"].initial = cache(lambda: "standard" if newcomers.has_played(player) else "small")

    def clean_nickname(self) -> str:
        return "" if self.player else free_nickname(self.cleaned_data["nickname"])

    def entrant(self, player: User) -> Entrant:
        return Entrant(player, self.cleaned_data["nonce"])

    def terms(self) -> Terms:
        """The terms that this form asks about, with the defaults for the rest."""
        data, usual = self.cleaned_data, Terms()
        return Terms(
            size=data.get("size", usual.size),
            clock=data.get("clock", usual.clock),
            rated=data.get("rated") or data.get("stakes") == "rated",
            aids=not data.get("no_aids"),
            kind=MatchKind.PRACTICE if data.get("practice") else usual.kind,
        )


class ClockField(forms.ChoiceField):
    """Its value is "120" for seconds a turn, "600+10" for a bank and its increment, or "0" for no clock."""

    def __init__(self, **options: Any) -> None:
        super().__init__(choices=clock_choices, widget=forms.RadioSelect, **options)

    def offer_no_clock(self) -> None:
        self.choices = [*clock_choices(), ("0", _("No clock"))]

    def clean(self, value: Any) -> Clock:
        seconds, _plus, increment = super().clean(value).partition("+")
        return Clock(int(seconds) or None, int(increment) if increment else None)


def clock_choices() -> list[tuple[str, str]]:
    return [
        (f"{seconds}" if more is None else f"{seconds}+{more}", clocks.label(seconds, more))
        for seconds, more in USUAL_CLOCKS
    ]


class PairingForm(SeatForm):
    clock = ClockField()
    rated = forms.BooleanField(required=False)

    def start(self, player: User) -> Match:
        return quick_pairing.find_opponent(self.entrant(player), self.terms())


class ChallengeForm(SeatForm, HandicapForm):
    to = radio_field(
        _("Opponent"), {"link": _("A friend, by link"), "name": _("A player, by name"), "lobby": _("Anyone")}, "link"
    )
    opponent = forms.CharField(
        label=_("Player's name"),
        required=False,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false", "list": "people"}
        ),
    )
    size = size_field()
    no_aids = _no_aids()
    clock = ClockField(
        label=_("Clock"),
        initial=DEFAULT_CLOCK,
        help_text=_(
            "The time for each turn. “10 min + 10 s” is a bank for your whole match, which grows after each turn. "
            "Running out loses. With no clock, you each play whenever you like."
        ),
    )
    usual_clock = str(DEFAULT_CLOCK)
    stakes = radio_field(
        _("Stakes"), {"casual": _("Casual"), "rated": _("Rated")}, "casual", _("A rated match changes both ratings.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        mates = self._club_mates()
        cast(ClockField, self.fields["clock"]).offer_no_clock()
        if mates is None and self.initial.get("to", "link") == "link":
            self.fields["clock"].initial = "0"
        if not policy.can(self.player, "play_rated") or mates is not None:
            del self.fields["stakes"]
        if mates is not None:
            self.initial["to"], self.fields["to"].widget = "name", forms.HiddenInput()
            self.fields["opponent"].widget = forms.Select(choices=[(one.username, one.shown_name) for one in mates])

    def _club_mates(self) -> list[User] | None:
        """The opponents to offer as a list if a club account plays, because it has no name that could be typed."""
        named = self.data.get("opponent") or self.initial.get("opponent") or ""
        if not self.player or not (policy.can(self.player, "be_led") or named.startswith("club~")):
            return None
        mates = policy.club_mates(self.player).exclude(pk=self.player.pk).filter(policy.challengeable_by(self.player))
        return sorted(mates, key=lambda mate: mate.display_name.casefold())

    def clean_opponent(self) -> str | None:
        if self.cleaned_data.get("to") != "name":
            return None
        if not (name := self.cleaned_data["opponent"]):
            raise forms.ValidationError(_("Give the name of the player to challenge."))
        return str(name)

    def start(self, player: User) -> Match:
        opponent, origin = self.cleaned_data["opponent"], Origin.LOBBY if self.cleaned_data["to"] == "lobby" else None
        terms = self.with_rules(self.terms())
        return challenges.create_match(self.entrant(player), terms, opponent=opponent, origin=origin)


class ComputerForm(SeatForm, HandicapForm):
    computer = radio_field(_("Level"), characters.NAMES, "easy")
    size = size_field()
    no_aids = _no_aids()
    practice = forms.BooleanField(
        label=_("Practice"),
        required=False,
        help_text=_("You may ask for hints and take turns back. The match does not count on the ladder."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The buttons that start a match in one press name no size.
        self.fields["size"].required = False

    def clean_size(self) -> str:
        return str(self.cleaned_data["size"] or self["size"].initial)

    def start(self, player: User) -> Match:
        terms = self.with_rules(self.terms())
        return challenges.create_match(self.entrant(player), terms, computer=self.cleaned_data["computer"])


class PracticeForm(SeatForm):
    turn = forms.IntegerField()
    # Where in that turn the coach's advice begins.
    step = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput({"data-part": "try-step"}))
    computer = forms.ChoiceField(label=_("Against"), choices=list(characters.NAMES.items()))


class OneDeviceForm(SeatForm, HandicapForm):
    size = size_field()
    no_aids = _no_aids()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.name_sides()

    def start(self, player: User) -> Match:
        return one_device.start(self.entrant(player), self.with_rules(self.terms()))


class PreferencesForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        help_text=_("Times on these pages and in your mail are given in this zone."),
    )
    hides_presence = forms.BooleanField(
        label=_("Hide that I am online"),
        required=False,
        help_text=_("Only those whom you have played would see it. If you hide it, you do not see them online either."),
    )


class AudienceForm(forms.Form):
    challenged_by = radio_field(
        _("Who may challenge me"),
        {Audience.ANYONE: _("Anyone"), Audience.HIS_PEOPLE: _("My people"), Audience.NOBODY: _("Nobody")},
        help_text=_("Your people are those whom you have played or follow, and the members of your clubs."),
    )
    written_to_by = radio_field(
        _("Who may write to me"),
        {Audience.ANYONE: _("Any opponent"), Audience.HIS_PEOPLE: _("Friends"), Audience.NOBODY: _("Nobody")},
        help_text=_("Friends are those whom you follow, or play by a private link. Others then have only set phrases."),
    )
