"""Guests: how they come, what they may do, and what becomes of their matches."""

from datetime import timedelta
from itertools import pairwise
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Block, User
from games.api import player_shapes
from games.engine.record import verify
from games.errors import Refusal
from games.jobs import worker
from games.matches.beside_play import chat, notes
from games.matches.starting import challenges, practice, rematches
from games.models import Mail, Match, Report, Seat
from games.notices import dispatch
from games.notices.mail import sending
from games.people import complaints, guests
from games.study import records
from tests.support.api import Api, checked, error_of
from tests.support.matches import PASSWORD, Game, make_challenge, make_guest, make_player, share_device
from tests.support.notices import drain
from tests.support.pages import browser_of, form_in, log_in, sign_up, words_of
from tests.support.racing import meanwhile
from tests.support.routes import Visitor, player_routes


@pytest.fixture
def robin(db):
    return make_guest("Robin")


def ask_for_guest(body=None, address="203.0.113.7"):
    return Client(enforce_csrf_checks=True, REMOTE_ADDR=address).post("/api/v1/guests", body or "", "application/json")


def meet(maker, taker, **terms):
    return Game(challenges.accept(match_id=make_challenge(player=maker, size="small", **terms).pk, player=taker).pk)


def test_one_press_on_the_front_page_makes_a_guest_and_his_match(db):
    browser = Client(enforce_csrf_checks=True)
    browser.get("/")
    form = {
        "computer": "easy",
        "size": "small",
        "time_zone": "Asia/Tokyo",
        "csrfmiddlewaretoken": browser.cookies["csrftoken"].value,
    }
    assert "is ready" in words_of(browser.post("/matches/computer/", form, follow=True))
    # The same page again, as after Back.
    assert browser.post("/matches/computer/", form).status_code == 302
    guest = User.objects.get()
    assert (guest.is_guest, guest.time_zone, guest.seats.count()) == (True, "Asia/Tokyo", 2)
    assert browser.cookies["sessionid"]["max-age"] > guests.IDLE_AFTER.total_seconds()
    assert words_of(browser.get("/matches/")).count("Rabbit (computer)") == 2


def test_no_get_makes_a_guest(game, ada, settings):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    invitation, values = make_challenge(player=ada, listed=True), Visitor(game.seat("red")).values
    for route in player_routes():
        address = route.format_map({**values, "id": invitation.pk, "match_id": invitation.pk})
        Client().get(address, {"as_guest": 1, "computer": "easy", "size": "small", "clock": 120})
    assert not User.objects.filter(is_guest=True).exists()


def test_a_link_needs_at_most_a_nickname_and_a_refused_one_is_kept(ada, client):
    link = make_challenge(player=ada, size="small").get_absolute_url()
    action, fields = form_in(client.get(link), "Play as a guest")
    refused = client.post(action, {**fields, "nickname": " ADA "})
    assert "A player has that name" in words_of(refused) and 'value=" ADA "' in refused.text
    assert not User.objects.filter(is_guest=True).exists()
    assert 'data-part="board"' in client.post(action, {**fields, "nickname": " Mary  Ann "}, follow=True).text
    assert client.post(action, fields).url == link
    assert Match.objects.get().invitee.name == "Mary Ann (guest)"


def test_a_visitor_who_comes_too_late_or_whose_login_has_ended_becomes_no_guest(ada, ben, client):
    taken, waiting = meet(ada, ben), make_challenge(player=ada)
    assert "Someone else accepted" in words_of(
        client.post(f"/matches/{taken.id}/accept/", {"as_guest": 1}, follow=True)
    )
    for page in (f"/matches/{waiting.pk}/accept/", "/matches/new/", "/matches/one-device/", "/lobby/pair/"):
        assert client.post(page, {"size": "small", "clock": 120}).url.startswith("/accounts/login/")
    assert not User.objects.filter(is_guest=True).exists()


def test_a_program_becomes_a_guest(ada):
    made = checked(ask_for_guest({"name": "Robin"}), player_shapes.Guest, 201)
    me = checked(Client().get("/api/v1/me", headers={"Authorization": f"Bearer {made['token']}"}), player_shapes.Me)
    assert me == {
        "name": "Robin (guest)",
        "guest": True,
        "bot": False,
        "child": False,
        "rating": None,
        "language": "en-gb",
    }
    assert made["name"] == me["name"] == ask_for_guest({"name": "Robin"}).json()["name"]
    assert ask_for_guest().json()["name"].startswith("Guest ")
    assert Api(ada).get("/me").json() == {**me, "name": "ada", "guest": False}


