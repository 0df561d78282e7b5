"""From joining the league to a place in its table, on a phone."""

import re

from playwright.sync_api import expect

from games.contests.league import members
from tests.browser.board_games import Remote
from tests.browser.board_page import STILL, BoardPage
from tests.browser.test_play_at_once import match_on, tap
from tests.support.matches import Game, make_player


def test_a_newcomer_joins_is_paired_wins_and_finds_his_place_and_his_opponent(site, visit, axe):
    ada, ben = make_player(), make_player()
    Game.start(ada, ben).resign("red")
    try:
        for player in (ben, ada):
            page = visit("/matches/", player, phone=True, **STILL)
            tap(page, "Menu")
            page.get_by_role("navigation", name="Site", exact=True).get_by_role("link", name="Play").tap()
            tap(page, "League", "link")
            page.get_by_label("Matches at a time").select_option("1")
            tap(page, "Join the league")
            expect(page.get_by_text("You play 1 match at a time")).to_be_visible()
        page.locator(".match-row").tap()
        game, board = match_on(page), BoardPage(page, touch=True)
        side = game.match.seat_of(ada).side
        assert not any(seat.nonce_by_server for seat in game.match.sides.values())
        theirs = Remote(site, game, "blue" if side == "red" else "red")
        for mover in ("red", "blue"):
            board.settled(game.match.version_of(side)).end_turn() if mover == side else theirs.act("end_turn")
            expect(board.part("turn")).to_have_text(f"Turn {2 + (mover == 'blue')}")
        theirs.act("resign")
        expect(board.part("result")).to_contain_text(re.compile(r"Your rating: .\+\d+.\. Your score .*: 1 won, 1 lost"))

        board.part("result").get_by_role("link", name="League").tap()
        expect(page.locator(".own-row")).to_have_text(re.compile(rf"1\s+{ada.username}\s+1 won, 0 lost\s+67"))
        axe(page)
        page.goto("/people/")
        axe(page)
        tap(page, f"Challenge {ben.username}")
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"Waiting for {ben.username}")
    finally:
        # The server outlives this test, and would go on pairing them.
        members.leagues().update(status="finished")
