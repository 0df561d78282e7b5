"""What the default `serve` spends on an action between two real boards, and while nobody is on it.

python -m tests.benchmarks.running_costs [actions] [idle] [--against CHECKOUT]
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
from playwright.sync_api import sync_playwright

from games.engine import SIDES, other
from games.engine.reach import reach
from games.engine.wire import view_from_json
from tests.benchmarks.board import HERE, PASSWORD, call, log_in
from tests.browser.board_page import STILL, BoardPage
from tests.browser.conftest import QUIET
from tests.support.servers import Server, wait_for

PARTS = ("actions", "idle")
ROUNDS, TURNS_A_ROUND, QUIET_SECONDS = 5, 4, 30
# Long enough for all that an action makes the pages ask for.
AFTER_AN_ACTION_MS = 1200
# Written out, so that another checkout can use them too. Each statement adds a byte to a file.
COUNTING_SETTINGS = """
import os
from django.db.backends.signals import connection_created
from config.settings import *

tally = os.open(os.environ["TALLY"], os.O_WRONLY | os.O_APPEND | os.O_CREAT)
connection_created.connect(
    lambda connection, **_: connection.connection.set_trace_callback(lambda _: os.write(tally, b".")), weak=False
)
"""


class Site:
    def __init__(self, stack, checkout, folder):
        self.tally, self.clients = folder / "statements", {}
        counting = {"DJANGO_SETTINGS_MODULE": "counting", "PYTHONPATH": folder, "TALLY": self.tally}
        self.server = Server(folder, counting, command=[sys.executable, str(checkout / "manage.py")])
        (folder / "counting.py").write_text(COUNTING_SETTINGS)
        stack.callback(self.server.stop)
        self.process = psutil.Process(self.server.start().process.pid)
        for name in ("ada", "ben"):
            token = self.server.run("createplayer", name, "--password", PASSWORD).stdout.split()[-1]
            headers = {"Authorization": f"Bearer {token}"}
            self.clients[name] = httpx.Client(base_url=f"{self.server.url}/api/v1", headers=headers, timeout=60)

    def spent(self):
        return Counter(
            seconds=time.perf_counter(), cpu=sum(self.process.cpu_times()[:2]), statements=self.tally.stat().st_size
        )

    def open_boards(self, browser):
        self.match = call(self.clients["ada"], "/matches", {"opponent": "ben", "clock": 120})["id"]
        bens_side = call(self.clients["ben"], f"/matches/{self.match}/accept", {})["you"]
        self.names, self.boards, self.requests = {bens_side: "ben", other(bens_side): "ada"}, {}, []
        for side, name in self.names.items():
            context = browser.new_context(**STILL)
            context.add_cookies(log_in(browser, self.server.url, name))
            (page := context.new_page()).goto(f"{self.server.url}/matches/{self.match}/")
            # The tab's icon changes with each turn, and comes from the browser's cache.
            page.on("request", lambda request: "/static/" in request.url or self.requests.append(request))
            self.boards[side] = BoardPage(page).settled().connected()

    def play_turn(self, side):
        """A step and the end of the turn. Returns what the server spent on them."""
        view = view_from_json(call(self.clients[self.names[side]], f"/matches/{self.match}"))
        child, board = view.team[0].id, self.boards[side].settled()
        step = min((ways := reach(view, child)), key=lambda at: ways[at].cost)
        before, requests = self.spent(), len(self.requests)
        for act in (lambda: board.move(child, step), board.end_turn):
            act()
            board.page.wait_for_timeout(AFTER_AN_ACTION_MS)
        return self.spent() - before + Counter(actions=2, requests=len(self.requests) - requests)

    def play_the_computer(self):
        client = self.clients["ada"]
        for level in ("hard", "expert", "hard", "expert"):
            route = "/matches/" + call(client, "/matches", {"computer": level})["id"]
            call(client, f"{route}/accept", {})
            for _ in range(4):
                view = wait_for(lambda: (one := call(client, route))["to_move"] == one["you"] and one, "the turn")  # noqa: B023
                call(client, f"{route}/actions", {"version": view["version"], "action": {"type": "end_turn"}})
            call(client, f"{route}/actions", {"version": 0, "action": {"type": "resign"}})


def spent_at_rest(sites):
    before = {name: site.spent() for name, site in sites.items()}
    time.sleep(QUIET_SECONDS)
    return {name: site.spent() - before[name] for name, site in sites.items()}


def actions(sites):
    """The checkouts take turns. What a site spends in the same time with both boards at rest is taken off."""
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        for site in sites.values():
            site.open_boards(browser)
            for side in SIDES:
                site.play_turn(side)
        at_rest, totals = spent_at_rest(sites), {name: Counter() for name in sites}
        for _ in range(ROUNDS):
            for name, site in sites.items():
                for turn in range(TURNS_A_ROUND):
                    totals[name] += site.play_turn(SIDES[turn % 2])
    each = {}
    for name, total in totals.items():
        resting = at_rest[name]["cpu"] / at_rest[name]["seconds"] * total["seconds"]
        each[name] = 1000 * (total["cpu"] - resting) / total["actions"]
        figures = f"{each[name]:.1f} ms of the server, {total['requests'] / total['actions']:.1f} HTTP requests"
        print(f"An action, {name}: {figures}; this checkout takes {each[HERE] / each[name]:.2f} times that", flush=True)


def idle(sites):
    for site in sites.values():
        site.play_the_computer()
    time.sleep(2 * QUIET_SECONDS)
    for name, spent in spent_at_rest(sites).items():
        processes = [sites[name].process, *sites[name].process.children(recursive=True)]
        megabytes = sum(one.memory_info().rss for one in processes) / 1e6
        print(
            f"Idle after four computer matches, {name}: {spent['cpu'] / spent['seconds']:.1%} of a core,",
            f"{spent['statements'] / spent['seconds']:.0f} statements a second,",
            f"{megabytes:.0f} MB, processes: {len(processes)}",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=" or ".join(PARTS))
    parser.add_argument("--against", nargs="+", type=Path, default=[], metavar="CHECKOUT")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        sys.exit(f"Unknown: {', '.join(unknown)}. The parts are {', '.join(PARTS)}.")
    checkouts = {HERE: Path(__file__).parents[2]} | {str(path): path.resolve() for path in options.against}
    for part in options.parts or PARTS:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            globals()[part]({name: Site(stack, at, folder / str(n)) for n, (name, at) in enumerate(checkouts.items())})


if __name__ == "__main__":
    main()
