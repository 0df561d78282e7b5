"""The search on My matches."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.names import LONGEST_TYPED
from games.matches.searching import Search

ANY = ("", pgettext_lazy("matches", "All"))
RESULTS = {
    "won": pgettext_lazy("number of matches", "Won"),
    "drawn": pgettext_lazy("number of matches", "Drawn"),
    "lost": pgettext_lazy("number of matches", "Lost"),
}
KINDS = {
    "rated": _("Rated"),
    "casual": _("Casual"),
    "league": _("League"),
    "tournament": _("Tournament"),
    "computer": _("Against the computer"),
    "practice": _("Practice"),
    "one_device": _("Two on one device"),
}


class SearchForm(forms.Form):
    opponent = forms.CharField(
        label=_("Opponent"),
        max_length=LONGEST_TYPED,
        required=False,
        widget=forms.SearchInput({"autocapitalize": "none", "spellcheck": "false"}),
    )
    result = forms.ChoiceField(label=_("Result"), choices=[ANY, *RESULTS.items()], required=False)
    kind = forms.ChoiceField(label=_("Kind of match"), choices=[ANY, *KINDS.items()], required=False)
    since = forms.DateField(label=_("Ended from"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("Ended until"), required=False, widget=forms.DateInput({"type": "date"}))

    def clean(self) -> dict[str, Any]:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", _("The last day is before the first."))
        return self.cleaned_data

    def search(self) -> Search:
        return Search(**{name: value for name, value in self.cleaned_data.items() if value})
