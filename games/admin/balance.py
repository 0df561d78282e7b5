"""The Balance page: how a rule set works out between people, with the computer, and in its latest trial."""

from collections import Counter
from typing import Any
from urllib.parse import urlencode

from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse

from games.admin import words
from games.admin.base import actor_of
from games.admin.links import url_of
from games.balance import plots, real_matches
from games.balance.sums import Sums
from games.engine import SIZES, Rules
from games.models import RuleSet, Trial
from games.models.rule_sets import CLASSIC
from games.staff import conduct


def balance_url(ruleset: RuleSet) -> str:
    return f"{reverse('admin:balance')}?{urlencode({'set': ruleset.pk})}"


def balance_view(site: AdminSite, request: HttpRequest) -> HttpResponse:
    if not conduct.may_read(actor_of(request), RuleSet):
        raise PermissionDenied("That takes the permission games.view_ruleset.")
    sets, size = {one.pk: one for one in RuleSet.every_one()}, request.GET.get("size", "")
    if (ruleset := sets.get(request.GET.get("set", CLASSIC))) is None or size not in ("", *SIZES):
        raise Http404
    editions = {str(number): edition for number, edition in enumerate(ruleset.history, 1)}
    number = asked if (asked := request.GET.get("edition")) in editions else str(len(editions))
    columns = []
    if editions:
        by_size = [(one, ruleset.rules_of(editions[number], one)) for one in ([size] if size else SIZES)]
        sums, rules = real_matches.sums_under(by_size), by_size[0][1]
        columns += [_column("Between people", sums[False], rules), _column("With the computer", sums[True], rules)]
    trial = Trial.objects.filter(ruleset=ruleset.pk).first()
    page = {
        "title": "Balance",
        "sets": [(one, balance_url(one)) for one in sets.values()],
        "ruleset": ruleset,
        "ruleset_url": url_of(ruleset),
        "try_url": url_of(ruleset, "try"),
        "editions": list(editions),
        "edition": number,
        "sizes": SIZES,
        "size": size,
        "columns": [*columns, _trial_column(ruleset, trial)],
        "is_running": bool(trial and trial.due_at),
        "is_behind": real_matches.behind()[real_matches.MATCHES_A_STEP :].exists(),
        "fewest": plots.FEWEST,
    }
    return TemplateResponse(request, "admin/balance.html", {**site.each_context(request), **page})


def _column(title: str, sums: Sums, rules: Rules, note: str = "") -> dict[str, Any]:
    matches = f"{sums['matches']:,} {'match' if sums['matches'] == 1 else 'matches'}"
    return {"title": title, "note": note or matches, "plots": plots.plots_of(sums, rules)}


def _trial_column(ruleset: RuleSet, trial: Trial | None) -> dict[str, Any]:
    if trial is None:
        return {"title": "Simulated", "note": "This set has not been tried.", "is_trial": True, "is_untried": True}
    rules = Rules.from_json(trial.rules)
    editions = {n: ruleset.rules_of(one, trial.size) for n, one in enumerate(ruleset.history, 1)}
    tried = [f"edition {number}" for number, one in editions.items() if one == rules]
    what = (
        "the draft"
        if ruleset.draft and ruleset.drafted_rules(trial.size) == rules
        else (tried or ["an earlier draft"])[-1]
    )
    note = f"{trial.played} of {words.counted(trial.wanted, 'match', 'matches')} of {what}, in a {trial.size} wood"
    state = (
        ", still running"
        if trial.due_at
        else ". The trial failed, and the log says why" * (trial.played < trial.wanted)
    )
    return {**_column("Simulated", Counter(trial.sums), rules, note + state), "is_trial": True}
