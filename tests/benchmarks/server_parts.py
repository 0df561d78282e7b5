"""What `tests.benchmarks.server` measures. The things that it compares take turns, so that noise falls on both."""

import asyncio
import itertools
import json
import random
import resource
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median, quantiles

import httpx
import psutil
from django.core.management import call_command
from django.db import connection
from django.test import Client, override_settings
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from accounts.tokens import issue_token
from games.engine import SIDES, EndTurn, Move, Rules, action_to_json, generate_field
from games.jobs import worker
from games.matches import reading
from games.models import Seat
from tests.benchmarks import classroom
from tests.benchmarks.backlog import Backlog
from tests.benchmarks.clients import Chair, Table, open_socket
from tests.benchmarks.crowd import Crowd
from tests.support.api import Api
from tests.support.matches import Game, make_player
from tests.support.random_play import hasty_action
from tests.support.servers import COMMAND, clean_environment, free_port
from tests.support.services import Process

TRANSPORTS = ("http", "socket")
IDLE_SOCKETS = 5000


class Web(Process):
    def __init__(self, arguments, folder, variables):
        self.port = free_port()
        super().__init__([*arguments, "--port", self.port], Path(folder) / f"{self.port}.log", env=variables)

    def is_ready(self):
        try:
            return httpx.get(f"http://127.0.0.1:{self.port}/healthz", timeout=10).status_code == 200
        except httpx.TransportError:
            return False

    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss


def report(what, figures, ratio):
    print(f"{what:<50} {figures:<44} {ratio:5.2f}×", flush=True)


def ms(delays):
    return 1000 * median(delays)


