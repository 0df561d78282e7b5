"""The bell, and what two devices share."""

from playwright.sync_api import expect

from tests.browser.board_games import Remote, start_game
from tests.browser.board_page import BoardPage
from tests.support.servers import wait_for


def test_the_bell_is_live_on_every_page_and_read_on_one_device_is_read_on_all(site, visit, axe):
    game = start_game()
    red, blue = Remote(site, game, "red"), game.seat("blue").player
    laptop, phone = visit("/rules/", blue), visit("/matches/", blue, phone=True)
    red.post("/chat", text="<b>Hello</b>")
    red.act("end_turn")
    for page in (laptop, phone):
        expect(page.get_by_role("button", name="Notices: 2 new")).to_be_visible()
    phone.get_by_role("button", name="Notices: 2 new").tap()
    expect(phone.get_by_role("dialog").locator("a.new")).to_have_count(2)
    axe(phone)
    expect(laptop.locator(".bell b")).to_be_hidden()
    expect(phone.locator(".match-row")).to_contain_text("New message")
    phone.get_by_role("dialog").get_by_role("link", name="Your turn against").tap()
    phone.wait_for_url(f"**/matches/{game.id}/")


def test_what_i_watched_and_read_on_one_device_is_not_new_on_the_next(site, visit):
    game = start_game()
    red = Remote(site, game, "red")
    red.post("/chat", text="Hello")
    red.act("move", child="red1", path=[[9, 2]])
    red.act("end_turn")
    laptop = BoardPage.open(visit, game, "blue").settled()
    laptop.open_tab("chat")
    wait_for(lambda: game.seat("blue").chat_read == 1, "the chat to be read")
    wait_for(
        lambda: not game.seat("blue").player.notices.filter(read_at=None, kind__in=["turn", "chat"]), "the notices"
    )
    assert game.seat("blue").watched == game.match.blue_version and game.seat("blue").present_at

    page = visit(None, game.seat("blue").player, phone=True)
    page.add_init_script(
        """new MutationObserver((changes) => { window.played ||= changes.some((one) => one.oldValue === "playing"); })
        .observe(document, {subtree: true, attributeFilter: ["data-busy"], attributeOldValue: true})"""
    )
    page.goto(f"/matches/{game.id}/")
    phone = BoardPage(page).settled()
    expect(phone.part("chat")).to_contain_text("Hello")
    expect(phone.part("open-panel").locator(".unread")).to_be_hidden()
    assert not page.evaluate("window.played")


def test_a_webhook_is_added_and_its_test_shows_without_a_reload(visit, listener, axe):
    page = visit("/account/notices/", start_game().seat("red").player, phone=True)
    page.get_by_role("link", name="Webhooks are on the page for programmers").tap()
    page.get_by_label("Address of a new webhook").fill(f" {listener.url}/hook ")
    page.get_by_role("button", name="Add a webhook").tap()
    assert page.get_by_label("Signing secret").input_value().startswith("whsec_")
    page.locator(".webhook").get_by_role("button", name="Send a test").tap()
    expect(page.get_by_role("list", name="Latest deliveries")).to_contain_text("Delivered")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Remove").tap()
    expect(page.locator(".webhook")).to_have_count(0)
