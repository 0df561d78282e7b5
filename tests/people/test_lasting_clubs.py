"""Co-leaders, handing a club over, next year's club, and an account that a child keeps."""

import pytest
from django.test import Client

from accounts.models import User
from games.models import Club
from games.people import account
from games.people.clubs import cards, membership
from tests.support.api import Api
from tests.support.clubs import Event, make_club
from tests.support.matches import PASSWORD, PIN, Game
from tests.support.pages import browser_of, log_in, words_of


@pytest.fixture
def club(ada, ben):
    """Ada leads it, ben is a member, and `club.cards` are those of Mia and Tom."""
    club, printed = make_club("Mia", "Tom", leader=ada)
    club.cards = printed
    membership.join(link_key=club.link_key, player=ben)
    return club


def act(leader, club, member, what):
    return browser_of(leader).post(f"/clubs/{club.pk}/members/{member.pk}/", {"act": what}, follow=True)


def test_a_co_leader_runs_the_club_but_cannot_take_it_or_delete_it(club, ada, ben):
    mia, tom = (card.player for card in club.cards)
    event = Event([mia, tom], club=club)
    assert Api(ben).post(f"/tournaments/{event.id}/start").status_code == 403
    assert "Mia cannot lead a club" in words_of(act(ada, club, mia, "appoint"))
    for _ in range(2):
        act(ada, club, ben, "appoint")
    assert [one["text"] for one in Api(ben).get("/notices").json()["items"]] == ["You are now a co-leader of Лес"]
    assert Api(ben).post(f"/tournaments/{event.id}/start").status_code == 200
    his = browser_of(ben)
    assert "Login cards" in words_of(his.post(f"/clubs/{club.pk}/cards/", {"member": mia.pk}))
    act(ben, club, ben, "hand_over")
    his.post(f"/clubs/{club.pk}/members/{ada.pk}/", {"remove": ""})
    his.post(f"/clubs/{club.pk}/delete/", {"password": PASSWORD, "with_the_club": "on"})
    assert Club.objects.get().leader == ada and club.memberships.count() == 4

    act(ada, club, ben, "dismiss")
    assert his.get(f"/clubs/{club.pk}/cards/").status_code == 404 and Club.objects.get().link_key != club.link_key


def test_a_leader_hands_over_and_deletes_her_account_and_the_tournament_still_waits(club, ada, ben):
    event = Event([card.player for card in club.cards], club=club, waits_for_maker=True)
    assert "only to one of its co-leaders" in words_of(act(ada, club, ben, "hand_over"))
    for what in ("appoint", "hand_over", "hand_over"):
        assert "Saved" in words_of(act(ada, club, ben, what))
    hers = Event([], club=club, maker=ada)
    account.delete_account(player=ada)
    assert [(one.advance().now.maker, one.now.status) for one in (event, hers)] == [(ben, "open")] * 2


def test_a_child_moves_to_next_years_club_with_her_card_and_her_matches(clock, club, ada, ben):
    mia, tom = (card.player for card in club.cards)
    (game := Game.start(mia, tom).pass_turns(2)).resign("blue")
    event, (crowded, _), (next_year, _) = (
        Event([mia], club=club),
        make_club("MIA", leader=ada, name="A"),
        make_club(leader=ada, name="B"),
    )

    def move(to):
        return words_of(browser_of(ada).post(f"/clubs/{club.pk}/move/", {"member": mia.pk, "to": to.pk}, follow=True))

    assert "someone called Mia already" in move(crowded) and "choose a club" in move(make_club()[0])
    assert "cards still work" in move(next_year) and mia.memberships.get().club == next_year
    assert cards.holder_of(club.cards[0].code, browser="b", address="127.0.0.1") == mia
    assert game.id in browser_of(mia).get(f"/players/{mia.username}/").text
    assert browser_of(ben).get(f"/players/{mia.username}/").status_code == 404
    assert not event.advance().now.entries.all()


def test_a_move_that_would_forfeit_a_tournaments_match_is_refused(club, ada):
    mia, tom = (card.player for card in club.cards)
    Event([mia, tom], club=club).start()
    move = {"member": mia.pk, "to": make_club(leader=ada, name="B")[0].pk}
    assert "Mia would lose" in words_of(browser_of(ada).post(f"/clubs/{club.pk}/move/", move, follow=True))
    assert mia.memberships.get().club == club


def test_a_child_keeps_her_account_and_it_outlives_the_club(club, ada):
    mia, tom = (card.player for card in club.cards)
    (game := Game.start(mia, tom).pass_turns(2)).resign("blue")
    hers, typed = browser_of(mia), {"name": "mimi", "password": PASSWORD, "pin": PIN}
    hers.post("/account/keep/", typed)
    assert User.objects.get(pk=mia.pk).made_by_club
    act(ada, club, mia, "offer")
    assert "would lose them: Mia" in words_of(browser_of(ada).get(f"/clubs/{club.pk}/delete/"))
    assert "recovery code" in words_of(hers.post("/account/keep/", typed, follow=True))
    assert f"{User.objects.get(pk=mia.pk).username} ( Mia )" in words_of(
        browser_of(ada).get(club.get_absolute_url())
    ).replace("(Mia)", "( Mia )")

    browser_of(ada).post(f"/clubs/{club.pk}/delete/", {"password": PASSWORD, "with_the_club": "on"})
    kept = User.objects.get(pk=mia.pk)
    assert (kept.is_child, kept.nickname, Club.objects.count()) == (True, "", 0) and log_in(Client(), "mimi")
    assert game.id in hers.get(f"/players/{kept.username}/").text
    assert cards.holder_of(club.cards[0].code, browser="b", address="127.0.0.1") is None
