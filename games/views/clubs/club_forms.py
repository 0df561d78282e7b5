"""The forms of clubs and tournaments."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from typing import cast

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.names import LONGEST_NAME, keys_of
from config.plumbing.forms import LinesField
from games.contests.tournaments import making
from games.display import tournaments
from games.display.spans import span
from games.models import Club
from games.models.clubs import LONGEST_TITLE
from games.models.terms import DAY, DEFAULT_CLOCK, LIVE_CLOCK, Terms
from games.people.clubs import made_accounts, name_lists
from games.people.clubs.membership import MOST_MEMBERS
from games.views.forms import ClockField, radio_field, size_field
from games.views.rules_form import RuleSetForm

LONGEST_LIST = 20_000
# The children begin within these rows of a list, and a name has at most so many pieces.
TOP_ROWS, MOST_PIECES = 10, 8
STARTS_IN_SECONDS = (600, 3600, DAY, 3 * DAY, 7 * DAY)


class ClubForm(forms.Form):
    name = forms.CharField(label=_("The club’s name"), max_length=LONGEST_TITLE)


class ListForm(forms.Form):
    names = LinesField(
        label=_("The children’s names"),
        max_length=LONGEST_LIST,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "dir": "auto"}),
        help_text=_("One on each line. You can paste a list or a whole table, and then show where the names are."),
    )

    def clean_names(self) -> list[name_lists.Row]:
        lines = name_lists.lines_of(self.cleaned_data["names"])
        if len(lines) > MOST_MEMBERS + TOP_ROWS:
            raise forms.ValidationError(_("A club can have %(most)s members at most.") % {"most": MOST_MEMBERS})
        rows = name_lists.rows_of(lines)
        if not any(name_lists.pieces_of(cell) for row in rows[:TOP_ROWS] for cell in row):
            raise forms.ValidationError(_("There is no name in this list."))
        return rows

    @cached_property
    def top_rows(self) -> list[list[tuple[str, list[tuple[str, str]]]]]:
        """Each cell with the pieces that the leader can press, and the place of each."""
        return [
            [(cell, self._pieces(cell, f"{down}-{across}")) for across, cell in enumerate(row)]
            for down, row in enumerate(self.cleaned_data["names"][:TOP_ROWS])
        ]

    def place(self, pressed: str) -> name_lists.Place | None:
        offered = (place for row in self.top_rows for _cell, pieces in row for place, _piece in pieces)
        return name_lists.Place(*map(int, pressed.split("-"))) if pressed in offered else None

    @staticmethod
    def _pieces(cell: str, place: str) -> list[tuple[str, str]]:
        return [(f"{place}-{number}", piece) for number, piece in enumerate(name_lists.pieces_of(cell)[:MOST_PIECES])]


class NicknamesForm(forms.Form):
    """The list as it was read, for the leader to change. A line with no nickname makes no account."""

    def __init__(self, data: QueryDict | None, taken: set[str], lines: Sequence[name_lists.Line] = ()) -> None:
        super().__init__(data)
        self.taken = taken
        self.nicknames: list[str] = []
        if data is not None:
            lines = [name_lists.Line(pasted, "") for pasted in data.getlist("pasted")[: MOST_MEMBERS + TOP_ROWS]]
        for number, line in enumerate(lines):
            widget = forms.TextInput({"maxlength": LONGEST_NAME, "placeholder": _("No account"), "dir": "auto"})
            field = forms.CharField(label=line.pasted, initial=line.nickname, required=False, widget=widget)
            field.help_text = (
                _("Please check this one, and type the given name if it is wrong or missing.")
                if line.is_doubtful
                else ""
            )
            self.fields[f"line{number}"] = field

    def clean(self) -> None:
        taken = set(self.taken)
        for name, typed in list(self.cleaned_data.items()):
            try:
                if typed:
                    self.nicknames.append(made_accounts.free_nickname(typed, taken))
                    taken.update(keys_of(self.nicknames[-1]))
            except forms.ValidationError as error:
                self.add_error(name, error)
        if not self.nicknames and not self.errors:
            raise forms.ValidationError(_("Give a nickname."))


class NicknameForm(forms.Form):
    nickname = forms.CharField(label=_("Nickname"), max_length=LONGEST_NAME)


class PairForm(RuleSetForm):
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
        return self.with_rules(Terms(self.cleaned_data["size"], self.cleaned_data["clock"]))


class TournamentForm(RuleSetForm):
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
            **{name: data[name] for name in ("name", "system", "size", "ruleset", "rounds", "round_minutes")},
            **data["clock"].columns(),
            waits_for_maker=data["pace"] == "word",
            all_at_once=data["pace"] == "at_once",
            takes_bots=data.get("takes_bots", False),
            next_round_at=timezone.now() + timedelta(seconds=data["starts_in"]) if data["starts_in"] else None,
        )
