"""A short match in WebKit and in Firefox, with the colours that reach the screen."""

import pytest
from PIL import Image, ImageColor
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.browser.board_games import HOMES, Remote, start_game
from tests.browser.board_page import LOCATE
from tests.browser.other_browsers import firefox, webkit
from tests.support.matches import PASSWORD
from tests.support.servers import wait_for

COLOURS = {
    ".scoreboard": {"light": "#faf3e1", "dark": "#17211f"},
    ".board": {"light": "#cde394", "dark": "#86ab7f"},
    '[data-piece="red1"]': {"light": "#d8402f", "dark": "#ee5d4b"},
    '[data-piece="blue1"]': {"light": "#2a6ad0", "dark": "#5b98f5"},
}


class Window:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def find(self, selector):
        return wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def part(self, name):
        return self.find(f'[data-part="{name}"]')

    def settled(self, version):
        self.find(f'[data-part="table"][data-busy=""][data-version="{version}"]')

    def pick(self, at):
        # A glide of the camera that has been asked for has begun two frames later.
        locate = f"({LOCATE})(arguments[0], arguments[1]).then(arguments[2])"
        script = f"requestAnimationFrame(() => requestAnimationFrame(() => {locate}))"
        world, spots = self.find(".board-world"), [None]

        def is_at_rest():
            # A moment after a zoom, the field is laid out again at its new size. Two looks before that can agree too.
            is_laid_out = "scale(1)" in world.get_attribute("style")
            spots.append(self.driver.execute_async_script(script, self.part("board"), at))
            return is_laid_out and spots[-1] == spots[-2] and spots[-1]["clear"]

        wait_for(is_at_rest, f"{at} to be in the clear")
        spot = spots[-1]
        mouse = ActionChains(self.driver, duration=0)
        mouse.w3c_actions.pointer_action.move_to_location(round(spot["x"]), round(spot["y"])).click()
        mouse.perform()

    def move(self, game, child, goal):
        self.settled(version := game.match.version_of("red"))
        self.find(f'[data-child="{child}"]').click()
        self.find(".reach-near[d^=M], .reach-far[d^=M]")
        if self.part("fit").is_displayed():
            self.part("fit").click()
        self.pick(goal)
        wait_for(lambda: "Not sent yet" in self.part("advice").text, "the plan")
        if self.part("halt").is_displayed() and self.part("halt").is_selected():
            self.part("halt").click()
        self.part("confirm").click()
        wait_for(lambda: game.match.version_of("red") > version, "the move")

    def shows(self, theme):
        """Whether each of the theme's colours is on the screen in its place. The picture is kept, to be looked at."""
        self.driver.save_screenshot(path := self.folder / f"{theme}.png")
        picture = Image.open(path).convert("RGB")

        def has(selector, colour):
            box = self.driver.execute_script(
                "return arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
            )
            patch = picture.crop([round(box[edge]) for edge in ("left", "top", "right", "bottom")])
            return any(count > 10 and found == ImageColor.getrgb(colour) for count, found in patch.getcolors(2**24))

        return all(has(selector, colours[theme]) for selector, colours in COLOURS.items())


@pytest.fixture(params=[webkit, firefox])
def window(request, tmp_path):
    with request.param(tmp_path) as driver:
        driver.set_window_size(1360, 900)
        yield Window(driver, tmp_path)


def test_a_player_logs_in_sees_both_themes_and_wins(site, window):
    game = start_game(throws=[(6, 6), (6, 5), (6, 5)], trees=[(12, 4)], bushes=[(7, 5)], fences=[(11, 6)])
    driver = window.driver
    driver.get(f"{site.url}/accounts/login/?next=/matches/{game.id}/")
    window.find("[name=login]").send_keys(game.seat("red").player.username)
    window.find("[name=password]").send_keys(PASSWORD + Keys.ENTER)
    window.find('[data-connected="true"]')

    wait_for(lambda: window.shows("light"), "the light theme's colours")
    window.find("#theme-switch").click()
    wait_for(lambda: window.shows("dark"), "the dark theme's colours")

    window.move(game, "red1", HOMES["blue"])
    window.find('[data-piece="red1"][data-art$="-carrying"]')
    window.settled(game.match.version_of("red"))
    window.part("end-turn").click()
    window.find("dialog[open] .primary").click()
    wait_for(lambda: game.match.to_move == "blue", "the end of the turn")
    # The page hears of this over its socket, and plays it back.
    Remote(site, game, "blue").act("end_turn")
    game_over = window.part("result")
    window.move(game, "red1", (7, 2))
    wait_for(lambda: "You win!" in game_over.text, "the result")
    assert game.view("red")["result"] == {"winner": "red", "reason": "flag"}

    driver.get(f"{site.url}/rules/")
    driver.set_window_size(520, 800)
    menu, button = window.find("#site-menu"), window.find(".menu-button")
    wait_for(lambda: not menu.is_displayed(), "the menu to fold")
    for close in (lambda: button.send_keys(Keys.ESCAPE), window.find("#theme-switch").click, button.click):
        button.click()
        assert menu.is_displayed()
        driver.save_screenshot(window.folder / "menu.png")
        close()
        assert not menu.is_displayed()
