"""Each route is limited by what it costs."""

import asyncio

import pytest
from django.test import Client

from accounts.models import User
from config.plumbing import slow_refusals
from games.models import Entry, Tournament
from tests.support.api import Api, error_of
from tests.support.clubs import Event
from tests.support.matches import PASSWORD
from tests.support.pages import browser_of

pytestmark = pytest.mark.once
LONG_LESSON = {"actions": [{"type": "end_turn"}] * 60}


def allowed(ask):
    return next(count for count in range(1000) if ask().status_code == 429)


@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("/matches/{}/replay/", 4),
        ("/matches/{}/dice/", 15),
        ("/matches/{}/record.json", 50),
        ("/api/v1/openapi.json", 5),
    ],
)
def test_a_visitor_gets_fewer_of_a_dearer_page(clock, game, path, most):
    game.resign("red")
    visitor, neighbour = Client(), Client(REMOTE_ADDR="127.0.0.2")
    assert allowed(lambda: visitor.get(path.format(game.id))) == most
    assert neighbour.get(path.format(game.id)).status_code == 200
    clock.run(seconds=5)
    assert visitor.get(path.format(game.id)).status_code == 200


@pytest.mark.parametrize(("body", "most"), [({"actions": []}, 150), (LONG_LESSON, 4)])
def test_a_lesson_costs_by_its_actions(clock, body, most):
    def play():
        return Client().post("/tutorial/move/play/", body, "application/json")

    assert allowed(play) == most
    assert (error_of(play()), play()["Retry-After"]) == ((429, "rate_limited"), "5")


def test_players_behind_one_address_have_a_share_each(clock, ada, ben):
    hers, his = browser_of(ada), browser_of(ben)
    allowed(lambda: hers.get("/account/"))
    assert "Catch your breath" in hers.get("/rules/", headers={"Accept": "text/html"}).text
    assert his.get("/rules/").status_code == Client().get("/rules/").status_code == 200


def test_the_apis_long_lists_are_limited_and_play_goes_on(clock, game, ada):
    api = Api(ada)
    assert allowed(lambda: api.get("/matches")) == 75
    assert error_of(api.get(f"/matches/{game.id}/chat")) == (429, "rate_limited")
    body = {"version": api.get(f"/matches/{game.id}").json()["version"], "action": {"type": "end_turn"}}
    assert api.post(f"/matches/{game.id}/actions", body).status_code == 200


@pytest.mark.parametrize(("status", "order"), [(200, [200, None, "done"]), (429, ["done", "pause", 429, None])])
def test_a_refusal_is_held_back_after_django_is_done_with_it(monkeypatch, status, order):
    happened = []

    async def note(what):
        happened.append(what.get("status") if isinstance(what, dict) else "pause")

    async def django(scope, receive, send):
        await send({"type": "http.response.start", "status": status})
        await send({"type": "http.response.body"})
        happened.append("done")

    monkeypatch.setattr(asyncio, "sleep", note)
    asyncio.run(slow_refusals.with_slow_refusals(django)({}, None, note))
    assert happened == order


@pytest.mark.parametrize("act", ["leave", "join", "end"])
def test_an_act_on_a_tournament_costs_by_the_size_of_its_answer(clock, ada, settings, act):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "pages": (20, 5)}
    event, api = Event([], maker=ada), Api(ada)
    small = allowed(lambda: api.post(f"/tournaments/{event.id}/{act}"))
    clock.run(seconds=5)
    crowd = User.objects.bulk_create(User(username=f"entrant{number}") for number in range(450))
    Entry.objects.bulk_create(Entry(tournament=event.now, player=one, number=one.pk + 1) for one in crowd)
    Tournament.objects.update(round=3)
    assert (small, allowed(lambda: api.post(f"/tournaments/{event.id}/{act}"))) == (10, 4)


def test_right_passwords_and_new_tokens_are_limited_too(clock, ada):
    browser = browser_of(ada)
    pages = [browser.post("/accounts/recovery-code/", {"password": PASSWORD}).text for _ in range(21)]
    assert ["too many tries" in page for page in pages] == [False] * 20 + [True]
    pages = [browser.post("/account/tokens/", {"label": "more"}).text for _ in range(21)]
    assert "20 tokens at most" in pages[-1] and ada.api_tokens.count() == 20
