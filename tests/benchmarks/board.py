"""How fast the match page is, on the large field with the CPU slowed 4×: `python -m tests.benchmarks.board`."""

import os
import shutil
import statistics
import tempfile

import httpx
from playwright.sync_api import sync_playwright

from games.engine import other
from games.engine.hexes import distance
from games.engine.reach import path_to, reach
from games.engine.wire import view_from_json
from tests.browser.board_page import BoardPage
from tests.browser.conftest import QUIET
from tests.support.servers import Server

SLOWDOWN, LOADS, PASSWORD = 4, 11, "a long walk in the woods"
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


def open_cold(browser, url, cookies, screen):
    context = browser.new_context(**screen)
    context.add_cookies(cookies)
    page = context.new_page()
    page.add_init_script(WATCH)
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.goto(url, wait_until="commit")
    return page, page.evaluate("usable")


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
    print(f"  {name}: {smooth:.1%} of {len(frames)} frames under 20 ms (target 95%), longest {max(frames):.0f} ms")


def measure(browser, url, cookies, screen):
    times = []
    for load in range(LOADS):
        page, usable = open_cold(browser, url, cookies, screen)
        times.append(usable)
        if load < LOADS - 1:
            page.context.close()
    print(f"  usable: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms (target 1500), cache empty")
    board = BoardPage(page).settled().connected()
    print(f"  weight: {page.evaluate(WEIGHT) / 1000:.0f} KB as sent (target 150)")
    report_frames("panning", board, pan)
    report_frames("playback", board, watch_again)
    page.context.close()


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = Server(folder)
        try:
            server.start()
            clients = {}
            for name in ("ada", "ben"):
                made = server.run("createplayer", name, "--email", f"{name}@example.org", "--password", PASSWORD)
                headers = {"Authorization": f"Bearer {made.stdout.split()[-1]}"}
                clients[name] = httpx.Client(base_url=f"{server.url}/api/v1", headers=headers, timeout=60)
            match, name = play_until_they_meet(clients)
            path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
            cookies = log_in(browser, server.url, name)
            print(f"Chromium {browser.version}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            for label, screen in SCREENS.items():
                print(label)
                measure(browser, f"{server.url}/matches/{match}/", cookies, screen)
            print(f"Load at the end: {os.getloadavg()[0]:.1f}")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
