"""Everything that the site sends to one player, searched for what he must not know.

Routes, sockets, types of frame and kinds of notice are all found by the tests, so a new one cannot be left out.
"""

import json
import random
import re
import secrets
from collections import defaultdict
from types import ModuleType

import pytest
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpResponseNotAllowed, HttpResponseNotFound
from django.urls import get_resolver, path
from django.utils import timezone

from games.consumers import socket_application
from games.engine.record import replay_record
from games.models import Mail
from games.notices.kinds import KINDS, Kind
from games.notices.mail import letters
from tests.security import fog, leaks
from tests.support.matches import Game, load_record
from tests.support.pages import browser_of
from tests.support.routes import NOT_FOUND, Visitor, operations, player_routes

pytestmark = pytest.mark.once
PLAN = "/api/v1/matches/{id}/plan"
# These rightly name hexes that nobody sees, so they have a test of their own.
GUESSES = (PLAN, "/api/v1/matches/{id}/whereabouts", "/api/v1/matches/{id}/aids")


@pytest.fixture
def game(db, settings):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    return fog.start_match()


@pytest.fixture
def add_route(settings):
    def add(pattern, view):
        urls = ModuleType("urls")
        urls.urlpatterns = [path(pattern, view), *get_resolver().url_patterns]
        settings.ROOT_URLCONF = urls

    return add


def bytes_of(answers):
    return [str(one.headers).encode() + one.content for one in answers if one.route not in GUESSES or one.status != 200]


def frames_in(heard):
    return [frame for frames in heard.values() for frame in frames]


def secrets_in_frames(heard):
    """A frame's aids are guesses too. tests/consumers/test_feed.py shows that they are those of the route."""
    return fog.secrets_in(json.dumps({**frame, "aids": None}).encode() for frame in frames_in(heard))


def test_no_answer_to_a_player_holds_a_hidden_position_or_the_seed(game):
    blue = Visitor(game.seat("blue"))
    answers = fog.answers_to(blue)
    changing = fog.routes_that_read_matches(answers)
    # The front page and the rules draw positions of their own. What a route says before red has moved is no leak.
    drawn = {answer.route: fog.secrets_in(bytes_of([answer])) & fog.hidden_hexes() for answer in answers}
    assert not any(drawn[route] for route in changing if "id}" in route)
    for action in fog.ACTIONS:
        side = game.match.to_move
        game.act(action)
        if side == "red":
            of_this_match = [route for route in changing if "id}" in route]
            answers += fog.answers_to(blue, changing if action["type"] == "end_turn" else of_this_match)
    answers += fog.answers_to(blue)

    assert len(fog.hidden_hexes()) >= 10
    found = [(answer.route, fog.secrets_in(bytes_of([answer])) - drawn[answer.route]) for answer in answers]
    assert [leak for leak in found if leak[1]] == []
    assert set(operations()) <= set(player_routes())
    assert {answer.route for answer in answers if answer.status == 404} == set(NOT_FOUND)
    assert 200 in {answer.status for answer in answers if answer.route == PLAN}

    game.act(fog.WINNING_ACTION)
    revealed = fog.secrets_in(bytes_of(fog.answers_to(blue, changing)))
    assert revealed == {"the seed", *fog.hidden_hexes()}, "The search must find them once they are sent."


