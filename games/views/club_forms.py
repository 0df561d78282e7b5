"""The forms of clubs and tournaments."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import LONGEST_NAME, name_key
from games.contests.tournaments import making
from games.matches.pairing import Terms
from games.models import Club
from games.models.clubs import LONGEST_TITLE
from games.models.match import DAY, DEFAULT_CLOCK, LIVE_CLOCK
from games.people.clubs import made_accounts, name_lists
from games.people.clubs.membership import MOST_MEMBERS
from games.telling import tournaments
from games.telling.spans import span
from games.views.forms import ClockField, LinesField, radio_field, size_field

LONGEST_LIST = 20_000
STARTS_IN_SECONDS = (600, 3600, DAY, 3 * DAY, 7 * DAY)


class ClubForm(forms.Form):
    name = forms.CharField(label=_("The club’s name"), max_length=LONGEST_TITLE)


class ListForm(forms.Form):
    names = LinesField(
        label=_("The children’s names"),
        max_length=LONGEST_LIST,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "dir": "auto"}),
        help_text=_("One on each line. You can paste a column from a spreadsheet, or a numbered list."),
    )

    def __init__(self, data: QueryDict | None, taken: set[str]) -> None:
        super().__init__(data)
        self.taken = taken

    def clean_names(self) -> list[name_lists.Line]:
        lines = name_lists.read_list(self.cleaned_data["names"], taken=self.taken)
        if not lines:
            raise forms.ValidationError(_("There is no name in this list."))
        if len(lines) > MOST_MEMBERS:
            raise forms.ValidationError(_("A club can have %(most)s members at most.") % {"most": MOST_MEMBERS})
        return lines


class NicknamesForm(forms.Form):
    """The list as it was read, for the leader to change. A line with no nickname makes no account."""

    def __init__(self, data: QueryDict | None, taken: set[str], lines: Sequence[name_lists.Line] = ()) -> None:
        super().__init__(data)
        self.taken = taken
        if data is not None:
            lines = [name_lists.Line(pasted, "") for pasted in data.getlist("pasted")[:MOST_MEMBERS]]
        for number, line in enumerate(lines):
            widget = forms.TextInput({"maxlength": LONGEST_NAME, "placeholder": _("No account"), "dir": "auto"})
            field = forms.CharField(label=line.pasted, initial=line.nickname, required=False, widget=widget)
            self.fields[f"line{number}"] = field

    def clean(self) -> dict[str, Any]:
        """Gives each nickname with the line that it came from."""
        chosen: dict[str, Any] = {}
        for name, typed in list(self.cleaned_data.items()):
            try:
                if typed:
                    nickname = made_accounts.free_nickname(typed, {*self.taken, *map(name_key, chosen)})
                    chosen[nickname] = self.fields[name].label
            except forms.ValidationError as error:
                self.add_error(name, error)
        if not chosen and not self.errors:
            raise forms.ValidationError(_("Give a nickname."))
        return chosen


class NicknameForm(forms.Form):
    nickname = forms.CharField(label=_("Nickname"), max_length=LONGEST_NAME)


class PairForm(forms.Form):
    first = forms.TypedChoiceField(label=_("One member"), coerce=int)
    second = forms.TypedChoiceField(label=_("Another member"), coerce=int)
    size = size_field()
    clock = ClockField(label=_("Clock"), initial=LIVE_CLOCK)

    def __init__(self, data: QueryDict | None, members: Sequence[User]) -> None:
        super().__init__(data)
        cast(ClockField, self.fields["clock"]).offer_no_clock()
        for name in ("first", "second"):
            cast(forms.ChoiceField, self.fields[name]).choices = [("", "…"), *((m.pk, m.shown_name) for m in members)]

    def terms(self) -> Terms:
        return Terms(self.cleaned_data["size"], **self.cleaned_data["clock"])


class TournamentForm(forms.Form):
    name = forms.CharField(label=_("The tournament’s name"), max_length=LONGEST_TITLE)
    system = radio_field(
        _("System"),
        tournaments.SYSTEMS,
        "swiss",
        _("A Swiss has a few rounds, and takes latecomers. In a round robin everyone plays everyone."),
    )
    size = size_field()
    clock = ClockField(label=_("Clock"), initial=DEFAULT_CLOCK)
    pace = radio_field(
        _("Later rounds start"),
        {"itself": _("By themselves"), "word": _("On my word"), "at_once": _("All at once")},
        "itself",
        _("“All at once” is for a round robin with a day or more for a turn."),
    )
    starts_in = forms.TypedChoiceField(
        label=_("The first round starts"),
        required=False,
        coerce=int,
        choices=lambda: [
            ("", _("On my word")),
            *((wait, _("In %(time)s") % {"time": span(timedelta(seconds=wait))}) for wait in STARTS_IN_SECONDS),
        ],
    )
    rounds = forms.IntegerField(
        label=_("Rounds of a Swiss"),
        required=False,
        min_value=1,
        max_value=making.MOST_ROUNDS,
        help_text=_("Left empty, it follows from the number of entrants."),
    )
    round_minutes = forms.IntegerField(
        label=_("Time limit of a live round, in minutes"),
        required=False,
        min_value=making.ROUND_MINUTES[0],
        max_value=making.ROUND_MINUTES[-1],
        help_text=_("When it runs out, the side that needs fewer steps to bring the flag home wins. Blue wins a tie."),
    )
    takes_bots = forms.BooleanField(label=_("Bots may enter"), required=False)

    def __init__(self, data: QueryDict | None, club: Club | None) -> None:
        super().__init__(data, initial={"clock": LIVE_CLOCK, "size": "small", "pace": "word"} if club else {})
        if club:
            cast(ClockField, self.fields["clock"]).offer_no_clock()
            del self.fields["takes_bots"]

    def plan(self) -> making.Plan:
        data = self.cleaned_data
        return making.Plan(
            **{name: data[name] for name in ("name", "system", "size", "rounds", "round_minutes")},
            clock_seconds=data["clock"]["clock"],
            increment_seconds=data["clock"]["increment"],
            waits_for_maker=data["pace"] == "word",
            all_at_once=data["pace"] == "at_once",
            takes_bots=data.get("takes_bots", False),
            next_round_at=timezone.now() + timedelta(seconds=data["starts_in"]) if data["starts_in"] else None,
        )
