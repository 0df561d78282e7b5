"""The board of a match with rules of its own."""

from dataclasses import replace

from playwright.sync_api import expect

from games.engine.bounds import BOUNDS
from games.models import Match
from tests.browser.board_page import BoardPage
from tests.support.matches import Game, make_player
from tests.support.workshop import ACTIONS, OWL, RULES, workshop_record

LARGEST = replace(RULES, costs={**RULES.costs, "ninja_master": 20, "second_wind": 3, "rescue": 3})


def test_the_largest_shop_fits_a_small_phone_and_the_new_bonuses_are_shown_and_told(visit, axe):
    record = {**workshop_record(), "rules": LARGEST.to_json()}
    game = Game.start(make_player(), make_player(), record=record).follow(ACTIONS[:1])
    Match.objects.filter(pk=game.id).update(ruleset={"id": "workshop", "name": "Workshop", "changed": True})
    red = BoardPage.open(visit, game, "red", phone=True, viewport={"width": 320, "height": 568}).settled()
    boxes = [button.bounding_box() for button in red.page.locator("[data-bonus]").all()]
    assert len(boxes) == BOUNDS["bonuses"].most
    assert all(
        box["width"] >= 44 and 0 <= box["x"] <= 320 - box["width"] and box["y"] + box["height"] <= 568 for box in boxes
    )
    axe(red.page)

    expect(red.buy("false_trail").buy("owl").piece("red2")).to_have_attribute("data-art", "boy-carrying")
    red.open_tab("log")
    expect(red.part("log")).to_contain_text(f"Mina passed the flag to Leo.You bought {OWL.name}.")

    game.end_turn()
    blue = BoardPage.open(visit, game, "blue").settled().buy("whistle")
    blue.expect_at("last-red2", (20, 16))
    expect(blue.part("log")).to_contain_text("Red’s Leo, who has the flag, was found out.")
    blue.press(blue.part("house-rules"))
    expect(blue.page.locator("#this-match")).to_contain_text("Children see 12 hexes far.")
