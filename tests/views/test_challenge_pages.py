import re
from urllib.parse import unquote

import pytest
from django.test import Client

from games.models import Match
from games.people import complaints
from games.views.front import raid
from tests.support.matches import PASSWORD, make_challenge, make_player
from tests.support.pages import browser_of, form_in, link_in_last_mail, words_of

TERMS = {"to": "link", "size": "small", "clock": 86400, "stakes": "casual"}


def challenge(player, **fields):
    return browser_of(player).post("/matches/new/", {**TERMS, **fields})


def test_a_challenge_by_name_is_accepted_with_each_players_team_and_nonce(ada, ben):
    for player, look in ((ada, "boy"), (ben, "girl")):
        player.team = [look] * 3
        player.save()
    url = challenge(ada, to="name", opponent=" BEN ", stakes="rated", nonce="aa").url
    offer = words_of(browser_of(ben).get(url))
    assert Match.objects.get().commitment in offer
    assert "Small wood · 1 day a turn · rated" in offer

    assert browser_of(ben).post(f"{url}accept/", {"nonce": "bb"}).url == url
    match = Match.objects.get()
    assert match.status == "playing"
    assert (match.maker.team, match.maker.nonce) == (["boy"] * 3, "aa")
    assert (match.invitee.team, match.invitee.nonce) == (["girl"] * 3, "bb")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"to": "name", "opponent": "nobody"}, "No player has that name"),
        ({"to": "name", "opponent": " "}, "Give the name"),
        ({"to": "name", "opponent": "Ada"}, "cannot challenge yourself"),
        ({"clock": 5}, "valid choice"),
        ({"nonce": "XYZ"}, "nonce"),
    ],
)
def test_a_bad_challenge_names_the_cause_and_keeps_the_choices(ada, fields, cause):
    response = challenge(ada, **fields)
    assert cause in words_of(response)
    assert response.context["form"]["size"].value() == "small"
    assert not Match.objects.exists()


def test_a_name_left_in_the_hidden_field_does_not_turn_an_invitation_into_a_challenge(ada, ben):
    challenge(ada, to="lobby", opponent="ben")
    assert Match.objects.get().invitee.is_open and Match.objects.get().listed


@pytest.mark.parametrize(("base_url", "warned"), [("http://127.0.0.1:8000", True), ("http://192.168.1.20:8000", False)])
def test_a_link_that_works_only_on_this_machine_says_so(ada, settings, base_url, warned):
    settings.BASE_URL = base_url
    url = challenge(ada).url
    page = browser_of(ada).get(url).text
    assert base_url + url in page
    assert ("only on this machine" in page) == warned


def test_an_invitation_survives_signing_up_and_confirming_on_another_device(ada, client):
    url = challenge(ada).url
    for page in (url, f"/accounts/login/?next={url}"):
        links = re.findall(r'href="/accounts/(?:signup|login)/([^"]*)"', unquote(client.get(page).text))
        assert set(links) == {f"?next={url}"}
    newcomer = {"is_for": "adult", "username": "cy", "email": "cy@example.org", "password1": PASSWORD, "next": url}
    assert client.post("/accounts/signup/", newcomer, follow=True).context["going_to"] == url
    phone, link = Client(), link_in_last_mail()
    login_page = phone.get(re.search(r'href="([^"]*)">Log in</a>\s*</div>', phone.get(link).text)[1])
    action, hidden = form_in(login_page, "Log in")
    confirm_page = phone.post(action, {**hidden, "login": "cy", "password": PASSWORD}, follow=True)
    assert phone.post(*form_in(confirm_page, "Confirm")).url == url


@pytest.mark.parametrize(("who", "told"), [("ada", "withdrawn"), ("ben", "declined")])
def test_either_player_can_close_a_challenge(ada, ben, request, who, told):
    url = challenge(ada, to="name", opponent="ben").url
    answer = browser_of(request.getfixturevalue(who)).post(f"{url}decline/", follow=True)
    assert f"Challenge {told}" in words_of(answer)
    assert "This challenge is closed" in words_of(browser_of(ben).get(url))
    assert "no longer open" in words_of(browser_of(ben).post(f"{url}accept/", follow=True))


def test_the_second_to_accept_is_told(ada, ben):
    url = challenge(ada, to="lobby").url
    browser_of(ben).post(f"{url}accept/")
    assert "Someone else accepted" in words_of(browser_of(make_player()).post(f"{url}accept/", follow=True))
    assert Match.objects.get().invitee.player == ben
    late = browser_of(make_player()).get(url)
    assert late.status_code == 404 and "Someone else accepted" in late.text and "ben" not in words_of(late)


def test_a_get_or_an_ended_login_accepts_nothing(ada, ben, client):
    url = challenge(ada).url
    assert browser_of(ben).get(f"{url}accept/").status_code == 405
    assert "nothing was done" in words_of(client.post(f"{url}accept/", follow=True))
    assert Match.objects.get().status == "waiting"


def test_other_peoples_matches_answer_like_ones_that_do_not_exist(game, ada, client):
    stranger = make_player()
    complaints.block(player=ada, other=stranger)
    named, invitation = (make_challenge(player=ada, size="small", opponent=name).pk for name in ("ben", None))
    for match_id in (game.id, named, invitation, "a" * 20):
        assert browser_of(stranger).get(f"/matches/{match_id}/").status_code == 404
        assert browser_of(stranger).post(f"/matches/{match_id}/decline/").status_code == 404
    for match_id in (game.id, named, "a" * 20):
        assert client.get(f"/matches/{match_id}/").url == f"/accounts/login/?next=/matches/{match_id}/"


def test_a_finished_match_leads_onlookers_to_its_replay(game, client):
    game.resign("red")
    assert client.get(f"/matches/{game.id}/").url == f"/matches/{game.id}/replay/"


def test_with_guests_off_a_click_on_a_level_is_carried_out_once_after_the_login(ada, client, settings):
    settings.GUESTS = False
    asked = client.post("/matches/computer/", {"computer": "normal", "size": "small"})
    assert asked.url == "/accounts/signup/?next=%2Fmatches%2Fcomputer%2F"
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    assert client.get("/matches/computer/").url == Match.objects.get().get_absolute_url()
    assert client.get("/matches/computer/").status_code == 200
    assert Match.objects.get().invitee.computer == "normal"


def test_the_front_pages_raid_does_what_its_captions_say():
    moments = ("lost", "catch", "tag", "snatch", "over")
    turns = [[event["type"] for event in turn["events"] if event["type"] in moments] for turn in raid()["turns"]]
    assert "lost" in turns[1]
    assert [[moment for moment in turn if moment != "lost"] for turn in turns] == [
        *([], [], ["catch"], []),
        *(["snatch"], [], ["over"]),
    ]
    assert raid()["turns"][-1]["after"]["result"] == {"winner": "red", "reason": "flag"}
