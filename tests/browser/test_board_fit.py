"""Nothing on the board is hidden or cut off, whatever the language, the screen and the system's settings."""

from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match, Seat
from tests.browser.board_games import Remote, start_fight
from tests.browser.board_page import BoardPage
from tests.contests.test_prizes import played
from tests.support.matches import load_record, make_guest, make_player

SCREENS = [{"width": 320, "height": 568}, {"width": 768, "height": 1024}]

FAULTS = Path(__file__).with_name("board_faults.js").read_text()


def fight_with_offers(site):
    game = start_fight(
        make_player("Wilma" + make_player().username[6:]), make_player("Bo" + make_player().username[6:])
    )
    for route, body in (("/draw", {"answer": "offer"}), ("/give-time", {})):
        Remote(site, game, "blue").post(route, **body)
    return game


def against_the_squirrel():
    game = start_fight(make_guest())
    Seat.objects.filter(match=game.id, side="blue").update(player=None, computer="squirrel")
    Match.objects.filter(pk=game.id).update(kind="practice", clock_seconds=None, deadline=None)
    return game


def test_in_each_language_no_piece_is_under_a_card_and_no_text_is_cut(visit, site):
    over = played(make_guest(), make_player(), load_record("eagle-eye"), kind="computer", level="easy")
    faults = []
    for game, sign in (
        (fight_with_offers(site), "draw-offer"),
        (against_the_squirrel(), "is-practice"),
        (over, "prize"),
    ):
        board = BoardPage.open(visit, game, "red", phone=True, viewport=SCREENS[0])
        for language, _ in settings.LANGUAGES:
            User.objects.filter(pk=game.seat("red").player_id).update(language=language)
            board.page.set_viewport_size(SCREENS[0])
            board.page.reload()
            expect(board.settled().page.locator("html")).to_have_attribute("lang", language)
            expect(board.part(sign)).to_be_visible()
            for screen in SCREENS:
                board.page.set_viewport_size(screen)
                faults += [(sign, language, screen["width"], fault) for fault in board.page.evaluate(FAULTS)]
    assert not faults, str(faults)


@pytest.mark.parametrize("setting", ["forced colours", "large text"])
def test_a_move_can_be_made_under_the_systems_settings(visit, site, setting):
    game = fight_with_offers(site)
    options = {"forced_colors": "active", "contrast": "more", "color_scheme": "dark"} if "colours" in setting else {}
    board = BoardPage.open(visit, game, "red", phone=True, **options).settled()
    if setting == "large text":
        board.page.context.new_cdp_session(board.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        expect(board.page.locator("html")).to_have_css("font-size", "32px")
    else:
        expect(board.piece("blue1")).to_have_css("color", "rgb(91, 152, 245)")
    assert board.page.evaluate(FAULTS) == []
    board.press(board.page.locator('[data-child="red3"]'))
    board.board.scroll_into_view_if_needed()
    q, r = game.view("red")["children"][2]["at"]
    board.pick((q, r - 1))
    board.confirm().expect_at("red3", (q, r - 1))
