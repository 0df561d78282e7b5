"""How fast the match page is, on the large field with the CPU slowed 4×: `python -m tests.benchmarks.board`.

With `--against CHECKOUT ...` it loads the same match from other checkouts too, in turn, and gives the ratios.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from games.engine import other
from games.engine.hexes import distance
from games.engine.reach import path_to, reach
from games.engine.wire import view_from_json
from tests.browser.board_page import BoardPage
from tests.browser.conftest import QUIET
from tests.support.servers import Server

SLOWDOWN, PASSWORD = 4, "a long walk in the woods"
HERE = "this checkout"
SCREENS = {
    "desktop 1280×800": {"viewport": {"width": 1280, "height": 800}},
    "phone 360×740 at 2×": {"viewport": {"width": 360, "height": 740}, "device_scale_factor": 2},
}
# Usable: the table takes input, the pictures have arrived, and a frame with both has been drawn.
WATCH = """
window.usable = new Promise((resolve) => {
  const check = () => {
    const pictures = document.querySelector(".plants path") && document.querySelector(".piece use").getBBox().width;
    if (!pictures || !document.querySelector("[data-busy]")) requestAnimationFrame(check);
    else requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  };
  check();
});
window.timeFrames = () => {
  const times = [];
  let request = requestAnimationFrame(function tick(time) {
    times.push(time);
    request = requestAnimationFrame(tick);
  });
  window.frameTimes = () => (cancelAnimationFrame(request), times.slice(1).map((time, i) => time - times[i]));
};
"""
WEIGHT = """() => [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")]
  .reduce((sum, entry) => sum + entry.encodedBodySize, 0)"""


def call(client, route, body=None):
    response = client.get(route) if body is None else client.post(route, json=body)
    return response.raise_for_status().json()


def play_until_they_meet(clients):
    """Both sides advance until one has watched an enemy run. Returns the match, and the name of the one who watched."""
    match = call(clients["ada"], "/matches", {"opponent": "ben", "size": "large"})["id"]
    route = f"/matches/{match}"
    bens_side = call(clients["ben"], f"{route}/accept", {})["you"]
    names = {bens_side: "ben", other(bens_side): "ada"}
    for turn in range(1, 100):
        name = names["red" if turn % 2 else "blue"]
        client = clients[name]
        data, events = call(client, route), call(client, f"{route}/events")["items"]
        if sum(event["type"] == "seen" and event["turn"] == turn - 1 for event in events) >= 6:
            return match, name
        view = view_from_json(data)
        child = view.team[turn // 2 % 3].id
        ways, taken = reach(view, child), {enemy.at for enemy in view.enemies}
        open_ground = [at for at in ways if at not in taken and view.field.terrain(at) == "."]
        if open_ground:
            goal = min(open_ground, key=lambda at: distance(at, view.field.homes[other(view.you)]))
            move = {"type": "move", "child": child, "path": path_to(ways, goal), "halt": False}
            data = call(client, f"{route}/actions", {"version": data["version"], "action": move})
        if data["retreat"]:
            retreat = {"type": "retreat", "to": data["retreat"]["options"][0]}
            data = call(client, f"{route}/actions", {"version": data["version"], "action": retreat})
        call(client, f"{route}/actions", {"version": data["version"], "action": {"type": "end_turn"}})
    raise SystemExit("The sides never met. Run it again for another field.")


def log_in(browser, url, name):
    page = browser.new_page()
    page.goto(f"{url}/accounts/login/")
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    cookies = page.context.cookies()
    page.close()
    return cookies


def blank_page(browser, cookies, screen, slowdown):
    """A page with an empty cache."""
    context = browser.new_context(**screen)
    context.add_cookies(cookies)
    page = context.new_page()
    page.add_init_script(WATCH)
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


def load(page, url):
    """Returns the ms until the board is usable."""
    page.goto(url, wait_until="commit", timeout=120_000)
    return page.evaluate("usable")


def time_to_usable(browser, url, cookies, screen):
    page = blank_page(browser, cookies, screen, SLOWDOWN)
    with page.context:
        return load(page, url)


def processor_time(browser, url, cookies, screen):
    """The ms that all of Chromium's processes spend on one load. It is not slowed, since slowing keeps a core busy."""
    session = browser.new_browser_cdp_session()

    def spent():
        return {one["id"]: one["cpuTime"] for one in session.send("SystemInfo.getProcessInfo")["processInfo"]}

    page = blank_page(browser, cookies, screen, 1)
    with page.context:
        before = spent()
        load(page, url)
        return 1000 * sum(seconds - before.get(process, 0) for process, seconds in spent().items())


def pan(board):
    box, mouse = board.board.bounding_box(), board.page.mouse
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.move(x, y)
    mouse.down()
    for dx, dy in [(150, 150), (-150, 150), (-150, -150), (150, -150)] * 2:
        mouse.move(x + dx, y + dy, steps=30)
    mouse.up()


def watch_again(board):
    for _ in range(3):
        board.page.evaluate("""() => new Promise((resolve) => {
          const table = document.querySelector('[data-part="table"]');
          table.querySelector('[data-part="again"]').click();
          new MutationObserver(() => table.dataset.busy || resolve()).observe(table, {attributes: true});
        })""")


def report_frames(name, board, act):
    board.page.evaluate("timeFrames()")
    act(board)
    frames = board.page.evaluate("frameTimes()")
    smooth = sum(frame < 20 for frame in frames) / len(frames)
    print(f"  {name}: {smooth:.1%} of {len(frames)} frames under 20 ms, longest {max(frames):.0f} ms")


def report_loads(title, measure, urls, rounds):
    """Each round loads from every checkout, in an order that rotates, so that a busy spell slows them all alike."""
    names, times = list(urls), {name: [] for name in urls}
    for number in range(rounds):
        for name in names[number % len(names) :] + names[: number % len(names)]:
            times[name].append(measure(urls[name]))
    print(f"  {title}, median of {rounds}: {statistics.median(times[HERE]):.0f} ms")
    for name in names[1:]:
        low, middle, high = statistics.quantiles(
            ours / theirs for ours, theirs in zip(times[HERE], times[name], strict=True)
        )
        ratio = f"this checkout takes {middle:.2f} times that (quartiles {low:.2f} to {high:.2f})"
        print(f"    {name}: {statistics.median(times[name]):.0f} ms; {ratio}")


def report_screen(browser, urls, cookies, screen, options):
    loads = (("time to a usable board", time_to_usable), ("processor time, not slowed", processor_time))
    for title, measure in () if options.frames_only else loads:
        report_loads(title, partial(measure, browser, cookies=cookies, screen=screen), urls, options.rounds)
    for name, url in () if options.loads_only else urls.items():
        page = blank_page(browser, cookies, screen, SLOWDOWN)
        with page.context:
            load(page, url)
            board = BoardPage(page).settled().connected()
            print(f"  {name}, weight: {page.evaluate(WEIGHT) / 1000:.0f} KB as sent")
            # The page's late requests are no part of either.
            page.wait_for_timeout(3000)
            report_frames("  panning", board, pan)
            report_frames("  playback", board, watch_again)


def serve(stack, checkout, folder):
    server = Server(folder, command=[sys.executable, str(checkout / "manage.py")])
    stack.callback(server.stop)
    return server.start()


def prepare_match(server, browser):
    """Returns the path of the match's page, and the cookies of the player who is to open it."""
    clients = {}
    for name in ("ada", "ben"):
        made = server.run("createplayer", name, "--email", f"{name}@example.org", "--password", PASSWORD)
        headers = {"Authorization": f"Bearer {made.stdout.split()[-1]}"}
        clients[name] = httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=60)
    match, name = play_until_they_meet(clients)
    return f"/matches/{match}/", log_in(browser, server.url, name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", nargs="+", type=Path, default=[], metavar="CHECKOUT", help="the oldest comes last")
    parser.add_argument("--rounds", type=int, default=11, help="how often each checkout is loaded; at least 2")
    parser.add_argument("--loads-only", action="store_true", help="leave out the weight and the frame times")
    parser.add_argument("--frames-only", action="store_true", help="leave out the load times")
    options = parser.parse_args()
    checkouts = {HERE: Path(__file__).parents[2]} | {str(path): path.resolve() for path in options.against}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=path, args=QUIET)
        # The oldest checkout plays the match, since the newer ones can migrate a copy of its database.
        maker = serve(stack, list(checkouts.values())[-1], folder / "made")
        page, cookies = prepare_match(maker, browser)
        maker.stop()
        urls = {
            name: serve(stack, checkout, shutil.copytree(maker.folder, folder / str(number))).url + page
            for number, (name, checkout) in enumerate(checkouts.items())
        }
        # A server's first answer is slow, as it compiles its templates.
        for url in urls.values():
            processor_time(browser, url, cookies, {})
        print(f"Chromium {browser.version}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        for label, screen in SCREENS.items():
            print(label)
            report_screen(browser, urls, cookies, screen, options)
        print(f"Load at the end: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
