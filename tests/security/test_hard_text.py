"""No request costs much more than its size. Work is counted, not timed, and a new field is found by itself."""

import cProfile
import unicodedata
from dataclasses import dataclass

import pytest
from django.db import connection

from tests.admin.office import promote
from tests.security.hard_text import probes
from tests.support.matches import make_player
from tests.support.routes import Visitor

pytestmark = pytest.mark.once
# Over what the same request takes with a short text. A call is one of any function, in Python or C.
MORE_CALLS, MORE_QUERIES, MORE_STORED = 250_000, 15, 12_000
# Normalising takes the square of a run of marks, in one call.
LONGEST_NORMALISED = 6000
LARGEST_ANSWER = 600_000


@dataclass
class Work:
    calls: int = 0
    queries: int = 0
    stored: int = 0
    normalised: int = 0


@pytest.fixture
def work_of(monkeypatch):
    normalize, works = unicodedata.normalize, [Work()]

    def counted(form, text):
        works[-1].normalised = max(works[-1].normalised, len(text))
        return normalize(form, text[:LONGEST_NORMALISED])

    def note(execute, sql, values, *more):
        works[-1].queries += 1
        if sql.startswith(("INSERT", "UPDATE")):
            works[-1].stored += sum(len(str(value)) for value in values or ())
        return execute(sql, values, *more)

    def measure(probe, text):
        works.append(Work())
        with connection.execute_wrapper(note), cProfile.Profile(subcalls=False) as profile:
            response = probe.send(text)
        works[-1].calls = sum(entry.callcount for entry in profile.getstats())
        return response, works[-1]

    monkeypatch.setattr(unicodedata, "normalize", counted)
    return measure


def faults_of(probe, work_of):
    probe.client.raise_request_exception = False
    usual = work_of(probe, "ben")[1]
    for kind, text in probe.texts():
        response, work = work_of(probe, text)
        faults = {
            f"status {response.status_code}": response.status_code >= 500,
            f"{len(response.body)} bytes answered": len(response.body) > LARGEST_ANSWER,
            f"{work.calls} calls": work.calls > usual.calls + MORE_CALLS,
            f"{work.queries} queries": work.queries > usual.queries + MORE_QUERIES,
            f"{work.stored} stored": work.stored > usual.stored + MORE_STORED,
            f"{work.normalised} normalised": work.normalised > LONGEST_NORMALISED,
        }
        yield from (f"{probe.route} {probe.field} ({kind}): {fault}" for fault, is_so in faults.items() if is_so)


@pytest.mark.parametrize(
    ("who", "some_fields"),
    [
        ("visitor", {"/accounts/login/ login", "/matches/new/ nickname", "/card/ code", "/players/ ?q"}),
        ("player", {"/clubs/{club_id}/add/ first", "/clubs/{club_id}/add/ line0", "/api/v1/push keys.auth"}),
        ("admin", {"/admin/accounts/user/ ?q", "/admin/accounts/user/{object_id}/suspend/ reason"}),
    ],
)
def test_long_hard_text_in_any_field_takes_bounded_work(game, ada, ben, settings, work_of, who, some_fields):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    reader = {"visitor": None, "player": ada, "admin": promote(make_player())}[who]
    visitor = Visitor(game.seat("red"))
    found = list(
        probes(
            visitor,
            reader=reader,
            under=lambda route: route.startswith("/admin/") == (who == "admin"),
            admin_ids={"user": ben.pk, "match": game.id, "tournament": visitor.values["tournament_id"]},
        )
    )
    assert [fault for probe in found for fault in faults_of(probe, work_of)] == []
    assert some_fields <= {f"{probe.route} {probe.field}" for probe in found}
