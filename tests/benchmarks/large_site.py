"""How long the largest writes hold up a move, and how the largest pages grow, on SQLite.

python -m tests.benchmarks.large_site [writes] [pages] [league] [backup]
"""

import os
import random
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing
from datetime import timedelta
from statistics import median
from unittest.mock import patch

import django

PARTS = ("writes", "pages", "league", "backup")


def held_up_by(what, work):
    """Does the work while a stand-in for a move keeps asking for the write lock."""
    from django.db import connection

    waits, is_done, file = [0], threading.Event(), connection.settings_dict["NAME"]

    def move():
        with closing(sqlite3.connect(file, timeout=60, isolation_level=None)) as database:
            while not is_done.wait(0.01):
                began = time.perf_counter()
                database.execute("BEGIN IMMEDIATE")
                waits.append(time.perf_counter() - began)
                database.execute("COMMIT")

    (mover := threading.Thread(target=move)).start()
    began = time.perf_counter()
    try:
        result = work()
    finally:
        is_done.set()
        mover.join()
    print(f"{what:<58} took {time.perf_counter() - began:5.1f} s, held a move {max(waits):.2f} s", flush=True)
    return result


def veteran(matches):
    """A player with so many finished matches of 40 turns, each with its notice. They are copies of one."""
    from django.db import connection, transaction

    from games.models import Action, DiceRoll, Match, Notice, Seat, Turn
    from tests.support.matches import Game, load_record, make_player

    player, record = make_player(), load_record("tag-and-come-back")
    game = Game.start(player, make_player(), record=record).follow(record["actions"])
    # As the worker leaves them.
    game.match.notices.exclude(kind="match_over").delete()
    game.match.notices.update(due_at=None)
    numbers = f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {matches - 1})"
    digits = " || ".join(f"char(97 + n / {10**place} % 10)" for place in range(5))
    new_id, own = f"'{game.id[:15]}' || {digits}", f"t.match_id = '{game.id}'"
    number = "(SELECT number FROM games_turn WHERE id = t.turn_id)"
    new_turn = f"(SELECT id FROM games_turn WHERE match_id = {new_id} AND number = {number})"
    copies = [(Match, "id", new_id, f"t.id = '{game.id}'")]
    copies += [(model, "match_id", new_id, own) for model in (Seat, Action, Turn, Notice)]
    copies += [(DiceRoll, "turn_id", new_turn, f"t.turn_id IN (SELECT id FROM games_turn t WHERE {own})")]
    with transaction.atomic():
        for model, link, value, which in copies:
            names = [one.column for one in model._meta.concrete_fields if one.column == link or not one.primary_key]
            values = ", ".join(value if name == link else f't."{name}"' for name in names)
            table, columns = model._meta.db_table, ", ".join(f'"{name}"' for name in names)
            rows = f"SELECT {values} FROM numbers CROSS JOIN {table} t WHERE {which}"
            connection.connection.execute(f"{numbers} INSERT INTO {table} ({columns}) {rows}")
    return player


