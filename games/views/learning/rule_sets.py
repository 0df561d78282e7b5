from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.display.rule_sets import differences, name_of
from games.matches.starting import other_rules


@require_safe
def rule_sets_page(request: HttpRequest) -> HttpResponse:
    classic, *others = other_rules.on_offer()
    sets = [(name_of(one.pk, one.name), differences(one.rules(), classic.rules())) for one in others]
    return render(request, "learn/rule_sets.html", {"sets": sets})