@pytest.mark.parametrize(
    "name", ["ada", "ＡＤＡ", " Ada\n", "ada\u200b", "ada (guest)", "Computer", "a" * 41, "<b>", "a\0"]
)
def test_a_nickname_cannot_pass_for_a_player(ada, name):
    assert error_of(ask_for_guest({"name": name})) == (422, "malformed")


def test_guests_are_limited_by_address_with_room_for_a_class(clock, settings):
    assert settings.RATE_LIMITS["new guests"] == (200, 3600)
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "new guests": (3, 3600)}
    assert [ask_for_guest(address=f"2001:db8::{n}").status_code for n in range(4)] == [201, 201, 201, 429]
    page = Client(REMOTE_ADDR="2001:db8::9").post("/matches/computer/", {"computer": "easy", "size": "small"})
    assert "Too many guests have come from your network" in words_of(page)
    assert ask_for_guest().status_code == 201


def test_a_class_whose_lobbies_refresh_themselves_can_still_press_a_clock(clock):
    refreshes = [Client().get("/lobby/", headers={"X-Refresh": "1"}).status_code for _ in range(60)]
    assert refreshes == [200] * 30 + [429] * 30
    assert {Client().post("/lobby/pair/", {"clock": 120, "as_guest": 1}).status_code for _ in range(30)} == {302}
    assert Match.objects.filter(status="playing").count() == 15


def test_with_guests_off_none_is_made_and_those_there_only_finish(robin, ada, client, settings):
    game, link = meet(ada, robin), make_challenge(player=ada).get_absolute_url()
    settings.GUESTS = False
    assert (
        error_of(ask_for_guest()) == error_of(Api(robin).post("/matches", {"computer": "easy"})) == (403, "forbidden")
    )
    assert "Play as a guest" not in client.get(link).text
    assert client.post(f"{link}accept/", {"as_guest": 1}).url.startswith("/accounts/login/")
    assert client.post("/matches/computer/", {"computer": "easy"}).url.startswith("/accounts/signup/")
    assert game.pass_turns(2).match.turn == 3 and User.objects.count() == 2


def test_a_guest_plays_nothing_rated(robin, ada):
    rated, api = make_challenge(player=ada, rated=True, listed=True), Api(robin)
    for route in ("/matches", "/lobby/pair", f"/matches/{rated.pk}/accept"):
        assert error_of(api.post(route, {"rated": True})) == (403, "forbidden")
    assert api.get("/lobby").json() == {"items": []}
    assert "needs an account" in words_of(browser_of(robin).get(rated.get_absolute_url()))


def test_a_guest_sees_the_replay_of_his_match(robin, ada):
    game = meet(ada, robin).pass_turns(2)
    game.resign("red")
    assert "Robin (guest)" in browser_of(robin).get(f"/matches/{game.id}/replay/").text


def test_a_guest_is_on_no_public_list(robin, ada, client):
    meet(ada, robin).pass_turns(2).resign("red")
    listed = make_challenge(player=robin, listed=True)
    for page in (
        "/players/",
        "/players/?q=guest",
        "/leaderboard/",
        "/lobby/",
        "/players/ada/",
        listed.get_absolute_url(),
    ):
        assert "Robin" not in (text := client.get(page).text) and "guest~" not in text, page
    assert [item["maker"] for item in Api(ada).get("/lobby").json()["items"]] == ["A guest"]
    assert client.get(f"/players/{robin.username}/").status_code == 404
    assert error_of(Api(ada).post("/matches", {"opponent": robin.username})) == (404, "not_found")


@pytest.mark.parametrize(("terms", "is_free"), [({}, True), ({"listed": True}, False), ({"opponent": "ada"}, False)])
def test_with_a_stranger_both_chat_in_set_phrases_even_in_the_rematch(robin, ada, terms, is_free):
    first = meet(robin, ada, **terms)
    first.resign("red")
    rematches.rematch(match_id=first.id, player=ada)
    for game in (first, Game(rematches.rematch(match_id=first.id, player=robin).pk)):
        assert (game.view("red")["phrases"] is None) == is_free
        for api in (Api(robin), Api(ada)):
            assert api.post(f"/matches/{game.id}/chat", {"text": " Good luck! "}).status_code == 201
            assert api.post(f"/matches/{game.id}/chat", {"text": "Where do you live?"}).status_code == (
                201 if is_free else 403
            )