def spread_out(player):
    """His matches end an hour apart, and he has played each opponent ten times."""
    from django.db import transaction
    from django.utils import timezone

    from accounts.models import User
    from games.models import Seat

    ids, now = list(player.seats.values_list("match", flat=True)), timezone.now()
    rivals = User.objects.bulk_create(User(username=f"r{player.pk}x{number}y") for number in range(len(ids) // 10))
    with transaction.atomic():
        for number, match in enumerate(ids):
            Seat.objects.filter(match=match).update(finished_at=now - timedelta(hours=number + 1))
            Seat.objects.filter(match=match, side="blue").update(player=rivals[number // 10])


def swiss(entrants, rounds_played, **plan):
    """A Swiss in which so many rounds have their results, all of one real match."""
    from accounts.models import User
    from games.models import Entry, Pairing, Tournament
    from tests.support.clubs import Event

    event, chance = Event([], rounds=20, size="standard", waits_for_maker=True, **plan), random.Random(1)
    players = User.objects.bulk_create(User(username=f"{event.id[:6]}{number}") for number in range(entrants))
    entries = Entry.objects.bulk_create(Entry(tournament_id=event.id, player=one, number=one.pk) for one in players)
    for number in range(1, rounds_played + 1):
        chance.shuffle(entries)
        Pairing.objects.bulk_create(
            Pairing(
                tournament_id=event.id,
                round=number,
                board=board,
                red=red,
                blue=blue,
                result=chance.choice(("red", "blue")),
            )
            for board, (red, blue) in enumerate(zip(entries[::2], entries[1::2], strict=True), 1)
        )
    Tournament.objects.filter(pk=event.id).update(status="running", round=rounds_played)
    return event


def writes():

    from games.contests.tournaments import entries, rounds
    from games.matches.timing import outages
    from games.models import Tournament
    from games.people import account
    from games.people.clubs import made_accounts
    from games.staff import sanctions
    from tests.support.clubs import Event, make_club
    from tests.support.matches import make_player

    def run_out(event):
        outages.beat("web")
        outages.beat("worker")
        Tournament.objects.filter(pk=event.id).update(round_ends_at=outages.up_until())
        event.advance()
        assert not event.games()

    outages.beat("worker")
    event = swiss(500, 18, clock_seconds=120, round_minutes=30)
    held_up_by("Starting round 19 of a Swiss of 500", event.start)
    held_up_by("Its time running out", lambda: run_out(event))
    event.start()
    held_up_by("Ending it in mid-round", lambda: rounds.end_early(tournament_id=event.id, player=event.maker))

    club, _ = make_club()
    leading = {"club_id": club.pk, "leader": club.leader}
    cards = held_up_by(
        "Making 199 accounts", lambda: made_accounts.make(**leading, nicknames=[f"Kid{n}" for n in range(199)])
    )
    ids, event = [card.player.pk for card in cards], Event([], club=club)
    held_up_by("Replacing their cards", lambda: made_accounts.replace_cards(**leading, player_ids=ids))
    held_up_by(
        "Entering them in a tournament",
        lambda: entries.choose_club_entrants(tournament_id=event.id, player=club.leader, entering=ids, leaving=[]),
    )
    event.start()
    held_up_by("Deleting that club in mid-round", lambda: made_accounts.delete_all(**leading, with_the_club=True))

    player, boss = veteran(10_000), make_player(is_staff=True, is_superuser=True)
    held_up_by("Suspending a player with 10,000 matches", lambda: sanctions.suspend(actor=boss, player=player))
    held_up_by("Deleting his account", lambda: account.delete_account(player=player))


def processor_ms(client, path, times, before=lambda: None):
    samples = []
    for _ in range(times):
        before()
        began = time.process_time()
        response = client.get(path)
        assert response.status_code == 200 and response.getvalue(), path
        samples.append(1000 * (time.process_time() - began))
    return median(samples)


def pages():
    from django.test import Client

    def client_of(player):
        (client := Client(SERVER_NAME="localhost")).force_login(player)
        return client

    def of_a_player(matches):
        client = client_of(player := veteran(matches))
        spread_out(player)
        return {
            "A first look, which adds all matches up": processor_ms(client, "/people/", 1),
            "People": processor_ms(client, "/people/", 7),
            "A search by opponent": processor_ms(client, f"/matches/?opponent=r{player.pk}x17y", 7),
            "A search that finds nothing": processor_ms(client, "/matches/?result=drawn&kind=league", 7),
            "A profile": processor_ms(client, f"/players/{player.username}/", 7),
            "My matches": processor_ms(client, "/matches/", 7),
            "The download, for each match": processor_ms(client, "/account/data/", 1) / matches,
        }

    def of_a_swiss(entrants):
        event = swiss(entrants, 19).start()
        games, path = iter(event.games()), event.now.get_absolute_url()
        client = client_of(event.now.entries.first().player)
        return {
            "Round 20, for its first viewer after a result": processor_ms(
                client, path, 7, lambda: next(games).resign("red")
            ),
            "Round 20, for each other viewer": processor_ms(client, path, 7),
        }

    for measure, usual, unit in ((of_a_player, 1000, "matches"), (of_a_swiss, 50, "entrants")):
        small, large = measure(usual), measure(10 * usual)
        for what in small:
            figures = f"{large[what]:6.1f} ms with {10 * usual:,} {unit}, {small[what]:6.1f} ms with {usual:,}"
            print(f"{what:<48} {figures}  {large[what] / small[what]:.1f}×", flush=True)


def league(size=5000):
    from django.test import Client
    from django.utils import timezone

    from accounts.models import User
    from games.contests.league import members, pairing, seasons
    from games.matches.timing import outages
    from games.models import Entry, Match, Season

    def advance():
        # No pulse beats here, so the site would take each wait for an outage.
        with patch.object(outages, "is_up", lambda: True):
            pairing.advance_leagues()

    made = members.start(club=None, terms=members.SITE_TERMS)
    players = User.objects.bulk_create(User(username=f"member{number}") for number in range(size))
    Entry.objects.bulk_create(Entry(tournament=made, player=one, number=one.pk, matches_wanted=2) for one in players)
    pairs = held_up_by(f"Choosing the pairs of {size:,} members who want two each", lambda: pairing.next_pairs(made))
    held_up_by(f"Choosing them and starting their {len(pairs):,} matches", advance)
    assert Match.objects.filter(tournament=made).count() == len(pairs) == size
    began = time.process_time()
    advance()
    print(f"A look by the worker that finds nothing to do: {1000 * (time.process_time() - began):.0f} ms")
    made.pairings.update(result="red", decided_at=timezone.now())
    (client := Client(SERVER_NAME="localhost")).force_login(players[-1])
    for path in ("/league/", "/api/v1/league"):
        print(f"{path}: {processor_ms(client, path, 5):.0f} ms")
    Season.objects.update(ends_at=timezone.now())
    time.sleep(seasons.SETTLED.total_seconds())
    held_up_by("Closing the season, and telling everyone", advance)
    assert Season.objects.count() == 2


def backup():
    """Real moves, since a backup takes no write lock but shares the disk and the interpreter with their commits."""
    from games.jobs.backups import folder, nightly
    from tests.support.matches import Game, make_player

    def moves_while(thread):
        times = []
        thread.start()
        while thread.is_alive():
            game = Game.start(make_player(), make_player())
            for _ in range(10):
                time.sleep(0.02)
                began = time.perf_counter()
                game.end_turn()
                times.append(1000 * (time.perf_counter() - began))
        return f"{len(times)} moves: median {median(times):.0f} ms, worst {max(times):.0f} ms"

    veteran(10_000)
    os.sync()
    print("With no backup,", moves_while(threading.Thread(target=time.sleep, args=[4])))
    began = time.perf_counter()
    during = moves_while(threading.Thread(target=nightly.Nightly().step))
    print(f"During a backup of {folder.newest().size / 2**20:.0f} MB in {time.perf_counter() - began:.0f} s,", during)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    from tests.support.databases import copy_migrated_database

    with tempfile.TemporaryDirectory() as folder:
        copy_migrated_database(f"{folder}/stealtheflag.sqlite3")
        own = {"STF_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": "", "STF_RATE_LIMITS": "off"}
        os.environ.update(own, DJANGO_SETTINGS_MODULE="tests.support.server_settings")
        django.setup()
        for part in sys.argv[1:] or PARTS:
            globals()[part]()
