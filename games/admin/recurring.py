"""The act that schedules a recurring tournament."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from accounts.preferences import time_zones
from games.admin import once
from games.admin.base import ReadOnlyAdmin, actor_of
from games.admin.links import url_of
from games.contests.tournaments import making
from games.engine import SIZES
from games.errors import Refusal
from games.matches.starting import other_rules
from games.models.clubs import LONGEST_TITLE
from games.models.rule_sets import CLASSIC
from games.models.terms import CLOCKS, DAY
from games.models.tournaments import IN_ROUNDS
from games.staff import conduct, moderation

ACT = {
    "label": "Schedule a recurring tournament",
    "explanation": "It is open to everyone, and starts by itself. As each starts, the next one opens. One with fewer "
    "than two entrants is put off until the next time. To stop or change the series, end its open tournament.",
}


class SeriesForm(forms.Form):
    name = forms.CharField(max_length=LONGEST_TITLE)
    first = forms.DateTimeField(label="First start", widget=forms.DateTimeInput({"type": "datetime-local"}))
    zone = forms.ChoiceField(
        label="Time zone",
        choices=lambda: [(zone, zone) for zone in time_zones()],
        help_text="The first start is in this zone, and the series keeps its hour there.",
    )
    days = forms.IntegerField(label="Days between starts", min_value=1, max_value=making.LONGEST_WAIT.days, initial=7)
    system = forms.ChoiceField(choices=[(one.value, one.label) for one in IN_ROUNDS])
    size = forms.ChoiceField(choices=[(size, size) for size in SIZES], initial="standard")
    ruleset = forms.ChoiceField(
        label="Rule set", required=False, choices=lambda: [(one.pk, one.name) for one in other_rules.on_offer()]
    )
    clock_seconds = forms.TypedChoiceField(label="Time a turn", choices=CLOCKS, coerce=int, initial=DAY)
    rounds = forms.IntegerField(required=False, help_text="Of a Swiss. If it is empty, the entrants decide it.")
    round_minutes = forms.IntegerField(label="Minutes for a live round", required=False)
    all_at_once = forms.BooleanField(label="A slow round robin starts every match at once", required=False)
    takes_bots = forms.BooleanField(label="Bots may enter", required=False)

    def clean_ruleset(self) -> str:
        return str(self.cleaned_data["ruleset"] or CLASSIC)


def schedule_view(request: HttpRequest, admin: ReadOnlyAdmin[Any]) -> HttpResponse:
    if not admin.has_view_permission(request):
        raise PermissionDenied
    conduct.require_permission(actor := actor_of(request), moderation.SCHEDULE_SERIES)
    data, zone = request.POST if request.method == "POST" else None, timezone.get_current_timezone_name()
    form = SeriesForm(data, initial={"zone": zone}, label_suffix="")
    with timezone.override(data["zone"] if data and data.get("zone") in time_zones() else "UTC"):
        is_valid = form.is_valid()
    if is_valid:
        when = {name: form.cleaned_data.pop(name) for name in ("first", "zone", "days")}
        try:
            tournament = moderation.schedule_series(actor=actor, plan=making.Plan(**form.cleaned_data), **when)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, "The tournament is open, and will come again.")
            return redirect(url_of(tournament))
    back: dict[str, Any] = {"subject_title": "Tournaments", "subject_url": reverse("admin:games_tournament_changelist")}
    return admin.page(
        request, "admin/act.html", title=ACT["label"], act=ACT, form=form, standing=once.Standing({}), **back
    )
