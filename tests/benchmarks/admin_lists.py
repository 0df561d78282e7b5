"""The admin's pages with 100,000 matches stored, in a scratch database: python -m tests.benchmarks.admin_lists

TEST_DATABASE_URL chooses PostgreSQL, as it does for the tests.
"""

import os
import random
from datetime import timedelta
from time import perf_counter

import django

MATCHES, PLAYERS, LIVE, BATCH, TRIES = 100_000, 5_000, 5_000, 2_000, 7
PAGES = [
    "",
    "games/match/",
    "games/match/?p=200",
    "games/match/?status=playing",
    "games/match/?status=overdue",
    "games/match/?status=annulled",
    "games/match/?q=p1234",
    "games/match/?q=123",
    "games/match/?q=abcdef",
    "games/match/?ending=turn_limit",
    "games/mail/",
    "games/mail/?state=failing",
    "games/mail/?state=overdue",
    "games/mail/fog/",
    "accounts/user/?q=123",
    "balance/",
]


def fill():
    """Copies of one real match, each with its seats and a mail. The newest are live."""
    from django.utils import timezone

    from accounts.models import User
    from games.matches.starting import challenges as lobby
    from games.models import Mail, Match, Seat
    from tests.support.matches import make_challenge, make_player

    boss, rival = make_player(is_staff=True, is_superuser=True), make_player()
    model = lobby.accept(match_id=make_challenge(player=boss, opponent=rival.username).pk, player=rival)
    shared = {name: getattr(model, name) for name in ("size", "rules", "field", "state", "seed", "commitment")}
    players = User.objects.bulk_create(User(username=f"p{number}") for number in range(PLAYERS))
    now, chance = timezone.now(), random.Random(1)
    live = {"status": "playing", "to_move": "red", "deadline": now + timedelta(days=1)}
    won = {"winner": "red", "reason": "flag"}
    over = {"status": "finished", "turn": 20, "state": {**model.state, "outcome": won}, **won}
    for start in range(MATCHES, 0, -BATCH):
        matches = Match.objects.bulk_create(
            Match(**shared | (live if age <= LIVE else over), created_at=now - timedelta(minutes=age), started_at=now)
            for age in range(start, start - BATCH, -1)
        )
        seats = Seat.objects.bulk_create(
            Seat(match=match, side=side, player=player)
            for match in matches
            for side, player in zip(("red", "blue"), chance.sample(players, 2), strict=True)
        )
        Mail.objects.bulk_create(
            Mail(kind="turn", status="sent", match=seat.match, player=seat.player) for seat in seats[::2]
        )
    return boss


def add_up():
    from games.balance.real_matches import catch_up

    began = perf_counter()
    matches = sum(iter(catch_up, 0))
    print(f"{matches} finished matches were added to the Balance page's sums in {perf_counter() - began:.0f} s")


def measure(client, page):
    began = perf_counter()
    assert client.get(f"/admin/{page}").status_code == 200
    return perf_counter() - began


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext, setup_databases, teardown_databases

    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=set())
    try:
        client = Client(headers={"Host": "localhost"})
        client.force_login(fill())
        add_up()
        if connection.vendor == "postgresql":
            # Autovacuum would have done so on a site that grew to this size.
            connection.cursor().execute("ANALYZE")
        print(f"{connection.vendor}, load {os.getloadavg()[0]:.1f}: the best of {TRIES} requests")
        for page in PAGES:
            best = min(measure(client, page) for _ in range(TRIES))
            with CaptureQueriesContext(connection) as queries:
                measure(client, page)
            slowest = max(float(query["time"]) for query in queries)
            print(f"{best * 1000:6.0f} ms {len(queries):3} queries (slowest {slowest * 1000:4.0f} ms)  /admin/{page}")
    finally:
        teardown_databases(databases, verbosity=0)


if __name__ == "__main__":
    main()
