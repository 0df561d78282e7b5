"""An admin changes a price, tries it, publishes it, and finds a match that was played under it."""

from playwright.sync_api import expect

from games.models import Match, RuleSet
from tests.admin.office import promote
from tests.support.matches import Game, make_player
from tests.support.servers import wait_for


def test_from_a_new_price_to_the_balance_page(visit, axe):
    ada, ben = make_player(), make_player()
    page = visit("/admin/games/ruleset/", promote(make_player()))

    def act(label, **typed):
        page.get_by_role("link", name=label).click()
        for name, text in typed.items():
            field = page.locator(f"[name='{name}']")
            field.select_option(text) if name == "size" else field.fill(text)
        axe(page)
        page.get_by_role("button", name=label).click()

    page.get_by_role("link", name="Workshop").click()
    act("Make a new set from this", name="Dear Whistle")
    act("Change the rules", **{"whistle-cost": "4", "turn_limit": "6"})
    act("Try this set", size="small", matches="2")
    expect(page.get_by_role("region", name="Simulated")).to_contain_text("2 of 2 matches of the draft", timeout=60_000)
    page.get_by_role("link", name="This set", exact=True).click()
    act("Publish")
    expect(page.get_by_text("Edition 1, on offer")).to_be_visible()

    maker = visit("/matches/new/", ada, phone=True)
    expect(maker.get_by_label("Rule set")).to_be_hidden()
    maker.get_by_text("Other rules").tap()
    maker.get_by_label("Rule set").select_option("Dear Whistle")
    maker.get_by_role("button", name="Make the challenge").tap()
    expect(maker.get_by_role("heading", name="Waiting for an opponent")).to_be_visible()
    taker = visit(maker.url, ben, phone=True)
    expect(taker.get_by_text("Whistle costs 4 command points.")).to_be_visible()
    taker.get_by_role("button", name="Accept", exact=True).tap()
    expect(taker.get_by_role("link", name="Dear Whistle")).to_be_visible()
    Game(Match.objects.get(seats__player=ada).pk).pass_turns(6)

    wait_for(lambda: Match.objects.get(seats__player=ada).in_balance, "the worker to add the match up")
    page.get_by_role("link", name="See how it works out").click()
    people = page.get_by_role("region", name="Between people")
    expect(people).to_contain_text("1 match")
    expect(people).to_contain_text("Too few matches")
    axe(page)
    RuleSet.objects.all().delete()