class Bench:
    def __init__(self, stack, folder, variables, floor_database):
        call_command("migrate", verbosity=0)
        ours = clean_environment(**variables)
        floor = clean_environment(**variables | {"DATABASE_URL": floor_database})
        floor_command = [sys.executable, "-m", "daphne", "-v", "0", "tests.benchmarks.floor:application"]
        self.start_ours = lambda: stack.enter_context(Web([*COMMAND, "web"], folder, ours))
        self.start_floor = lambda: stack.enter_context(Web(floor_command, folder, floor))
        self.ours, self.crowd, self.boards = self.start_ours(), None, itertools.count(1)
        self.start_all_in_one = lambda: stack.enter_context(Web([*COMMAND, "serve"], folder, ours))
        self.start_worker = lambda: stack.enter_context(
            Process([*COMMAND, "worker"], Path(folder) / "worker.log", env=ours)
        )
        self.worker = self.start_worker()

    def close(self):
        connection.close()
        connection.close_pool()

    def our_match(self, *servers):
        """A standard field, with two children face to face on a stretch of grass."""
        field = generate_field("standard", next(self.boards))
        q, r = next(
            at for at in field.hexes() if at[1] > 11 and all(field.terrain((at[0] + i, at[1])) == "." for i in range(4))
        )
        players = make_player(), make_player()
        game = Game.start(*players, field=field, rules=Rules(turn_limit=10_000)).place(red1=(q, r), blue1=(q + 2, r))
        paths = f"/ws/matches/{game.id}/", f"/api/v1/matches/{game.id}/actions"
        chairs = (
            Chair(
                server.port, *paths, issue_token(user=player, label="bench"), f"{side}1", ((q + x, r), (q + x + 1, r))
            )
            for server, player, side, x in zip(servers or [self.ours] * 2, players, SIDES, (0, 2), strict=True)
        )
        return game, Table(*chairs)

    def floor_table(self, *servers):
        board = next(self.boards) % 100 + 1
        return Table(
            *(
                Chair(server.port, f"/{board}/{side}", f"/{board}/{side}", "", f"{side}1", ((1, 2), (2, 2)))
                for server, side in zip(servers, SIDES, strict=True)
            )
        )

    def computer(self):
        alone = ms(
            [wait for _ in range(3) for wait in classroom.waits(["hard"], turns=12, thinking=(0.1, 0.6))["hard"]]
        )
        for pace, thinking in (("1 to 5 s", (1, 5)), ("no time", (0, 0))):
            waits = classroom.waits([*["hard"] * 15, "easy"], turns=12, thinking=thinking)
            figures = f"{ms(waits['hard']):.0f} ms, alone {alone:.0f} ms, Easy {ms(waits['easy']):.0f} ms"
            report(f"15 wait for Hard, thinking for {pace}", figures, ms(waits["hard"]) / alone)

    def hints(self):
        """One player asks for 28 hints at once, while two others play."""
        base, headers = (
            f"http://127.0.0.1:{self.ours.port}/api/v1",
            {"Authorization": f"Bearer {Api(make_player()).token}"},
        )

        async def measure(table):
            async with table, httpx.AsyncClient(base_url=base, headers=headers, timeout=120) as client:
                made = await client.post("/matches", json={"computer": "easy", "practice": True})
                route = f"/matches/{made.json()['id']}"
                view = (await client.post(f"{route}/accept", json={})).json()
                while view["to_move"] != view["you"]:
                    view = (await client.get(route)).json()
                usual, among = await table.play(20, "socket"), []
                asking = asyncio.gather(*(client.get(f"{route}/hint") for _ in range(28)))
                while not asking.done():
                    among += await table.play(2, "socket")
                assert {answer.status_code for answer in asking.result()} == {200}
                return 1000 * max(among), 1000 * max(usual)

        among, usual = asyncio.run(measure(self.our_match()[1]))
        report("The slowest move beside 28 hints", f"{among:.0f} ms, usual {usual:.0f} ms", among / usual)

    def moves(self):
        floor, other_floor, other_ours = self.start_floor(), self.start_floor(), self.start_ours()
        for transport in TRANSPORTS:
            for where, ours, theirs in (("one process", self.ours, floor), ("two processes", other_ours, other_floor)):
                tables = self.our_match(self.ours, ours)[1], self.floor_table(floor, theirs)
                our_ms, floor_ms = map(ms, asyncio.run(in_turn(tables, transport, rounds=25, turns=8)))
                figures = f"{our_ms:.1f} ms, floor {floor_ms:.1f} ms"
                report(f"Action to frame, {transport}, {where}", figures, our_ms / floor_ms)
        self._throughput(floor, "socket", "socket, a second process listening")
        for server in (other_floor, other_ours):
            server.kill()
        for transport in TRANSPORTS:
            self._throughput(floor, transport, transport)
        floor.kill()

    def _throughput(self, floor, transport, title):
        groups = {
            self.ours: [self.our_match()[1] for _ in range(20)],
            floor: [self.floor_table(floor, floor) for _ in range(20)],
        }
        (our_rate, our_cpu), (floor_rate, floor_cpu) = asyncio.run(rates(groups, transport))
        figures = f"{our_rate:.0f}/s, floor {floor_rate:.0f}/s (CPU {our_cpu:.1f}, {floor_cpu:.1f} ms)"
        report(f"At 20 matches, {title}", figures, our_rate / floor_rate)

    def visitors(self):
        """Eight logged-out clients ask for a dear page in a loop, in a process of their own."""
        finished, table = self.our_match()[0].pass_turns(198), self.our_match()[1]
        finished.resign("red")
        lesson = json.dumps({"actions": [{"type": "end_turn"}] * 60})
        dear = {
            "a long lesson": ["/tutorial/move/play/", lesson],
            "a dice page": [f"/matches/{finished.id}/dice/"],
            "a replay": [f"/matches/{finished.id}/replay/"],
        }

        async def actions_a_second(seconds):
            began, count = time.perf_counter(), 0
            while time.perf_counter() - began < seconds:
                count += len(await table.play(2, "socket"))
            return count / (time.perf_counter() - began)

        async def measure():
            async with table:
                for what, request in dear.items():
                    alone = await actions_a_second(5)
                    command = [sys.executable, "-m", "tests.benchmarks.visitors", str(self.ours.port), *request]
                    with subprocess.Popen(command, stdout=subprocess.PIPE) as visitors:
                        visitors.stdout.readline()
                        among = await actions_a_second(10)
                        visitors.kill()
                    report(
                        f"Actions while 8 visitors ask for {what}", f"{among:.0f}/s, alone {alone:.0f}/s", among / alone
                    )

        asyncio.run(measure())

    def length(self):
        async def measure():
            delays = defaultdict(list)
            for _ in range(6):
                (young, young_table), (old, old_table) = self.our_match(), self.our_match()
                async with young_table, old_table:
                    await old_table.play(188, "socket")
                    for _ in range(6):
                        delays["young"] += await young_table.play(1, "socket")
                        delays["old"] += await old_table.play(1, "socket")
            return ms(delays["young"]), ms(delays["old"]), queries_to_end_turn(young), queries_to_end_turn(old)

        early, late, *queries = asyncio.run(measure())
        figures = "{:.1f} ms, early {:.1f} ms ({}, {} queries)".format(late, early, *reversed(queries))
        report("Turns 189 to 194 against 1 to 6", figures, late / early)

    def aids(self):
        """Two copies of one simulated match on the large field, stopped in turn 20 and in turn 190."""
        field, seed = generate_field("large", 1), bytes(32)
        dice = {"seed": seed.hex(), "nonces": {"red": "aa", "blue": "bb"}}
        record = {"field": field.to_json(), "rules": Rules().to_json(), "dice": dice}
        players, chance, times = (make_player(), make_player()), random.Random(1), defaultdict(list)
        games = {turn: Game.start(*players, record=record) for turn in (20, 190)}
        for turn, game in games.items():
            chance.seed(1)
            while (match := game.match).turn < turn:
                action = hasty_action(view := reading.engine_view(match.mover), chance)
                # A thief dawdles, or the match would not last.
                is_home = isinstance(action, Move) and any(field.in_zone(view.you, at) for at in action.path)
                game.act(action_to_json(EndTurn() if is_home else action))
        with httpx.Client(base_url=f"http://127.0.0.1:{self.ours.port}/api/v1/matches/") as client:
            for player in players:
                headers = {"Authorization": f"Bearer {Api(player).token}"}
                for _, (turn, game), route in itertools.product(
                    range(30), games.items(), ("", "/whereabouts", "/aids")
                ):
                    began = time.perf_counter()
                    client.get(game.id + route, headers=headers).raise_for_status()
                    times[route, turn].append(time.perf_counter() - began)
        for route in ("/whereabouts", "/aids"):
            late, early, view = ms(times[route, 190]), ms(times[route, 20]), ms(times["", 190])
            report(f"{route} in turn 190 against turn 20", f"{late:.1f} ms, early {early:.1f} ms", late / early)
            report("  against a plain view", f"view {view:.1f} ms", late / view)
            report("  turn 20 against its view", "", early / ms(times["", 20]))

    def notices(self):
        """Rounds with 10,000 notices due take turns with rounds with none."""
        with Backlog() as backlog:

            async def measure(what, table):
                delays, sent = defaultdict(list), 0
                async with table:
                    for has_backlog in (False, *(True, False) * 4):
                        backlog.fill() if has_backlog else backlog.clear()
                        await asyncio.sleep(1.5)
                        began = time.perf_counter()
                        while time.perf_counter() - began < 3:
                            delays[has_backlog] += await table.play(1, "socket")
                            # People do not move back to back, and a move must find the server busy.
                            await asyncio.sleep(0.02)
                        sent += backlog.sent()
                busy, usual = ms(delays[True]), ms(delays[False])
                slowest = [1000 * quantiles(delays[has], n=10)[-1] for has in (True, False)]
                report(
                    f"10,000 notices due, {what}",
                    f"{busy:.1f} ms, usual {usual:.1f} ms ({sent / 18:.0f} sent/s)",
                    busy / usual,
                )
                report(
                    "  the slowest tenth of those moves",
                    "{:.1f} ms, usual {:.1f} ms".format(*slowest),
                    slowest[0] / slowest[1],
                )

            asyncio.run(measure("web and worker apart", self.our_match()[1]))
            self.worker.kill()
            both = self.start_all_in_one()
            asyncio.run(measure("all in one process", self.our_match(both, both)[1]))
            both.kill()
        self.worker = self.start_worker()

    def backlog(self):
        """A worker apart drains 10,000 notices, and meanwhile another player is challenged again and again."""
        with Backlog() as backlog:
            challenger, waits, worker = make_player(), [], psutil.Process(self.worker.process.pid)
            began, cpu = time.perf_counter(), sum(worker.cpu_times()[:2])
            backlog.fill()
            while not backlog.is_drained():
                time.sleep(2)
                waits.append(backlog.wait_of_a_fresh_webhook(challenger))
            seconds, cpu = time.perf_counter() - began, sum(worker.cpu_times()[:2]) - cpu
            print(f"{backlog.sent():,} calls for 10,000 notices took {seconds:.0f} s, and {cpu:.0f} s of the worker")
            print(f"A fresh webhook waited {median(waits):.2f} s at the median, and {max(waits):.2f} s at worst")

    # A fast machine asks for pages more often than one player may.
    @override_settings(RATE_LIMITS={})
    def lists(self):
        self.crowd = Crowd()
        times = []
        for size in (10_000, 100_000):
            self.crowd.grow_to(size)
            player, admin = Client(SERVER_NAME="localhost"), Client(SERVER_NAME="localhost")
            player.force_login(User.objects.named("crowd7"))
            admin.force_login(make_player(is_staff=True, is_superuser=True))
            polls = [job.step for job in worker.JOBS if job.pause_seconds <= 1]
            seldom = [job.step for job in worker.JOBS if job.pause_seconds >= 30]
            calls = {
                "My matches": page(player, "/matches/"),
                "The lobby": page(player, "/lobby/"),
                "The admin's list": page(admin, "/admin/games/match/"),
                "The worker's poll": lambda polls=polls: [poll() for poll in polls],
                "Its seldom jobs": lambda polls=seldom: [poll() for poll in polls],
            }
            samples = [[seconds_for(call) for call in calls.values()] for _ in range(60)]
            times.append(dict(zip(calls, map(ms, zip(*samples[10:], strict=True)), strict=True)))
        for what, large in times[1].items():
            small = times[0][what]
            report(
                f"{what}, 100,000 against 10,000 matches",
                f"{large:.1f} ms, {small:.1f} ms",
                large / small,
            )

    def sockets(self):
        hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard_limit, 20_000), hard_limit))
        if self.crowd is None:
            self.crowd = Crowd()
            self.crowd.grow_to(20_000)
        crowded = self.start_ours()
        seats = Seat.objects.filter(match__status="playing", player__username__startswith="crowd")[:IDLE_SOCKETS]
        chairs = [Chair(crowded.port, f"/ws/matches/{s.match_id}/", "", s.player.username, "", ()) for s in seats]
        assert len(chairs) == IDLE_SOCKETS

        async def measure():
            async with self.our_match(crowded, crowded)[1] as warm_up:
                await warm_up.play(20, "socket")
            before, idle = crowded.memory(), []
            for start in range(0, len(chairs), 50):
                idle += await asyncio.gather(*map(open_socket, chairs[start : start + 50]))
            assert {json.loads(await socket.recv())["type"] for socket in idle} == {"version"}
            tables = self.our_match(crowded, crowded)[1], self.our_match()[1]
            # Long enough to take in whole sweeps of the sockets, and a round of daphne's pings.
            among, alone = await in_turn(tables, "socket", rounds=150, turns=5)
            grown = crowded.memory() - before
            assert all(socket.state.name == "OPEN" for socket in idle)
            crowded.kill()
            return grown / len(idle) / 1024, among, alone

        each, among, alone = asyncio.run(measure())
        print(f"Memory for each of {IDLE_SOCKETS:,} idle sockets: {each:.1f} KB")
        slowest = 1000 * sorted(among)[len(among) * 99 // 100]
        figures = f"{ms(among):.1f} ms, alone {ms(alone):.1f} ms (99%: {slowest:.0f} ms)"
        report("Action to frame among them", figures, ms(among) / ms(alone))


async def in_turn(tables, transport, rounds, turns):
    """Each table's delays, but for a first round that warms up."""
    async with AsyncExitStack() as stack:
        for table in tables:
            await stack.enter_async_context(table)
        played = [[await table.play(turns, transport) for table in tables] for _ in range(rounds + 1)]
    return [list(itertools.chain(*delays)) for delays in zip(*played[1:], strict=True)]


async def rates(groups, transport):
    """For each server, with all its tables playing at once: actions a second, and its own CPU milliseconds for each.

    The rounds are short, because the machine's speed changes within seconds.
    """
    samples = defaultdict(list)
    async with AsyncExitStack() as stack:
        for table in itertools.chain(*groups.values()):
            await stack.enter_async_context(table)
        for _ in range(16):
            for server, tables in groups.items():
                began, cpu = time.perf_counter(), server.cpu_seconds()
                count = sum(map(len, await asyncio.gather(*(table.play(2, transport) for table in tables))))
                samples[server].append((count, time.perf_counter() - began, server.cpu_seconds() - cpu))
    totals = (map(sum, zip(*rounds[2:], strict=True)) for rounds in samples.values())
    return [(count / seconds, 1000 * cpu / count) for count, seconds, cpu in totals]


def queries_to_end_turn(game):
    match = game.match
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {Api(match.mover.player).token}"})
    body = {"version": match.version_of(match.to_move), "action": {"type": "end_turn"}}
    with CaptureQueriesContext(connection) as queries:
        assert client.post(f"/api/v1/matches/{game.id}/actions", body, "application/json").status_code == 200
    return len(queries)


def page(client, path):
    def fetch():
        assert (status := client.get(path).status_code) == 200, f"{path} answered {status}"

    return fetch


def seconds_for(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began
