"""Taking a turn back deletes a match, and most requests read one without locking it."""

from itertools import count

import pytest
from django.db import connection

from games.matches.beside_play import watching
from games.matches.starting import practice
from games.models import Match
from tests.support.api import Api
from tests.support.limits import forget_rate_limits
from tests.support.matches import Game, load_record, make_player
from tests.support.pages import browser_of
from tests.support.routes import bodies_for, fill, operations, player_routes

pytestmark = [pytest.mark.once, pytest.mark.django_db(transaction=True)]
RECORD = load_record("tag-and-come-back")
REPORT_OF_PROGRESS = "PUT", "/api/v1/matches/{id}/seen"


class Deletion:
    """Deletes the match before the nth query that is outside a transaction, once the request has loaded it."""

    def __init__(self, match, nth):
        self.match, self.left, self.is_loaded = match, nth, False

    def __call__(self, execute, sql, *rest):
        if self.is_loaded and self.left and not connection.in_atomic_block:
            self.left -= 1
            if not self.left:
                Match.objects.filter(pk=self.match.pk).delete()
        self.is_loaded = self.is_loaded or "games_match" in sql
        return execute(sql, *rest)


def requests_about_a_match():
    for route in player_routes():
        if "/matches/{" in route:
            for method in operations().get(route, ["GET"]):
                yield method, route, bodies_for("blue").get(route, [{}])[-1]


def test_no_request_fails_when_its_match_is_deleted_between_two_of_its_queries():
    player = make_player()
    over = Game.start(make_player(), player, record=RECORD).follow(RECORD["actions"]).match
    browser, statuses = browser_of(player), {}
    browser.raise_request_exception = False
    for method, route, body in requests_about_a_match():
        for nth in count(1):
            forget_rate_limits()
            deletion = Deletion(practice.try_from(source=over, player=player, turn=6, computer="easy"), nth)
            address = fill(route, {"id": deletion.match.pk, "match_id": deletion.match.pk, "turn": 6})
            with connection.execute_wrapper(deletion):
                answer = getattr(browser, method.lower())(address, body, content_type="application/json")
            if deletion.left:
                break
            statuses[method, route, nth] = answer.status_code
    assert [request for request, status in statuses.items() if status >= 500] == []
    assert 404 in [status for (method, route, _), status in statuses.items() if (method, route) == REPORT_OF_PROGRESS]


def test_a_fault_about_a_match_that_is_still_there_is_not_hidden(game, ada, monkeypatch):
    monkeypatch.setattr(watching, "seen_of", lambda seat: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Api(ada).get(f"/matches/{game.id}/seen")
