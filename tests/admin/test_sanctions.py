"""Renaming, muting, suspending for a time and deleting a player, and the same for tournaments and clubs."""

import pytest
from django.test import Client

from accounts import children
from accounts.models import User
from games.models import Club, Report, SiteText
from games.people import bot_accounts, suspensions
from games.staff import sanctions
from tests.admin.office import promote
from tests.support.api import Api
from tests.support.clubs import Event, make_club
from tests.support.matches import make_child, make_guest, make_player
from tests.support.pages import browser_of, log_in, words_of


@pytest.fixture
def boss(db):
    return promote(make_player())


def do(actor, subject, act, **typed):
    meta = subject._meta
    return words_of(
        browser_of(actor).post(f"/admin/{meta.app_label}/{meta.model_name}/{subject.pk}/{act}/", typed, follow=True)
    )


def bell(player):
    return [notice["text"] for notice in Api(player).get("/notices").json()["items"]]


def test_a_renamed_player_logs_in_as_before_and_the_old_name_leads_nowhere(boss, game, ada, ben):
    assert "looks too much like" in do(boss, ada, "rename", name="bеn")
    do(boss, ada, "rename", name="Acorn")
    assert game.view("blue")["players"]["red"]["name"] == "Acorn" and log_in(Client(), "ada")
    assert browser_of(ben).get("/players/ada/").status_code == 404
    assert "The staff have changed your name to Acorn" in bell(ada)
    for player, shown in ((make_guest("Rude"), "Kind (guest)"), (make_club("Rude")[1][0].player, "Kind")):
        do(boss, player, "rename", name="Kind")
        assert User.objects.get(pk=player.pk).display_name == shown


def test_a_muted_player_and_his_bots_play_on_but_cannot_chat_until_it_ends(clock, boss, game, ada, ben):
    do(boss, ada, "mute", days=2)
    ada.refresh_from_db()
    assert bot_accounts.make(owner=ada, name="acorn")[0].is_muted
    said = [Api(one).post(f"/matches/{game.id}/chat", {"text": "hi"}).status_code for one in (ada, ben)]
    assert said == [403, 201] and "The staff have turned off your chat until 17 Mar 2027, 12:00 UTC" in bell(ada)
    game.end_turn()
    clock.run(days=2)
    assert Api(ada).post(f"/matches/{game.id}/chat", {"text": "hi"}).status_code == 201


def test_a_suspension_tells_its_reason_its_end_and_the_contact_and_then_ends(clock, boss, ada):
    SiteText.objects.create(pk=1, contact="owl@example.org")
    bots = [bot_accounts.make(owner=ada, name=name)[0] for name in ("with_her", "by_itself")]
    sanctions.suspend(actor=boss, player=bots[1], days=1)
    clock.run(minutes=1)
    do(boss, ada, "suspend", because="<b>Rude</b> chat", days=3, reason="a private note")
    page = browser_of(ada).get("/account/")
    told = "The reason: “<b>Rude</b> chat” It ends on 18 Mar 2027, 12:01 UTC. "
    told += "If this is a mistake, write to owl@example.org."
    assert told in words_of(page) and "private note" not in page.text
    assert "Rude" not in Client().get("/players/ada/").text
    for days, still_suspended in ((2, 3), (1, 0)):
        clock.run(days=days)
        while suspensions.end_served_suspensions():
            pass
        assert User.objects.exclude(suspended_at=None).count() == still_suspended
    assert bell(ada) == ["Your suspension is over"]


def test_staff_delete_a_player_once_his_club_is_in_other_hands(boss, game, ada, ben):
    club, [card] = make_club("Mia", leader=ada)
    assert "leads a club" in do(boss, ada, "erase")
    assert "to yourself" in do(boss, club, "hand-over", to=boss.username)
    do(boss, club, "hand-over", to="ben")
    do(boss, ada, "erase")
    assert (Club.objects.get().leader, game.match.winner, log_in(Client(), "ada")) == (ben, "blue", False)
    assert "The club is deleted" in do(boss, club, "erase") and not User.objects.get(pk=card.player.pk).is_active


def test_staff_give_a_parent_a_new_pin(boss):
    do(boss, child := make_child(), "pin", pin="80 42")
    assert children.is_pin_of(User.objects.get(pk=child.pk), "8042")


def test_a_tournament_is_listed_only_after_its_makers_first_week_and_while_he_may_speak(clock, boss, ada, ben):
    event = Event([ben], maker=ada)

    def listed_for():
        return [
            event.id in browser.get("/tournaments/").text for browser in (Client(), browser_of(ada), browser_of(ben))
        ]

    assert listed_for() == [False, True, True] and Client().get(f"/tournaments/{event.id}/").status_code == 200
    assert "not in the public list" in words_of(browser_of(ada).get(f"/tournaments/{event.id}/"))
    clock.run(days=7)
    assert listed_for() == [True] * 3
    do(boss, ada, "mute", days=1)
    assert listed_for() == [False, True, True]


def test_a_reported_tournament_is_renamed_everywhere_and_hidden(boss, ada, ben):
    event, reporter = Event([ben, make_player()], maker=ada).start(), make_player()
    browser_of(reporter).post(f"/tournaments/{event.id}/report/", {"text": "A rude name"})
    report = Report.objects.get()
    assert (report.reported, report.title) == (ada, "Кубок") and bell(boss) == [
        "A player’s report is waiting for the staff"
    ]
    assert "Hide the tournament" in words_of(browser_of(boss).get(f"/admin/games/report/{report.pk}/change/"))
    do(boss, event.now, "rename", name="Cup")
    assert "Кубок" not in str(bell(ben)) and "Cup: you play" in str(bell(ben))
    do(boss, event.now, "hide")
    assert [Api(one).get(f"/tournaments/{event.id}").status_code for one in (ada, ben, reporter)] == [200, 200, 404]
    do(boss, report, "close")
    assert bell(boss) == []


def test_a_club_is_reported_from_its_link_and_hiding_ends_the_link(boss, ada):
    club, _ = make_club(leader=boss)
    other_staff, join = promote(make_player()), f"/clubs/join/{club.link_key}/"
    browser_of(ada).post(f"{join}report/", {"text": "Odd"})
    assert (Report.objects.get().club, bell(boss), len(bell(other_staff))) == (club, [], 1)
    assert "You are in this club" in do(boss, club, "hide")
    for act, status in (("hide", 404), ("show", 200)):
        do(other_staff, club, act)
        assert browser_of(ada).get(join).status_code == status
