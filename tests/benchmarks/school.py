"""A school plays a live Swiss on the default `serve`, with a 30-second clock and the rate limits on.

python -m tests.benchmarks.school [--children 100] [--rounds 2] [--turns 6 12]

Simulated children log in by card, open their boards from the tournament's page, tap, move, and sometimes ask for a
review, while the room's screen follows. It reports how much of each turn went in waiting for the server.
"""

import argparse
import asyncio
import os
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from statistics import mean, median, quantiles

import django
import psutil

from games.engine import Move, action_to_json
from games.engine.wire import view_from_json
from tests.benchmarks.simulated_pages import BoardPage, Browser, ReviewPage, TournamentPage
from tests.support.random_play import hasty_action
from tests.support.servers import Server

# In seconds. These children are quick: a turn takes them about eight.
TO_REACT, TO_THINK, BETWEEN_TAPS, TO_READ_THE_RESULT = (0.5, 3), (0.5, 2), (0.3, 0.9), (2, 6)
LOGINS_TAKE = 15
TAPS_A_MOVE, ASK_FOR_A_REVIEW = 2, 0.1


class Child:
    def __init__(self, url, number, last_turns):
        self.browser, self.chance, self.last_turns = Browser(url), random.Random(number), last_turns
        # By match and turn: when the board had the turn, less the child's own dawdling, and his waits in it.
        self.ready_at, self.waited = {}, defaultdict(float)

    async def pause(self, span):
        await asyncio.sleep(seconds := self.chance.uniform(*span))
        return seconds

    async def arrive(self, code):
        await self.pause((0, LOGINS_TAKE))
        await self.browser.log_in_by_card(code)

    async def play(self, tournament_path, rounds):
        for _ in range(rounds):
            async with TournamentPage(self.browser, tournament_path) as page:
                await page.has_live_match.wait()
                match_id, dawdled = page.live[0], await self.pause(TO_REACT)
            async with BoardPage(self.browser, match_id) as board:
                board.got_turn_at[board.view["turn"]] -= dawdled
                await self.play_match(board)
                await self.pause(TO_READ_THE_RESULT)
            if self.chance.random() < ASK_FOR_A_REVIEW:
                async with ReviewPage(self.browser, f"/matches/{match_id}/review/") as review:
                    # A child gives up on a review that would cost him his next match.
                    with_patience = asyncio.wait_for(review.wait_until_made(), TO_READ_THE_RESULT[1])
                    await asyncio.gather(with_patience, return_exceptions=True)

    async def play_match(self, board):
        last_turn = random.Random(board.here).randint(*self.last_turns)
        while not (view := board.view)["result"]:
            if view["to_move"] != view["you"]:
                board.changed.clear()
                await board.changed.wait()
                continue
            turn = board.here, view["turn"]
            self.ready_at.setdefault(turn, board.got_turn_at[view["turn"]])
            await board.watch_playback()
            await self.pause(TO_THINK)
            await self.take_action(board, turn, gives_up=view["turn"] >= last_turn)

    async def take_action(self, board, turn, *, gives_up):
        async def timed(asking):
            began = time.perf_counter()
            answer = await asking
            self.waited[turn] += time.perf_counter() - began
            if answer["type"] == "error":
                self.browser.faults.append(answer["code"])

        action = hasty_action(view_from_json(board.view), self.chance)
        for _ in range(TAPS_A_MOVE if isinstance(action, Move) else 0):
            await timed(board.tap(action.child, self.chance.choice(action.path)))
            await self.pause(BETWEEN_TAPS)
        await timed(board.act({"type": "resign"} if gives_up else action_to_json(action)))


def set_up(count, rounds):
    """Returns the tournament, its leader's login and the children's codes."""
    from tests.support.clubs import Event, make_club
    from tests.support.sockets import log_in

    club, cards = make_club(*(f"Child{number}" for number in range(count)))
    event = Event([card.player for card in cards], club=club, size="standard", clock_seconds=30, rounds=rounds)
    return event.now, log_in(club.leader), [card.code for card in cards]


async def hold_event(server, tournament, leaders_login, codes, last_turns):
    """Returns the children, the leader's browser, and the share of a core that the server took in each second."""
    children, path = [Child(server.url, n, last_turns) for n in range(len(codes))], tournament.get_absolute_url()
    await asyncio.gather(*map(Child.arrive, children, codes))
    leader, process, load = Browser(server.url), psutil.Process(server.process.pid), []
    leader.session.cookie_jar.update_cookies({"sessionid": leaders_login})

    async def note_load():
        load.append(process.cpu_percent() / 100)

    async with TournamentPage(leader, f"{path}room/") as room, TournamentPage(leader, path):
        playing = asyncio.gather(*(child.play(path, tournament.rounds) for child in children))
        await asyncio.sleep(LOGINS_TAKE)
        process.cpu_percent()
        room.spawn(room.every(1, note_load))
        await leader.request("POST", f"{path}start/", data={"round": 1, "csrfmiddlewaretoken": leader.csrf_token})
        await asyncio.wait_for(playing, tournament.rounds * 30 * (last_turns[1] + 2))
    for browser in (leader, *(child.browser for child in children)):
        await browser.session.close()
    return children, leader, load


def report(children, leader, load):
    from games.models import Action, Review, Turn

    began = {
        (match, number): at.timestamp()
        for match, number, at in Turn.objects.values_list("match", "number", "started_at")
    }
    lost = {
        turn: max(ready_at - began[turn], 0) + child.waited[turn]
        for child in children
        for turn, ready_at in child.ready_at.items()
    }
    first, all_lost = [seconds for (_, number), seconds in lost.items() if number == 1], list(lost.values())
    actions = Action.objects.filter(actor=Action.Actor.PLAYER).count()
    print(f"{len(children)} children, {len(lost)} turns, {actions} actions, {Review.objects.count()} reviews")
    nearly_all = quantiles(all_lost, n=100, method="inclusive")[-1]
    print(f"Lost of a turn: median {median(all_lost):.2f} s, 99% {nearly_all:.2f} s, worst {max(all_lost):.2f} s")
    print(f"Of a round's first turn, with opening the board: median {median(first):.2f} s, worst {max(first):.2f} s")
    print(f"Turns ended by the clock: {Action.objects.filter(actor=Action.Actor.CLOCK).count()}")
    print(f"The server took {mean(load):.0%} of a core, and over {quantiles(load, n=10)[-1]:.0%} in its busiest tenth")
    sent = Counter(kind.split()[0] for child in children for kind, path in child.browser.sent if "/static/" not in path)
    requests = sent.total() - sent["FRAME"] - sent["SOCKET"]
    print(f"HTTP requests for each action, with logins, boards and lists: {requests / actions:.1f}")
    faults = Counter(fault for browser in (leader, *(child.browser for child in children)) for fault in browser.faults)
    print(
        f"Refusals and errors: {faults.total()}", *(f"\n  {count} × {fault}" for fault, count in faults.most_common(5))
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--children", type=int, default=100, help="an even number; a club holds 199 beside its leader")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--turns", type=int, nargs=2, default=(6, 12), help="a match is resigned between these turns")
    options = parser.parse_args()
    if options.children % 2:
        sys.exit("--children must be even, because a simulated child waits for a match in every round.")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            os.environ.update(server.environment, DJANGO_SETTINGS_MODULE="config.settings")
            django.setup()
            print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, server {server.process.pid}", flush=True)
            report(*asyncio.run(hold_event(server, *set_up(options.children, options.rounds), options.turns)))
        finally:
            server.stop()
        print("The server logged errors:\n" + server.output if "Traceback" in server.output else "")


if __name__ == "__main__":
    main()
