"""A whole match with no pointer, checked through what a screen reader would be told."""

import re

from playwright.sync_api import expect

from games.engine.hexes import column_of
from tests.browser.board_games import HOMES, start_game
from tests.browser.board_page import BoardPage


class KeyboardPage(BoardPage):
    def __init__(self, page, **options):
        super().__init__(page, **options)
        self.keys = page.keyboard

    def press(self, name, within=None):
        button = (within or self.page).get_by_role("button", name=name, exact=True) if isinstance(name, str) else name
        expect(button).to_be_visible()
        for _ in range(60):
            if button.evaluate("(element) => element === document.activeElement"):
                return self.keys.press("Enter")
            self.keys.press("Tab")
        raise AssertionError(f"Tab never reaches {name}.")

    def select(self, child):
        self.keys.press(child[-1])
        expect(self.page.locator(".reach-near[d^=M], .reach-far[d^=M]").first).to_be_attached()
        self.cursor = tuple(map(int, self.piece(child).get_attribute("data-at").split(",")))

    def pick(self, at):
        rows, columns = at[1] - self.cursor[1], column_of(at) - column_of(self.cursor)
        for count, forward, back in ((rows, "ArrowDown", "ArrowUp"), (columns, "ArrowRight", "ArrowLeft")):
            for _ in range(abs(count)):
                self.keys.press(forward if count > 0 else back)
        self.cursor = at
        self.heard_of_hex = self.part("cursor-words").inner_text()
        self.keys.press("Enter")
        expect(self.part("confirm")).to_be_enabled()

    def confirm(self):
        version = self.version
        self.keys.press("Enter")
        return self.settled(version + 1)

    def end_turn(self):
        version = self.version
        self.keys.press("e")
        if self.page.get_by_role("dialog").count():
            self.answer("End turn")
        return self.settled(version + 1)

    def hears(self, pattern):
        expect(self.part("announcer")).to_contain_text(re.compile(pattern))
        return self


def test_a_whole_match_by_keyboard_with_every_moment_announced(visit):
    game = start_game()
    red, blue = (KeyboardPage.open(visit, game, side) for side in ("red", "blue"))

    def turn_of(board, side):
        return board.settled(game.match.version_of(side))

    turn_of(red, "red").move("red2", (10, 5)).hears(r"Leo caught Blue’s Tom")
    assert re.match(r"Grass, Blue’s Tom, 5 hexes east of Leo\. Costs 5 points\.", red.heard_of_hex)
    red.retreat((9, 5)).buy("rapid_runner").hears("Rapid Runner")
    assert "Open for the retreat" in red.heard_of_hex
    red.end_turn()

    turn_of(blue, "blue").move("blue1", HOMES["red"]).hears("snatched").move("blue1", (2, 2)).end_turn()
    turn_of(red, "red").move("red1", HOMES["blue"]).hears("snatched").end_turn()
    turn_of(blue, "blue").move("blue1", (8, 2)).end_turn()
    turn_of(red, "red").move("red3", (8, 2)).hears("tagged").move("red1", (14, 2)).end_turn()
    turn_of(blue, "blue").end_turn()

    turn_of(red, "red").open_tab("seen")
    expect(red.part("seen")).to_contain_text(re.compile(r"Blue’s Tom: .*\d hexes [\w-]+ of (Mina|Leo|Zoe)"))
    red.press(red.page.locator('[data-child="red1"]'))
    red.move("red1", (6, 3))
    expect(red.part("result")).to_contain_text("You win!")
    turn_of(blue, "blue").hears("brought the flag home")
