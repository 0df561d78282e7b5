"""The fog scan on a match with Workshop's bonuses, an owner's own, a longer sight and a handicap."""

import pytest
from django.db import transaction

from games.models import Match
from tests.security import fog
from tests.security.test_fog import bytes_of
from tests.support.matches import Game
from tests.support.pages import browser_of
from tests.support.routes import Visitor
from tests.support.workshop import ACTIONS, workshop_record

pytestmark = pytest.mark.once


def test_no_answer_or_mail_holds_a_hidden_hex_or_says_who_has_the_flag(clock, ada, ben, settings, monkeypatch):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    record = workshop_record()
    hidden = fog.hexes_hidden_in(record)
    monkeypatch.setattr(fog, "hidden_hexes", lambda: hidden)
    monkeypatch.setattr(fog, "SEED", bytes.fromhex(record["dice"]["seed"]))
    game, mailbox = Game.start(ada, ben, record=record), fog.Mailbox(ben, clock, settings)
    blue, browser = Visitor(game.seat("blue")), browser_of(ben)
    routes = [route for route in fog.routes_that_read_matches(fog.answers_to(blue)) if "/matches/{" in route]
    reading = [f"/api/v1/matches/{game.id}{end}" for end in ("", "/events", "/aids", "/whereabouts")]

    def read():
        answers = [browser.get(path) for path in reading]
        assert {answer.status_code for answer in answers} == {200}
        return [answer.content for answer in answers], browser.get(f"/rules/?match={game.id}").context["differences"]

    game.follow(ACTIONS[:5])
    mailbox.wait()
    assert fog.secrets_in(bytes_of(fog.answers_to(blue, routes))) == set()
    passed = read()
    with transaction.atomic():
        state = game.match.load_state()
        assert state.child("red2").carrying
        state.child("red1").carrying, state.child("red2").carrying = True, False
        Match.objects.filter(pk=game.id).update(state=state.to_json())
        game.match.actions.update(red_events=[], data={})
        assert read() == passed
        transaction.set_rollback(True)

    game.follow(ACTIONS[:-1])
    mailbox.wait()
    assert "turn" in mailbox.kinds
    assert fog.secrets_in([*bytes_of(fog.answers_to(blue, routes)), *mailbox.parts()]) == set()
    game.resign("blue")
    assert len(hidden) >= 8 and fog.secrets_in(bytes_of(fog.answers_to(blue, routes))) == {"the seed", *hidden}
