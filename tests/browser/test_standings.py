"""The standings on a phone, where they are wider than the screen."""

import pytest
from playwright.sync_api import expect

from accounts.names import LONGEST_NAME
from tests.support.clubs import Event
from tests.support.matches import make_player


@pytest.mark.parametrize("language", ["de", "ar"])
def test_the_names_stay_beside_the_last_tie_break(visit, language):
    long_name = language.ljust(LONGEST_NAME, "m")
    players = [make_player(long_name), *(make_player() for _ in range(5))]
    event = Event(players, system="round_robin").start().play_round()
    page = visit(f"/tournaments/{event.id}/", players[1], phone=True, locale=language)
    page.set_viewport_size({"width": 320, "height": 640})
    row = page.locator(".cross-table tbody tr", has_text=long_name)
    name, last = row.locator("th"), row.locator("td").last
    row.evaluate("row => row.scrollIntoView({block: 'center'})")
    expect(last).not_to_be_in_viewport()

    last.scroll_into_view_if_needed()
    for cell in (name, last):
        expect(cell).to_be_in_viewport(ratio=0.95)
    first, second = sorted((name.bounding_box(), last.bounding_box()), key=lambda box: box["x"])
    assert first["x"] + first["width"] <= second["x"]
