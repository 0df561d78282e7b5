"""The match page, or any page with a table on it, as a player uses it."""

import re

from playwright.sync_api import expect

STILL = {"reduced_motion": "reduce"}

# Where a hex is on the screen once the camera rests, and whether a press there would reach the board.
LOCATE = """async (board, [q, r]) => {
  const glides = board.querySelector(".board-world").getAnimations();
  await Promise.allSettled(glides.map((glide) => glide.finished));
  const matrix = board.querySelector(".board-terrain").getScreenCTM();
  const {x, y} = new DOMPoint(52 * (q + r / 2), 45 * r).matrixTransform(matrix);
  // A finger is drawn to any button that is near it.
  const around = [[-16, 0], [16, 0], [0, -16], [0, 16]];
  const clear = around.every(([dx, dy]) => document.elementFromPoint(x + dx, y + dy) === board);
  return {x, y, clear, width: 52 * matrix.a};
}"""


def forgive(page, pattern):
    """Takes the console errors that a test has provoked off the page's list."""
    page.errors[:] = [error for error in page.errors if not re.search(pattern, error)]


def set_hidden(page, hidden):
    """A headless tab is never hidden by itself."""
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


class BoardPage:
    def __init__(self, page, *, touch=False):
        self.page, self.touch = page, touch
        self.table, self.board, self.advice = self.part("table"), self.part("board"), self.part("advice")

    @classmethod
    def open(cls, visit, game, side, *, phone=False, **options):
        """With reduced motion unless `options` say otherwise, so that the player's own moves take no time."""
        page = visit(f"/matches/{game.id}/", game.seat(side).player, phone=phone, **{**STILL, **options})
        return cls(page, touch=phone)

    @classmethod
    def open_in_outage(cls, visit, game, side):
        """No request to the API is answered until `page.unroute_all()`.

        Any answer takes a warning of an outage down, so an outage that began later would race the page's own requests.
        """
        page = visit(None, game.seat(side).player, **STILL)
        page.route("**/api/**", lambda route: route.abort())
        page.goto(f"/matches/{game.id}/")
        return cls(page)

    def part(self, name):
        return self.page.locator(f'[data-part="{name}"]')

    def piece(self, name):
        """`red1`, `flag-red`, or `last-red1` for a last-seen marker."""
        return self.page.locator(f'[data-piece="{name}"]')

    @property
    def version(self):
        return int(self.table.get_attribute("data-version"))

    def settled(self, version=0):
        """Waits until at least this version is on the board, skipping any playback on the way."""
        self.page.wait_for_function(
            """(version) => {
              const dataset = document.querySelector('[data-part="table"]')?.dataset ?? {};
              if (dataset.busy === "playing") document.querySelector('[data-part="skip"]').click();
              return dataset.busy === "" && Number(dataset.version) >= version;
            }""",
            arg=version,
            polling=30,
        )
        return self

    def connected(self):
        expect(self.table).to_have_attribute("data-connected", "true")
        return self

    def expect_at(self, piece, at):
        expect(self.piece(piece)).to_have_attribute("data-at", f"{at[0]},{at[1]}")

    def locate(self, at):
        return self.board.evaluate(LOCATE, list(at))

    def reveal(self, at):
        """Drags the field until the hex can be pressed. Returns its place on the screen."""
        for _ in range(12):
            spot = self.locate(at)
            if spot["clear"]:
                return spot["x"], spot["y"]
            box, mouse = self.board.bounding_box(), self.page.mouse
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            mouse.move(x, y)
            mouse.down()
            mouse.move(x + max(-x, min(x - spot["x"], x)), y + max(-y, min(y - spot["y"], y)))
            mouse.up()
        raise AssertionError(f"Hex {at} cannot be brought into the open.")

    def pick(self, at):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.reveal(at))

    def press(self, name, within=None):
        """A button, by its label or as a locator."""
        button = (within or self.page).get_by_role("button", name=name, exact=True) if isinstance(name, str) else name
        button.tap() if self.touch else button.click()

    def answer(self, name):
        self.press(name, self.page.get_by_role("dialog"))

    def open_tab(self, name):
        if not self.part("panel").is_visible():
            self.press(self.part("open-panel"))
        self.press(self.page.locator(f'[data-tab="{name}"]'))

    def select(self, child):
        self.press(self.page.locator(f'[data-child="{child}"]'))
        expect(self.page.locator(".reach-near[d^=M], .reach-far[d^=M]").first).to_be_attached()

    def plan(self, child, *stops):
        """The cheapest way through these hexes."""
        self.select(child)
        for number, at in enumerate(stops):
            if number:
                self.press("Waypoint")
            self.pick(at)
            expect(self.advice).to_contain_text("Not sent yet")

    def confirm(self):
        version = self.version
        self.press("Confirm")
        return self.settled(version + 1)

    def move(self, child, *stops, halt=True):
        self.plan(child, *stops)
        if not halt and self.part("halt").is_visible():
            self.part("halt").uncheck()
        return self.confirm()

    def retreat(self, to):
        self.pick(to)
        return self.confirm()

    def buy(self, bonus):
        version = self.version
        self.press(self.page.locator(f'[data-bonus="{bonus}"]'))
        self.press(self.page.get_by_role("dialog").get_by_role("button", name="Buy"))
        return self.settled(version + 1)

    def end_turn(self):
        version = self.version
        self.press(self.part("end-turn"))
        if self.page.get_by_role("dialog").count():
            self.answer("End turn")
        return self.settled(version + 1)