def test_a_guests_challenge_sends_no_mail_and_he_can_be_reported_and_blocked(robin, ada):
    make_challenge(player=robin, opponent="ada")
    assert drain(sending.Sender()) and Mail.objects.get().note == "The opponent may not disturb this player."
    game, browser = meet(ada, robin), browser_of(ada)
    report = f"/players/{robin.username}/report/?match={game.id}"
    assert report in browser.get(f"/matches/{game.id}/").text
    assert browser.post(report, {"text": "Rude", "block": "on"}, follow=True).status_code == 200
    assert Report.objects.get().reported == Block.objects.get().blocked == robin
    assert "Robin (guest)" in browser.get("/account/").text


def test_pages_for_accounts_lead_a_guest_to_sign_up(robin):
    browser = browser_of(robin)
    for page in (
        "account/tokens",
        "account/mail",
        "account/vacation/start",
        "accounts/email",
        "accounts/password/set",
        "accounts/recovery-code",
    ):
        assert (
            browser.post(f"/{page}/", {"label": "x", "password1": PASSWORD, "password2": PASSWORD}).url
            == "/accounts/signup/"
        )
    assert "you would lose your matches" in words_of(browser.get("/accounts/logout/"))
    assert b"Robin (guest)" in browser.get("/account/data/").getvalue()
    browser.post("/account/delete/", {"csrfmiddlewaretoken": "x"})
    assert User.objects.get().display_name == "Deleted player"


def test_signing_up_keeps_everything_and_frees_the_chat(robin, ada):
    game, browser = meet(ada, robin, listed=True), browser_of(robin)
    changes = game.match.details_version
    assert 'value="Robin"' in browser.get("/accounts/signup/").text
    assert "That name is taken" in words_of(sign_up(browser, "ada", guest=robin.pk))
    sign_up(browser, "robin", guest=robin.pk)
    robin.refresh_from_db()
    assert (robin.is_guest, robin.display_name, User.objects.count()) == (False, "robin", 2)
    assert game.match.details_version > changes and game.view("red")["phrases"] is None
    assert browser.get(f"/api/v1/matches/{game.id}").json()["status"] == "playing"
    assert log_in(Client(), "robin")


def test_logging_in_takes_the_matches_along_with_their_notes_mail_and_blocks(robin, ada, ben):
    over, live, shared = meet(ben, robin), meet(robin, ben, side="red"), share_device(player=robin)
    over.resign("red")
    notes.write_notes(match_id=live.id, player=robin, text="North")
    complaints.block(player=make_player("cy"), other=robin)
    browser = browser_of(robin)
    log_in(browser, "ada", guest=robin.pk)
    assert {seat.match_id for seat in ada.seats.all()} == {over.id, live.id, shared.pk}
    assert browser.get(f"/api/v1/matches/{live.id}/notes").json()["text"] == "North"
    dispatch.dispatch_notices()
    assert ada.mails.filter(match=live.id, kind="turn").exists() and Block.objects.get().blocked == ada
    assert not User.objects.filter(pk=robin.pk).exists()


def test_nobody_comes_to_hold_both_sides(robin, ada):
    over, live = meet(ada, robin), meet(ada, robin, side="red")
    over.resign("red")
    named, invitation = (make_challenge(player=robin, **terms) for terms in ({"opponent": "ada"}, {}))
    browser = browser_of(robin)
    log_in(browser, "ada", guest=robin.pk)
    assert "1 match of Robin (guest) did not come with you" in words_of(browser.get("/matches/"))
    assert [live.seat(side).player for side in ("red", "blue")] == [ada, robin]
    assert error_of(browser.get(f"/api/v1/matches/{live.id}?side=blue")) == (404, "not_found")
    assert {seat.player for seat in over.match.sides.values()} == {ada, robin}
    assert Game(named.pk).match.status == "finished" and Game(invitation.pk).match.maker.player == ada


@pytest.mark.parametrize("suspended", ["Robin (guest)", "ada"])
def test_a_suspension_is_neither_escaped_nor_spread(robin, ada, ben, suspended):
    game = meet(ben, robin)
    User.objects.filter(pk=(ada if suspended == "ada" else robin).pk).update(suspended_at=timezone.now())
    log_in(browser_of(robin), "ada", guest=robin.pk)
    assert game.match.invitee.player == robin


