"""Logging in, roles, suspensions, tokens and reports."""

from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.utils import timezone

from accounts.models import Block, User
from games.admin.roles import PERMISSIONS
from games.matches.beside_play import chat
from games.matches.timing import vacation
from games.models import Report
from games.staff import moderation, sanctions
from tests.admin.office import (
    FOG,
    LISTS,
    client_of,
    failing_mail,
    logged,
    make_staff,
    match_page,
    player_page,
    promote,
    read_everything,
    staff_without,
)
from tests.support.api import Api
from tests.support.matches import PASSWORD, make_challenge, make_player

RUDE = {"because": "Rude"}


def test_the_admin_checks_no_password_itself(client, boss, ada):
    assert client.get("/admin/games/match/", follow=True).redirect_chain[-1][0] == (
        "/accounts/login/?next=/admin/games/match/"
    )
    credentials = {"username": "boss", "password": PASSWORD}
    assert client.post("/admin/login/", credentials).url.startswith("/accounts/login/")
    assert client_of(ada).post("/admin/login/", credentials).status_code == 403
    assert "_auth_user_id" not in client.session
    response = client.post("/accounts/login/?next=/admin/", {"login": "boss", "password": PASSWORD}, follow=True)
    assert "<h1>Overview</h1>" in response.text
    assert client.get("/admin/password_change/").url == "/accounts/password/change/"


def test_each_page_takes_its_permission(game, ada):
    client = client_of(make_staff())
    for url in (*LISTS, "/admin/auth/group/", match_page(game), match_page(game, "history"), player_page(ada)):
        assert client.get(url).status_code == 403, url
    front = client.get("/admin/").text
    assert "no permissions yet" in front and game.id not in front


def test_every_permission_on_offer_exists(db):
    existing = {f"{app}.{name}" for app, name in Permission.objects.values_list("content_type__app_label", "codename")}
    assert set(PERMISSIONS) <= existing


def test_a_suspension_stops_play_until_it_is_lifted(office, boss, game, ada):
    api = Api(ada)
    office.post(player_page(ada, "suspend"), {"reason": "Abuse", **RUDE})
    assert api.post(f"/matches/{game.id}/actions", {"action": {"type": "resign"}}).status_code == 403
    assert "already suspended" in office.post(player_page(ada, "suspend"), RUDE).text
    office.post(player_page(ada, "reinstate"))
    assert api.post(f"/matches/{game.id}/actions", {"action": {"type": "resign"}}).status_code == 200
    assert logged() == [(boss, f"Player {ada.pk}", did) for did in ("Suspended. Reason: Abuse", "Reinstated.")]


def test_a_suspension_ends_a_vacation(clock, office, game, ada):
    vacation.start(player=ada)
    assert game.match.deadline is None
    office.post(player_page(ada, "suspend"), RUDE)
    assert vacation.current(ada) is None and game.match.deadline == timezone.now() + timedelta(days=3)


def test_a_suspended_superuser_cannot_reinstate_himself(office, boss):
    User.objects.update(suspended_at=timezone.now())
    assert office.post(player_page(boss, "reinstate"), follow=True).status_code == 403
    assert User.objects.get().suspended_at


def test_nobody_acts_on_himself_or_on_his_opponent(game, ada, ben):
    Api(ben)
    client, before = client_of(promote(ada)), list(User.objects.order_by("pk").values())
    urls = [player_page(player, act) for player in (ada, ben) for act in ("suspend", "reinstate", "roles")]
    for url in (*urls, f"/admin/accounts/apitoken/{ben.api_tokens.get().pk}/revoke/"):
        assert client.post(url).status_code == 403, url
    assert list(User.objects.order_by("pk").values()) == before and ben.api_tokens.exists()


def test_a_challenge_to_staff_gives_no_shelter(office, ada):
    make_challenge(player=ada, opponent="boss")
    office.post(player_page(ada, "suspend"), RUDE)
    assert User.objects.get(pk=ada.pk).suspended_at


def test_suspending_takes_its_permission_and_a_superuser_for_staff(boss, ada):
    assert client_of(staff_without(sanctions.SUSPEND_PLAYER)).post(player_page(ada, "suspend"), RUDE).status_code == 403
    moderator = client_of(make_staff("accounts.view_user", sanctions.SUSPEND_PLAYER))
    assert moderator.post(player_page(boss, "suspend")).status_code == 403
    assert ada.email not in moderator.get(player_page(ada)).text
    assert moderator.post(player_page(ada, "suspend"), RUDE).status_code == 302


def test_not_even_a_superuser_can_set_a_password_or_address_or_make_a_token(office, ada):
    before = list(User.objects.filter(pk=ada.pk).values()), list(EmailAddress.objects.order_by("pk").values())
    data = {"user": ada.pk, "email": "me@example.org", "password1": "taken over", "password2": "taken over"}
    address = ada.emailaddress_set.get().pk
    for url in (
        *(player_page(ada, page) for page in ("change", "password", "delete")),
        *(f"/admin/account/emailaddress/{page}/" for page in ("add", f"{address}/change", f"{address}/delete")),
        *(f"/admin/{page}/add/" for page in ("accounts/user", "accounts/apitoken", "account/emailconfirmation")),
    ):
        assert office.post(url, data).status_code in (404, 405), url
    assert (list(User.objects.filter(pk=ada.pk).values()), list(EmailAddress.objects.order_by("pk").values())) == before


