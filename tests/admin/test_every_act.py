"""Every act that the admin has is found, done, and then read in the staff log."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.urls import reverse
from django.utils import timezone

from accounts.models import ApiToken, User
from games.admin import site
from games.engine import Rules
from games.models import Club, Delivery, Mail, Match, Report, RuleSet, SiteText, Tournament
from tests.admin.office import client_of, failing_delivery, failing_mail, hidden_fields, promote
from tests.support.api import Api
from tests.support.clubs import Event, make_club
from tests.support.matches import PIN, Game, make_child, make_player

pytestmark = pytest.mark.once
LOG = "/admin/admin/logentry/"
FORM = {"amount": 1, "unit": "minutes", "name": "Referees", "post": "yes", "because": "Rude", "pin": PIN, "to": "heir"}
FORM |= {"banner_from": "2020-01-01T00:00", "banner_until": "2090-01-01T00:00"}
SERIES = {"zone": "UTC", "days": 7, "system": "swiss", "size": "small", "clock_seconds": 86400}
RULES = Rules(costs={}).to_json()
FORM |= {"matches": 1, "turn_limit": 9, "head_start": 0, "sight": 9, "wood": "open"}
ONLY_READ = ("changelist", "change", "history")


def subjects_of(model):
    """One of each state that an act may ask for."""
    player = make_player()
    live, over = (Game.start(player, make_player()) for _ in range(2))
    over.resign("red")
    Api(player)
    return {
        Match: [live.match, over.match],
        Tournament: [Event([player]).now],
        Club: [make_club()[0]],
        RuleSet: [RuleSet.objects.create(pk="own", name="Own", is_offered=False, draft=RULES, editions=[RULES])],
        SiteText: [SiteText.load()],
        Report: [Report.objects.create(reporter=make_player(), reported=player)],
        Mail: [failing_mail(player), failing_mail(player, live.match)],
        Delivery: [failing_delivery(player), failing_delivery(player, live.match)],
        User: [player, make_player(suspended_at=timezone.now()), make_child()],
        ApiToken: list(player.api_tokens.all()),
        Group: [Group.objects.create(name="Helpers")],
    }[model]


def every_act():
    for model, admin in site._registry.items():
        for url in admin.get_urls():
            name = (url.name or "").removeprefix(f"{model._meta.app_label}_{model._meta.model_name}_")
            if name and (name not in ONLY_READ or (model, name) == (Group, "change")):
                yield pytest.param(model, url, id=url.name)


@pytest.mark.parametrize(("model", "url"), list(every_act()))
def test_the_log_opens_after_it_and_lists_it(office, model, url):
    make_player("heir")
    for subject in subjects_of(model):
        ids = [subject.pk] if url.pattern.converters else []
        address = reverse(f"admin:{url.name}", args=ids)
        page = office.get(address)
        if not LogEntry.objects.exists():
            office.post(address, {**hidden_fields(page), **FORM, **SERIES, "first": timezone.now() + timedelta(days=1)})
    entries = set(LogEntry.objects.all())
    assert entries and set(office.get(LOG).context["cl"].result_list) == entries
    for purged in (Mail, Delivery):
        purged.objects.all().delete()
    assert office.get(LOG).status_code == 200


def test_the_end_of_a_tournament_is_found_by_its_name_but_not_by_an_entrant(office, ada):
    event = Event([ada])
    office.post(f"/admin/games/tournament/{event.id}/end/")
    for query in ("Кубок", "ada"):
        assert f'/admin/games/tournament/{event.id}/change/">Кубок<' in office.get(LOG, {"q": query}).text
    assert "Ended." not in client_of(promote(ada)).get(LOG).text