def test_idle_guests_are_cleared_away_and_opponents_keep_their_history(clock, robin, ada):
    loner, by_page, by_api = make_guest(), make_guest(), make_guest()
    game = meet(ada, robin)
    chat.say(match_id=game.id, player=robin, text="Bye")
    game.pass_turns(2).resign("red")
    record, browser, api = records.record_of(game.match), browser_of(by_page), Api(by_api)
    for guest in (robin, loner):
        share_device(player=guest)
        challenges.accept(match_id=make_challenge(player=guest, computer="easy").pk, player=guest)
    clock.run(days=29)
    assert "sessionid" in browser.get("/").cookies and api.get("/me").status_code == 200
    assert guests.clear_idle_guests() == 0
    clock.run(days=2)
    assert (guests.clear_idle_guests(), guests.clear_idle_guests()) == (2, 0)

    assert set(User.objects.filter(is_active=True)) == {ada, by_page, by_api}
    assert not User.objects.filter(pk=loner.pk).exists() and Match.objects.get().pk == game.id
    assert records.record_of(game.match) == record and verify(record)
    assert "Robin (guest)" in browser_of(ada).get("/matches/").text and game.match.chat.count() == 1
    with pytest.raises(Refusal, match="no longer exists"):
        rematches.rematch(match_id=game.id, player=ada)


def test_a_guest_is_kept_while_an_opponent_is_on_vacation_and_through_a_wrong_clock(clock, robin, ada):
    make_guest()
    clock.outage(days=400)
    assert guests.clear_idle_guests() == 0
    game = meet(ada, robin)
    Match.objects.update(deadline=None, frozen_time=timedelta(days=1))
    clock.run(days=31)
    assert guests.clear_idle_guests() == 1 and game.match.invitee.player.is_active


def test_clearing_takes_short_steps_to_the_end_and_rests_between_them(clock, monkeypatch):
    monkeypatch.setattr(guests, "CLEARED_AT_ONCE", 2)
    busy = make_guest()
    for guest in (busy, busy, busy, busy, *(make_guest() for _ in range(4))):
        make_challenge(player=guest, computer="easy", size="small")
    clock.run(days=31)
    [job] = (job for job in worker.JOBS if job.name == "idle guests")
    runner, rests, left = worker.Runner(job), [], [Match.objects.count()]

    def rest(seconds):
        rests.append(seconds)
        left.append(Match.objects.count())
        if seconds == job.pause_seconds:
            runner.stopping.set()

    monkeypatch.setattr(runner.stopping, "wait", rest)
    monkeypatch.setattr(worker, "connection", SimpleNamespace(vendor="sqlite"))
    runner.run()
    assert max(before - after for before, after in pairwise(left)) == 2 and min(rests) > 0
    assert not (User.objects.exists() or Match.objects.exists())


@pytest.mark.parametrize("start", ["challenge", "one device", "accept", "rematch", "practice"])
@pytest.mark.parametrize("stays", [False, True])
def test_a_match_that_another_tab_starts_during_a_login_is_not_left_behind(robin, ada, ben, start, stays):
    over, invitation = meet(ben, robin).pass_turns(2), make_challenge(player=ben, size="small")
    over.resign("red")
    if stays:
        meet(ada, robin)
    guests.hand_over(guest=User.objects.get(pk=robin.pk), player=ada)
    seats = Seat.objects.filter(player=robin.pk).count()
    with pytest.raises(Refusal, match=r"Another player has logged in|no such match"):
        {
            "challenge": lambda: make_challenge(player=robin, size="small"),
            "one device": lambda: share_device(player=robin, size="small"),
            "accept": lambda: challenges.accept(match_id=invitation.pk, player=robin),
            "rematch": lambda: rematches.rematch(match_id=over.id, player=robin),
            "practice": lambda: practice.try_from(source=over.match, player=robin, turn=1),
        }[start]()
    assert Seat.objects.filter(player=robin.pk).count() == seats


@pytest.mark.postgresql
def test_a_login_waits_for_the_match_that_is_being_made_and_takes_it_along(transactional_db):
    robin, ada = make_guest(), make_player()
    with meanwhile(lambda: guests.hand_over(guest=robin, player=ada), after='INSERT INTO "games_match"') as login:
        match = make_challenge(player=robin, size="small")
    assert login[0].result() == ["ok"] and Game(match.pk).match.maker.player == ada
