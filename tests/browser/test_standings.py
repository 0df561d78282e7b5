"""The standings on an open page."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.names import LONGEST_NAME
from tests.browser.board_page import forgive
from tests.support.clubs import Event, make_club
from tests.support.matches import PASSWORD, make_player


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


def test_an_open_page_follows_a_new_nickname_and_shows_no_name_once_the_club_is_deleted(visit):
    club, cards = make_club("Mia", "Tom", "Zoe")
    event = Event([card.player for card in cards], club=club).start()
    page, office = visit(None, club.leader), visit(f"/clubs/{club.pk}/delete/", club.leader)
    # With no timers, only the socket can bring the news.
    page.add_init_script("window.setInterval = () => 0")
    with page.expect_response(lambda response: "x-refresh" in response.request.headers and event.id in response.url):
        page.goto(f"/tournaments/{event.id}/")
    form = {"csrfmiddlewaretoken": office.locator("[name=csrfmiddlewaretoken]").first.input_value(), "nickname": "Ida"}
    office.request.post(reverse("club_member", args=[club.pk, cards[0].player.pk]), form=form)
    expect(page.locator(".cross-table")).to_contain_text("Ida")
    office.get_by_label("Your password").fill(PASSWORD)
    office.get_by_label("Delete the club and its tournaments too").check()
    office.get_by_role("button", name="Delete for good").click()
    expect(page.locator(".cross-table")).to_have_count(0)
    forgive(page, "404")
