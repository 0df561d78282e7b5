"""Writes a small site, with a match in every phase, that every later version must migrate and play on.

At a release: python -m tests.promises.freeze. It adds databases/VERSION.sqlite3.gz, and VERSION.json.gz with what the
players had been told. Neither is ever written again.
"""

import gzip
import itertools
import json
import os
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path

import time_machine

from tests.promises import beyond_matches, slow_play

DATABASES = Path(__file__).with_name("databases")
SECRET_KEY = "the key of a site that exists only in tests"
# Long past, so that it is always opened as after a long outage.
WRITTEN_AT = datetime(2025, 1, 6, 12, 0, 0, 123456, tzinfo=UTC)


def stage(traveller):
    """Returns each phase's match id."""
    from games.engine import Rules
    from games.matches import play
    from games.matches.beside_play import chat, draws, notes
    from games.matches.starting import challenges
    from games.matches.timing import vacation
    from games.models import Match
    from tests.support.clock import SiteClock
    from tests.support.matches import RECORDS, Game, load_record, make_challenge, make_player

    clock = SiteClock(traveller)
    ada, ben, zoe = make_player("ada", time_zone="Europe/Oslo"), make_player("ben"), make_player("Zoë")
    games = {}

    def start(phase, red=ada, **terms):
        games[phase] = Game.start(red, ben, **terms)
        return games[phase]

    def challenge(phase, **terms):
        games[phase] = Game(make_challenge(player=ada, size="small", **terms).pk)
        return games[phase].id

    start("ended by timeout", clock=120, rated=True).pass_turns(2)
    clock.run(seconds=121)
    records = (load_record(path.stem) for path in sorted(RECORDS.glob("*.json")))
    won = min((one for one in records if one["result"]["reason"] == "flag"), key=lambda one: len(one["actions"]))
    start("ended by flag", record=won, rated=True).follow(won["actions"])
    start("ended by resign").resign("red")
    start("ended by turn_limit", rules=Rules(turn_limit=2)).follow([{"type": "end_turn"}] * 2)
    play.call_off(match=start("ended by abort").match)
    start("ended by draw")
    for player in (ada, ben):
        draws.answer_draw(match_id=games["ended by draw"].id, player=player, answer="offer")
    challenges.decline(match_id=challenge("declined challenge", opponent="ben"), player=ben)

    challenge("open challenge", listed=True)
    challenge("named challenge", opponent="ben")
    caught = load_record("catch-and-retreat")
    kinds = [action["type"] for action in caught["actions"]]
    start("retreat pending", record=caught).follow(caught["actions"][: kinds.index("retreat")])
    ninja = load_record("ninja-master")
    kinds = [action["type"] for action in ninja["actions"]]
    mid_turn = start("mid-turn", record=ninja).follow(ninja["actions"][: kinds.index("move", kinds.index("bonus")) + 1])
    chat.say(match_id=mid_turn.id, player=ada, text="Найди меня 🌳")
    notes.write_notes(match_id=mid_turn.id, player=ben, text="Watch the fence.")
    draws.answer_draw(match_id=mid_turn.id, player=ben, answer="offer")
    start("live clock", clock=120)
    challenges.accept(match_id=challenge("computer to move", computer="normal", side="blue"), player=ada)
    start("frozen by vacation", red=zoe)
    vacation.start(player=zoe)
    clock.run(seconds=5)

    for phase, game in games.items():
        assert not phase.startswith("ended by") or phase == f"ended by {game.match.reason}", phase
    assert games["retreat pending"].match.load_state().retreat and games["mid-turn"].match.acted_at
    assert games["computer to move"].match.computer_due and games["frozen by vacation"].match.frozen_time > timedelta()
    assert Match.objects.count() == len(games)
    return {phase: game.id for phase, game in games.items()}


def describe(matches, the_rest):
    """Tokens, and the API's answer to each player for all that he can read of each match."""
    from accounts.models import User
    from games.models import Mail, Seat
    from games.notices.dispatch import dispatch_notices
    from games.notices.mail.subscriptions import unsubscribe_url
    from tests.support.api import Api
    from tests.support.matches import PASSWORD

    apis = {player.username: Api(player) for player in User.objects.all()}
    answers = {name: {} for name in apis}
    for seat in Seat.objects.filter(player__isnull=False):
        for tail in ("", "/events", "/chat", "/notes", "/record", "/whereabouts", "/aids", "/orders"):
            path = f"/matches/{seat.match_id}{tail}" + (f"?side={seat.side}" if seat.match.same_device else "")
            if (answer := apis[seat.player.username].get(path)).status_code == 200:
                answers[seat.player.username][path] = answer.json()
    paths = [*beyond_matches.OF_A_PLAYER, *(f"/tournaments/{id}" for id in the_rest["tournaments"].values())]
    for name, path in itertools.product(apis, paths):
        if (answer := apis[name].get(path)).status_code == 200:
            answers[name][path] = answer.json()
    review = f"/matches/{the_rest['reviewed']}/review"
    answers["ada"][review] = apis["ada"].get(review).json()
    while dispatch_notices():
        pass
    queued = Mail.objects.filter(status="queued").exclude(player__email="")
    due = queued.filter(kind="match_over") | queued.filter(kind="challenged", match__status="waiting")
    return {
        "secret_key": SECRET_KEY,
        "password": PASSWORD,
        "tokens": {name: api.token for name, api in apis.items()},
        "matches": matches,
        "the rest": the_rest,
        "answers": answers,
        "queued_mail": [[mail.player.email, mail.match_id] for mail in due],
        "unsubscribe_link": unsubscribe_url(User.objects.get(username="ben")),
    }


def main(folder, databases):
    import django
    from django.core.management import call_command
    from django.db import connection
    from django.test.utils import setup_test_environment

    target = databases / f"{version('stealtheflag')}.sqlite3.gz"
    if target.exists():
        sys.exit(f"{target} exists, and is never written again. Raise the version first.")
    for name in [name for name in os.environ if name.startswith("STF_") or name.endswith("_URL")]:
        del os.environ[name]
    os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", STF_DATA_DIR=folder, STF_SECRET_KEY=SECRET_KEY)
    django.setup()
    setup_test_environment()
    with time_machine.travel(WRITTEN_AT, tick=False) as traveller:
        call_command("migrate", verbosity=0)
        matches = stage(traveller)
        told = describe(matches, {**beyond_matches.stage(matches["ended by flag"]), "slow play": slow_play.stage()})
    connection.cursor().execute("VACUUM INTO %s", [f"{folder}/frozen.sqlite3"])
    target.write_bytes(gzip.compress(Path(folder, "frozen.sqlite3").read_bytes()))
    told_beside(target).write_bytes(gzip.compress(json.dumps(told).encode()))


def told_beside(database):
    return database.with_name(database.name.replace(".sqlite3.", ".json."))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch, Path(sys.argv[1]) if sys.argv[1:] else DATABASES)
