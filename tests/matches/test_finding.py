"""Finding a match: several clocks, the challenges that are near, and what an invitation shows in a chat app."""

import re

from django.contrib.staticfiles import finders
from PIL import Image

from games.models import Match
from games.people import complaints
from tests.support.api import Api, error_of
from tests.support.matches import make_challenge, make_guest, make_player, pair_quickly
from tests.support.pages import browser_of, form_in, words_of

DAY = 86400


def test_two_seeks_meet_on_a_clock_that_both_accept(ada, ben):
    first = Api(ada).post("/lobby/pair", {"clock": DAY, "other_clocks": [3 * DAY]}).json()
    assert pair_quickly(make_player(), clock=7 * DAY).status == "waiting"
    for _ in range(2):
        begun = Api(ben).post("/lobby/pair", {"clock": 3 * DAY, "nonce": "ab"}).json()
        assert (begun["id"], begun["status"], begun["clock"]["seconds"]) == (first["id"], "playing", 3 * DAY)
    for body in ({"clock": 120, "other_clocks": [DAY]}, {"other_clocks": [120]}):
        assert error_of(Api(ben).post("/lobby/pair", body)) == (422, "malformed")


def test_ticking_another_clock_is_kept_or_starts_the_match_that_waits(ada, ben):
    own, theirs, hers = pair_quickly(ada, clock=DAY), pair_quickly(ben, clock=7 * DAY), browser_of(ada)
    path = f"/matches/{own.pk}/clocks/"
    assert f'value="{3 * DAY}" checked' in hers.post(path, {"clock": [3 * DAY]}, follow=True).text
    assert browser_of(ben).post(path, {"clock": [7 * DAY]}).status_code == 404
    assert hers.post(path, {"clock": [7 * DAY]}).url == theirs.get_absolute_url()
    hers.post(path, {"clock": [7 * DAY]})
    assert dict(Match.objects.values_list("pk", "status")) == {own.pk: "finished", theirs.pk: "playing"}


def test_a_waiting_player_is_shown_the_nearest_challenges_and_takes_one_in_place_of_his_own(ada, ben):
    blocked = make_player("rude")
    complaints.block(player=ada, other=blocked)
    make_challenge(player=blocked, listed=True, clock=DAY)
    make_challenge(player=make_player("cy"), listed=True, clock=7 * DAY)
    near, own, hers = pair_quickly(ben, clock=DAY, rated=True), pair_quickly(ada, clock=3 * DAY), browser_of(ada)
    page = hers.get(own.get_absolute_url())
    assert re.findall(r"(\w+) wants (\d)", words_of(page)) == [("ben", "1"), ("cy", "7")]
    for _ in range(2):
        assert hers.post(*form_in(page, "Play this instead")).url == near.get_absolute_url()
    assert [Match.objects.get(pk=one.pk).status for one in (own, near)] == ["finished", "playing"]


def test_on_an_old_page_he_gets_the_match_that_has_begun_or_keeps_his_own_challenge(ada, ben):
    near, own, hers = pair_quickly(ben, clock=DAY), pair_quickly(ada, clock=3 * DAY), browser_of(ada)
    form = form_in(hers.get(own.get_absolute_url()), "Play this instead")
    pair_quickly(make_player(), clock=DAY)
    assert "Someone else accepted" in words_of(hers.post(*form, follow=True))
    assert Match.objects.get(pk=own.pk).status == "waiting"
    pair_quickly(make_player(), clock=3 * DAY)
    assert hers.post(*form).url == own.get_absolute_url() != near.get_absolute_url()


def test_an_invitation_shows_who_invites_and_a_picture_and_nothing_more(client, ada, ben):
    def preview(match):
        return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', client.get(match.get_absolute_url()).text))

    shown = preview(link := make_challenge(player=ada, clock=None))
    assert (shown["title"], shown["description"].strip()) == ("ada challenges you", "Standard wood · no clock · casual")
    assert link.pk not in str(shown) and re.fullmatch(r"https?://.+/icons/invitation\.png", shown["image"])
    assert Image.open(finders.find("icons/invitation.png")).size == (1200, 630)
    assert preview(make_challenge(player=make_guest("Wren"), listed=True))["title"] == "A guest challenges you"
    assert preview(make_challenge(player=ada, opponent="ben")) == {}
