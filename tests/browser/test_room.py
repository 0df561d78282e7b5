"""The screen for the room fills a projector's picture, and nothing falls off it."""

import pytest
from playwright.sync_api import expect

from games.models import Tournament
from tests.support.clubs import Event, make_club

NAMES = ("Mia", "Maximiliane", "ليلى", "Konstantin Alexander von Hohenberg")
MEASURE = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
  const isOutside = (one) => {
    const [box, panel] = [one, one.closest("[data-panel]")].map((each) => each.getBoundingClientRect());
    return box.bottom > panel.bottom + 1 || box.left < panel.left - 1 || box.right > panel.right + 1;
  };
  const panels = shown("[data-panel], .room-highlights, .tournament-head").map((one) => one.getBoundingClientRect());
  return {
    page: [document.documentElement.scrollWidth, document.documentElement.scrollHeight],
    outside: shown("[data-panel] :is(tr, li, article, svg)").filter(isOutside).map((one) => one.textContent),
    filled: panels.reduce((sum, { width, height }) => sum + width * height, 0) / innerWidth / innerHeight,
    text: Math.min(...shown("[data-panel] bdi:not([dir])").map((one) => parseFloat(getComputedStyle(one).fontSize))),
  };
}"""


@pytest.mark.parametrize(("entrants", "language", "least_px"), [(2, "ar", 30), (11, "de", 18), (17, "ar", 18)])
def test_it_fills_the_screen_before_during_and_after(visit, entrants, language, least_px):
    club, cards = make_club(*(f"{NAMES[number % len(NAMES)]} {number}" for number in range(entrants)))
    event = Event([card.player for card in cards], club=club, clock_seconds=120, round_minutes=20, rounds=1)
    Tournament.objects.filter(pk=event.id).update(name="Die große Wintermeisterschaft der Klassen 4a, 4b und 4c 2027")
    page = visit(f"/tournaments/{event.id}/room/", club.leader, locale=language, reduced_motion="reduce")
    sizes = [(1920, 1080), (1280, 720)]

    def check(stage):
        expect(page.locator(stage).first).to_be_visible()
        # Each stage arrives at the size that the last one ended with, and is then resized.
        sizes.reverse()
        for width, height in sizes:
            page.set_viewport_size({"width": width, "height": height})
            found = page.evaluate(MEASURE)
            assert (found["page"], found["outside"]) == ([width, height], []), stage
            assert found["filled"] > 0.85 and found["text"] >= least_px * height / 720, (stage, found)

    check(".qr-code")
    event.start()
    page.reload()
    check(".room-board")
    if entrants == 11:
        event.games()[0].pass_turns(3).resign("red")
        check(".room-highlights .board")
    event.play_round()
    page.reload()
    check(".podium")
