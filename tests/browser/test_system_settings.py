"""The main pages under the display settings of the reader's own system. test_site_pages.py has them in the dark."""

from playwright.sync_api import expect

from tests.support.clubs import Event
from tests.support.matches import Game, make_challenge, make_player

# What sticks out at the side, and each number that a line's end parts from its unit.
FAULTS = """() => {
  const faults = [...document.querySelectorAll(".site-header > *, main *")]
    .filter((one) => !one.closest("svg, .board, .cross-table, details:not([open])"))
    .filter((one) => one.getBoundingClientRect().right > innerWidth + 1)
    .map((one) => `${one.tagName}.${one.className}`);
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const withUnit = /\\d+\\s(min|s|Tag|Stunde|Minute|Sekunde)(en|e|n)?\\b/g;
  while (texts.nextNode()) {
    for (const { 0: words, index } of texts.currentNode.data.matchAll(withUnit)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + words.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) faults.push(words);
    }
  }
  return faults;
}"""


def style_of(locator, name):
    return locator.evaluate("(one, name) => getComputedStyle(one)[name]", name)


def test_the_main_pages_stay_usable_with_double_text_forced_colours_and_more_contrast(visit):
    me, rival = make_player(), make_player()
    Game.start(me, rival)
    invitation = make_challenge(player=rival, opponent=str(me), size="small", clock=600, increment=10)
    event = Event([me, rival]).start()
    page = visit(None, me, locale="de", reduced_motion="reduce", viewport={"width": 360, "height": 740})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    own = (invitation.get_absolute_url(), f"/tournaments/{event.id}/", "/account/", "/account/notices/")
    for path in ("/", "/matches/", "/matches/new/", *own, "/lobby/"):
        page.goto(path)
        assert style_of(page.locator("body"), "fontSize") == "32px"
        assert page.evaluate(FAULTS) == [], path
    page.get_by_role("button", name="Menü").click()
    expect(page.get_by_role("link", name="Mein Konto")).to_be_in_viewport(ratio=1)

    here, other = page.locator(".site-tabs [aria-current]"), page.locator(".site-tabs a:not([aria-current])").first
    assert style_of(other, "color") != style_of(page.locator("body"), "color")
    page.emulate_media(contrast="more")
    assert style_of(other, "color") == style_of(page.locator("body"), "color")
    page.emulate_media(forced_colors="active")
    assert style_of(here, "borderBottomColor") != style_of(other, "borderBottomColor")