@pytest.mark.parametrize("kind", ["guest", "one device"])
def test_nor_does_any_answer_to_a_guest_or_to_one_side_of_a_shared_device(db, settings, kind):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    game = fog.start_match(kind)
    blue = Visitor(game.seat("blue"))
    before = fog.answers_to(blue)
    drawn = {answer.route: fog.secrets_in(bytes_of([answer])) & fog.hidden_hexes() for answer in before}
    changing = fog.routes_that_read_matches(before)
    for stop in (len(fog.ACTIONS) // 2, len(fog.ACTIONS)):
        game.follow(fog.ACTIONS[:stop])
        found = [
            (one.route, fog.secrets_in(bytes_of([one])) - drawn[one.route]) for one in fog.answers_to(blue, changing)
        ]
        assert [leak for leak in found if leak[1]] == []
    assert [answer.status for answer in blue.ask("/api/v1/matches/{id}")] == [200]


def test_the_curtain_is_the_same_whatever_either_side_has_done_in_secret(clock, settings):
    settings.RATE_LIMITS = {}
    game = fog.start_match("one device")
    browser, curtains = browser_of(game.seat("red").player), defaultdict(set)
    for action in fog.ACTIONS:
        page = browser.get(f"/matches/{game.id}/").text
        curtains[game.match.turn].add(page)
        assert not re.search(r'"(children|sight|rows)"', page)
        game.act(action)
    assert len(curtains) > 10 and {len(pages) for pages in curtains.values()} == {1}


def test_reach_plans_and_aids_are_the_same_wherever_the_unseen_enemies_stand_and_whatever_they_were_told(clock, game):
    blue, compared = Visitor(game.seat("blue")), set()
    for action in fog.ACTIONS:
        game.act(action)
        state, view = game.match.load_state(), game.view("blue")
        hidden = [child for child in state.teams["red"] if child.at in fog.hidden_hexes()]
        if not hidden or state.to_move != "blue":
            continue
        guesses = fog.answers_to(blue, GUESSES)
        assert not fog.secrets_in(guess.content for guess in guesses) & {"the seed", "notes"}
        with transaction.atomic():
            game.match.actions.update(red_events=[], data={})
            posts = {child.id: state.field.posts["red"][int(child.id[-1]) - 1] for child in hidden}
            moved = game.place(**posts).view("blue")
            if {**moved, "reach": view["reach"]} == view:
                assert moved == view
                assert fog.answers_to(blue, GUESSES) == guesses
                compared |= {guess.route for guess in guesses if guess.status == 200}
                compared |= {"danger" for guess in guesses if b'"unseen"' in guess.content}
            transaction.set_rollback(True)
    assert compared == {*GUESSES, "danger"}


def test_no_frame_holds_a_secret(start_server):
    server = start_server(STF_RATE_LIMITS="off")
    heard = fog.frames_to_blue(server, fog.start_match(), socket_application)
    assert secrets_in_frames(heard) == set()
    assert {frame["type"] for frame in frames_in(heard)} == fog.frame_types(socket_application)
    # One frame on connecting, and one for each action that blue perceived: none betrays an unseen move.
    news = [frame for frame in heard[fog.BOARD] if frame["type"] not in ("aside", "pong")]
    assert len(news) == sum(bool(change.events["blue"]) for _, change in fog.STEPS[:-1]) < len(fog.STEPS) - 1
    *changes, of_the_chat, _ = heard[fog.WITH_CHANGES]
    assert [frame["view"]["version"] for frame in changes] == [frame["version"] for frame in news]
    assert of_the_chat["events"] == []


def test_no_mail_push_or_webhook_holds_a_secret(clock, game, settings, listener):
    mailbox = fog.EveryChannel(game.seat("blue").player, clock, settings, listener)
    last_handover = max(n for n, (_, change) in enumerate(fog.STEPS[:-1]) if change.state.to_move == "blue")
    for number, action in enumerate(fog.ACTIONS, 1):
        game.act(action)
        mailbox.wait()
        if number == last_handover:
            fog.cause_other_notices(game, mailbox)
    parts = list(mailbox.parts())
    assert mailbox.kinds_never_met() | mailbox.deliveries_never_met() == set(), "See `cause_other_notices`."
    assert sum(part.startswith(b"\x89PNG") for part in parts) >= 5
    assert fog.secrets_in(parts) == set()


def answers_changed_by_unseen_moves(clock, game, record, monkeypatch):
    """Yields, for each unseen move, the routes whose answer to the opponent it changed."""
    visitors = {side: Visitor(game.seat(side)) for side in ("red", "blue")}
    changing = fog.routes_that_read_matches(fog.answers_to(visitors["blue"]))

    def everything(side):
        # Tokens and new ids are drawn alike both times, so that no part of an answer needs to be left out.
        with monkeypatch.context() as patch:
            chance = random.Random(1)
            patch.setattr(secrets, "choice", chance.choice)
            patch.setattr(secrets, "token_bytes", chance.randbytes)
            patch.setattr(secrets, "randbits", chance.getrandbits)
            patch.setattr(secrets, "randbelow", chance.randrange)
            return fog.answers_to(visitors[side], changing)

    for action, (_, change) in zip(record["actions"], list(replay_record(record))[1:], strict=True):
        watcher = game.match.mover.opponent.side
        clock.run(minutes=7)
        before = None if change.events[watcher] else everything(watcher)
        game.act(action)
        if before:
            yield {old.route for old, new in zip(before, everything(watcher), strict=True) if old != new}


@pytest.fixture
def unseen_moves(clock, ada, ben, settings, monkeypatch):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    record = load_record("flag-returns-under-a-raider")
    return answers_changed_by_unseen_moves(clock, Game.start(ada, ben, record=record), record, monkeypatch)


def test_an_unseen_move_changes_not_one_byte_of_any_answer_to_the_opponent(unseen_moves):
    assert list(unseen_moves) == [set()] * 8


class TestTheScanItself:
    def test_a_leak_in_a_new_route_is_found(self, game, add_route):
        add_route("gossip/<match_id>/", leaks.gossip_page)
        game.follow(fog.ACTIONS)
        assert fog.secrets_in(bytes_of(fog.answers_to(Visitor(game.seat("blue"))))) >= fog.hidden_hexes()

    def test_a_new_route_that_changes_with_an_unseen_move_is_found(self, unseen_moves, add_route):
        add_route("gossip/<match_id>/", leaks.gossip_page)
        assert next(unseen_moves) == {"/gossip/{match_id}/"}

    @pytest.mark.parametrize(
        ("pattern", "response", "complaint"),
        [
            ("gossip/<rumour>/", None, "cannot be filled in"),
            ("gossip/", HttpResponseNotFound(), "answers 404"),
            ("gossip/", HttpResponseNotAllowed(["PUT"]), "answers 405"),
        ],
    )
    def test_a_new_route_that_shows_nothing_fails(self, game, add_route, pattern, response, complaint):
        add_route(pattern, lambda request: response)
        with pytest.raises(AssertionError, match=complaint):
            fog.answers_to(Visitor(game.seat("blue")))

    def test_a_leak_in_a_new_frame_is_found_and_so_is_a_frame_never_met(self, start_server):
        server = start_server(STF_RATE_LIMITS="off", DJANGO_SETTINGS_MODULE="tests.security.leaky_settings")
        heard = fog.frames_to_blue(server, fog.start_match(), leaks.socket_application)
        assert secrets_in_frames(heard) >= fog.hidden_hexes()
        assert fog.frame_types(leaks.socket_application) - {frame["type"] for frame in frames_in(heard)} == {"whisper"}

    def test_a_new_kind_of_mail_is_missed_until_it_is_met_and_then_its_leak_is_found(
        self, clock, game, settings, monkeypatch
    ):
        def write(mails):
            mails[0].address = blue.email
            return letters.Letter(mails, EmailMessage("News", leaks.gossip(game.id), to=[blue.email]))

        blue = game.follow(fog.ACTIONS).seat("blue").player
        mailbox = fog.Mailbox(blue, clock, settings)
        monkeypatch.setitem(KINDS, "gossip", Kind("gossip.heard", None, "News"))
        mailbox.wait()
        assert "gossip" in mailbox.kinds_never_met() and not fog.secrets_in(mailbox.parts())
        monkeypatch.setattr(letters, "write", write)
        Mail.objects.create(kind="gossip", player=blue, due_at=timezone.now())
        mailbox.wait()
        assert "gossip" not in mailbox.kinds_never_met() and fog.secrets_in(mailbox.parts()) >= fog.hidden_hexes()
