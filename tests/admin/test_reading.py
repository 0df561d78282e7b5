"""What each member of staff may read, in the staff log above all."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.models import Block
from games.admin.roles import PERMISSIONS
from games.models import Report
from games.people import account
from games.staff import moderation, outbox, sanctions
from tests.admin.office import (
    LISTS,
    client_of,
    failing_mail,
    make_staff,
    match_page,
    player_page,
    promote,
    read_everything,
    staff_without,
)
from tests.support.api import Api
from tests.support.matches import Game, make_player

pytestmark = pytest.mark.once
LOG = "/admin/admin/logentry/"
READ_LOG = "admin.view_logentry"
NOTES = ("on the match", "on the player", "on the report", "on the token")


@pytest.fixture
def history(office, boss, game, ada, ben):
    """One entry in the log for each kind of subject, all of them to do with ben."""
    Api(ben)
    Block.objects.create(blocker=ada, blocked=ben)
    report = Report.objects.create(reporter=ada, reported=ben, match=game.match, text="Rude")
    office.post(match_page(game, "extend"), {"amount": 1, "unit": "days", "reason": "on the match"})
    sanctions.suspend(actor=boss, player=ben, reason="on the player")
    sanctions.reinstate(actor=boss, player=ben)
    moderation.close_report(actor=boss, report=report, reason="on the report")
    moderation.revoke_token(actor=boss, token=ben.api_tokens.get(), reason="on the token")
    outbox.retry(actor=boss, mail=failing_mail(ben, game.match))
    office.post("/admin/auth/group/add/", {"name": "Referees"})
    Api(ben)
    failing_mail(ben)


def notes_read_by(member):
    entries = [f"{LOG}{pk}/change/" for pk in LogEntry.objects.values_list("pk", flat=True)]
    everything = "".join(read_everything(client_of(member), entries).values())
    return {note for note in (*NOTES, "Referees") if note in everything}


def test_a_permission_to_act_opens_no_page(db):
    member = make_staff()
    member.user_permissions.set(Permission.objects.exclude(codename__startswith="view_"))
    client = client_of(member)
    assert {url: client.get(url).status_code for url in LISTS} == dict.fromkeys(LISTS, 403)
    assert client.post("/admin/games/mail/retry/").status_code == 403


def test_nobody_reads_the_notes_on_what_he_has_a_part_in(history, game, ada, ben):
    assert notes_read_by(promote(make_player())) == {*NOTES, "Referees"}
    assert notes_read_by(promote(ben)) == {"Referees"}
    game.resign("red")
    assert notes_read_by(promote(ada)) == {"on the player", "on the token", "Referees"}


def test_the_log_tells_only_of_pages_that_its_reader_may_open(history, office):
    assert notes_read_by(make_staff(READ_LOG)) == set()
    assert notes_read_by(make_staff(READ_LOG, "games.view_report")) == {"on the report"}
    assert notes_read_by(make_staff(READ_LOG, "accounts.view_user")) == {"on the player"}


def test_the_log_keeps_mail_in_the_fog_until_its_match_is_over(history, game):
    client = client_of(make_staff(READ_LOG, "games.view_mail"))
    assert "Retried." not in client.get(LOG).text
    game.resign("red")
    assert "Retried." in client.get(LOG).text


@pytest.mark.parametrize("lacking", ["accounts.view_user", "games.view_match", "games.view_report"])
def test_no_button_or_link_leads_to_a_refusal(history, lacking):
    pages = read_everything(client_of(staff_without(lacking)))
    assert len(pages) > 15 and [url for url, page in pages.items() if not page.startswith("200")] == []


def test_a_search_tells_whose_an_address_is_only_to_those_who_may_see_addresses(history, ben):
    urls = [url for url in LISTS if "mail" not in url]
    for member, finds in ((make_staff(*PERMISSIONS), True), (staff_without("account.view_emailaddress"), False)):
        client = client_of(member)
        found = {url: bool(client.get(url, {"q": ben.email}).context["cl"].result_list) for url in urls}
        assert found == dict.fromkeys(urls, finds)


def test_the_log_shows_and_finds_names_until_an_account_is_deleted(office, boss, ada):
    zelda = make_player("zelda")
    game = Game.start(ada, zelda)
    moderation.call_off(actor=boss, match=game.match)
    moderation.close_report(actor=boss, report=(report := Report.objects.create(reporter=ada, reported=zelda)))
    sanctions.suspend(actor=boss, player=zelda)
    sanctions.suspend(actor=boss, player=make_player())

    def found(query):
        return len(office.get(LOG, {"q": query}).context["cl"].result_list)

    page = office.get(LOG).text
    for link in (f'{player_page(zelda)}">zelda<', ">ada v zelda<", f">Report {report.pk} about zelda<"):
        assert link in page
    assert [found(query) for query in ("Zelda", "boss", "ada v zelda", game.id, "nobody")] == [3, 4, 2, 1, 0]
    account.delete_account(player=zelda)
    assert "zelda" not in "".join(read_everything(office).values()) + str(list(LogEntry.objects.values()))
    assert found("zelda") == 0 and ">ada v Deleted player<" in office.get(LOG).text