def test_only_a_superuser_gives_roles(office, boss, ada):
    fog = Permission.objects.get(codename="see_through_fog")
    office.post("/admin/auth/group/add/", {"name": "Referees", "permissions": [fog.pk]})
    group, member = Group.objects.get(), make_staff()
    member.user_permissions.set(Permission.objects.exclude(pk=fog.pk))
    roles = {"is_staff": "on", "groups": [group.pk]}
    for url in (player_page(ada, "roles"), player_page(member, "roles"), f"/admin/auth/group/{group.pk}/change/"):
        assert client_of(member).post(url, roles).status_code == 403

    office.post(player_page(ada, "roles"), roles)
    ada = User.objects.get(pk=ada.pk)
    assert ada.is_staff and not ada.is_superuser and ada.get_all_permissions() == {FOG}
    assert [entry[2] for entry in logged()] == [
        "Set the permissions to: see_through_fog.",
        "Set the roles to: staff, group Referees.",
    ]
    office.post(f"/admin/auth/group/{group.pk}/delete/", {"post": "yes"})
    assert not User.objects.get(pk=ada.pk).has_perm(FOG)


def test_a_moderator_is_staff_until_staff_is_unticked(office, ada):
    roles = {"permissions": [Permission.objects.get(codename="view_report").pk]}
    office.post(player_page(ada, "roles"), roles)
    assert client_of(ada).get("/admin/games/report/").status_code == 200
    office.post(player_page(ada, "roles"), roles)
    assert client_of(ada).get("/admin/", follow=True).status_code == 403 and not ada.user_permissions.exists()


@pytest.mark.parametrize("kind", ["is_guest", "is_bot", "made_by_club"])
def test_only_a_persons_own_account_can_be_staff(office, boss, kind):
    player = make_player(**{kind: True})
    assert player_page(player, "roles") not in office.get(player_page(player)).text
    assert "cannot be staff" in office.post(player_page(player, "roles"), {"is_superuser": "on"}).text
    assert list(User.objects.filter(is_staff=True)) == [boss]

    # As an earlier release could leave him.
    assert client_of(promote(player)).get("/admin/games/report/").status_code != 200
    migration = import_module("games.migrations.0018_staff_have_accounts")
    migration.take_roles_away(apps, SimpleNamespace(connection=connection))
    assert list(User.objects.filter(is_superuser=True)) == [boss]


def test_a_revoked_token_stops_working(office, ada):
    api, token = Api(ada), ada.api_tokens.get()
    assert office.post(f"/admin/accounts/apitoken/{token.pk}/revoke/", follow=True).status_code == 200
    assert api.get("/matches").status_code == 401
    assert logged()[0][1:] == (f"Player {ada.pk}", f"Revoked API token {token.pk}.")


@pytest.fixture
def report(game, ada, ben):
    chat.say(match_id=game.id, player=ben, text="You play like a turnip")
    return Report.objects.create(reporter=ada, reported=ben, match=game.match, text="He is rude")


def test_a_report_comes_with_its_chat_and_is_closed_once(report, game):
    url = f"/admin/games/report/{report.pk}/"
    reader = client_of(make_staff("games.view_report", "games.view_match"))
    assert "You play like a turnip" in reader.get(f"{url}change/").text
    assert "turnip" not in reader.get(match_page(game)).text
    assert reader.post(f"{url}close/").status_code == 403

    moderator = client_of(make_staff("games.view_report", moderation.CLOSE_REPORT))
    moderator.post(f"{url}close/", {"reason": "Warned"})
    assert "already closed" in moderator.post(f"{url}close/").text
    assert "He is rude" not in moderator.get("/admin/games/report/?state=open").text
    assert "He is rude" in moderator.get("/admin/games/report/?state=closed&q=BEN").text
    assert [entry[2] for entry in logged()] == ["Closed. Reason: Warned"]


def test_neither_party_closes_a_report_and_its_subject_never_learns_of_it(report, ada, ben):
    Block.objects.create(blocker=ada, blocked=ben)
    url = f"/admin/games/report/{report.pk}/"
    assert client_of(promote(ada)).post(f"{url}close/").status_code == 403
    subject = client_of(promote(ben))
    assert subject.post(f"{url}close/").status_code == 404
    everything = "".join(read_everything(subject).values())
    assert url not in everything and "He is rude" not in everything and "</a> blocks <a" not in everything


def test_what_people_type_stays_text(office, game, ada, ben):
    markup = "\"'><script>{0}{{7}}</script>"
    User.objects.filter(pk=ada.pk).update(username=markup, time_zone=markup)
    ada.emailaddress_set.update(email=markup)
    ada.api_tokens.create(label=markup, digest="0")
    Block.objects.create(blocker=ada, blocked=make_player())
    Group.objects.create(name=markup).user_set.add(ada)
    chat.say(match_id=game.id, player=ada, text=markup)
    report = Report.objects.create(reporter=ben, reported=ada, match=game.match, text=markup)
    failing_mail(ada, subject=markup, note=markup, address=markup)
    office.post(f"/admin/games/report/{report.pk}/close/", {"reason": markup})

    pages = read_everything(office, [f"/admin/games/match/?q={markup}"])
    assert [url for url, page in pages.items() if "<script>" in page or not page.startswith("200")] == []
    for url in (*LISTS, "/admin/", match_page(game), match_page(game, "fog")):
        assert "&lt;script&gt;{0}{{7}}" in pages[url], url
    assert [url for url, page in pages.items() if "<style" in page or " style=" in page] == []
