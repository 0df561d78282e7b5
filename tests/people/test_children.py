"""A child's account, its parent's page, and every player's choice of who may reach him."""

import re

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.test import Client

from accounts import children, usernames
from accounts.models import User
from games.matches.starting import challenges
from games.models import Match
from games.people import acquaintances, audience, parents, personal_data
from tests.support.api import Api, error_of
from tests.support.clubs import Event, League, make_club
from tests.support.matches import PASSWORD, PIN, Game, make_challenge, make_child, make_guest, make_player
from tests.support.pages import browser_of, download_of, log_in, sign_up, words_of


@pytest.fixture
def mia(db):
    return make_child("mia")


def challenge(player, name):
    return Api(player).post("/matches", {"opponent": name, "size": "small"}).status_code


def say(player, game_id, text):
    return Api(player).post(f"/matches/{game_id}/chat", {"text": text}).status_code


def unlocked(child):
    browser = browser_of(child)
    browser.post("/account/parent/", {"act": "unlock", "pin": PIN})
    return browser


def test_sign_up_asks_with_no_answer_chosen_and_a_child_gets_a_made_up_name(db):
    assert not re.search(r'name="is_for"[^>]*checked', Client().get("/accounts/signup/").text)
    for more, error in (
        ({"is_for": ""}, "whether this account is for a child"),
        ({"is_for": "child"}, "from 4 to 12 digits"),
        ({"is_for": "child", "pin": "1234"}, "would guess"),
        ({"is_for": "child", "pin": "90817263", "password1": "90817263"}, "must differ from the password"),
    ):
        assert error in words_of(sign_up(Client(), **more))
    sign_up(Client(), "Mia_Smith_10", is_for="child", pin=" ٧٣-٩١ ")
    child = User.objects.get()
    assert child.is_child and re.fullmatch(r"[A-Za-z]+\d{3}", child.username) and children.is_pin_of(child, PIN)
    assert log_in(Client(), "mia_smith_10") and log_in(Client(), child.username)
    assert "That name is taken" in words_of(sign_up(Client(), "MIA_smith_10"))
    assert download_of(child)["login_name"] == "mia_smith_10"
    sign_up(Client(), "grown", email="", pin=PIN)
    assert not User.objects.get(username="grown").is_child


def test_createplayer_makes_a_child_and_prints_the_pin(db, capsys):
    call_command("createplayer", "kid", "--child", "--password", PASSWORD)
    out, child = capsys.readouterr().out, User.objects.get()
    assert children.is_pin_of(child, re.search(r"PIN is (\d+)", out)[1]) and log_in(Client(), "kid")
    me = Client().get("/api/v1/me", headers={"Authorization": f"Bearer {out.split()[-1]}"}).json()
    assert (me["child"], me["name"]) == (True, child.username)


def test_only_past_opponents_and_the_allowed_can_challenge_a_child(mia, ada, ben):
    assert [challenge(ada, name) for name in ("mia", mia.username, "nobody")] == [404] * 3
    offer = make_challenge(player=mia, listed=True, rated=True, size="small")
    assert f"/players/{mia.username}/" not in browser_of(ada).get(offer.get_absolute_url()).text
    challenges.accept(match_id=offer.pk, player=ada)
    assert [challenge(ada, name) for name in ("mia", mia.username)] == [201, 201]

    parent = unlocked(mia)
    parent.post("/account/parent/", {"act": "allow", "name": " BEN "})
    assert challenge(ben, mia.username) == 201 and "ben" in words_of(parent.get("/people/"))
    parent.post("/account/parent/", {"act": "choose", "challenged_by": "nobody", "written_to_by": "anyone"})
    assert challenge(ada, mia.username) == 403
    assert [match.maker.player for match in Match.objects.filter(status="waiting")] == [ben]
    parent.post("/account/parent/", {"act": "disallow", "friend": ben.pk})
    assert challenge(ben, mia.username) == 404 and not Match.objects.filter(status="waiting")


def test_a_child_chats_only_in_phrases_even_by_a_private_link(mia, ada):
    match = challenges.accept(match_id=make_challenge(player=ada, size="small").pk, player=mia)
    assert [say(one, match.pk, text) for one in (ada, mia) for text in ("Where do you live?", "Hello!")] == [
        403,
        201,
    ] * 2
    assert error_of(Api(mia).post("/webhooks", {"url": "http://127.0.0.1/hook"})) == (403, "forbidden")


def test_an_opponent_sees_only_his_own_matches_with_the_child(mia, ada, ben):
    games = [Game.start(mia, rival).pass_turns(2) for rival in (ada, ben)]
    for game in games:
        game.resign("blue")
    profile = browser_of(ada).get(f"/players/{mia.username}/").text
    assert games[0].id in profile and games[1].id not in profile
    assert [browser_of(ada).get(f"/matches/{game.id}/replay/").status_code for game in games] == [200, 404]
    assert games[0].id in browser_of(ada).get("/players/ada/").text
    assert games[0].id not in Client().get("/players/ada/").text
    parents.allow(child=mia, name="ada")
    assert browser_of(ada).get(f"/matches/{games[1].id}/replay/").status_code == 200


def test_a_child_plays_in_the_league_but_sees_no_strangers_tournament(clock, mia, ada):
    assert League([mia, ada]).advance().pairs() == [sorted([mia.username, "ada"])]
    event = Event([], maker=make_player(is_staff=True))
    assert event.id in Client().get("/tournaments/").text and event.id not in browser_of(mia).get("/tournaments/").text
    assert Api(mia).post(f"/tournaments/{event.id}/join").status_code == 404


def test_nothing_of_the_parents_changes_without_the_pin(clock, mia, ada):
    browser, acts = browser_of(mia), ({"act": "end"}, {"act": "allow", "name": "ada"}, {"act": "pin", "pin": "8080"})

    def is_untouched():
        for act in acts:
            browser.post("/account/parent/", act)
        browser.post("/account/reach/", {"challenged_by": "anyone", "written_to_by": "anyone"})
        now = User.objects.get(pk=mia.pk)
        return (now.is_child, now.parent_pin, now.challenged_by, now.allowed_friends.count()) == (
            True,
            mia.parent_pin,
            "people",
            0,
        )

    wrong = browser.post("/account/parent/", {"act": "unlock", "pin": "7392"})
    assert "That is not the PIN" in words_of(wrong) and 'value="7392"' not in wrong.text and is_untouched()
    browser.post("/account/parent/", {"act": "unlock", "pin": PIN})
    clock.run(minutes=6)
    assert is_untouched()
    for _ in range(10):
        browser.post("/account/parent/", {"act": "unlock", "pin": PASSWORD})
    assert "tried too often" in words_of(browser.post("/account/parent/", {"act": "unlock", "pin": PIN}))
    clock.run(hours=3)
    browser.post("/account/parent/", {"act": "unlock", "pin": PIN})
    browser.post("/account/parent/", {"act": "end"})
    assert Client().get(f"/players/{mia.username}/").status_code == 200
    assert browser_of(ada).get("/players/mia/").status_code == 404


def test_a_child_joins_a_club_only_with_the_pin(mia):
    club, _ = make_club()
    join = f"/clubs/join/{club.link_key}/"
    assert browser_of(mia).post(join)["Location"].startswith("/account/parent/?next=") and not mia.memberships.all()
    unlocked(mia).post(join)
    assert challenge(club.leader, mia.username) == 201


def test_an_old_account_becomes_a_childs_and_its_name_leaves_every_page(game, ada, ben):
    game.pass_turns(2).resign("red")
    stranger = make_challenge(player=make_player(), opponent="ada", size="small")
    browser_of(ada).post("/account/child/", {"password": PASSWORD, "pin": PIN})
    assert Match.objects.get(pk=stranger.pk).status == "finished" and log_in(Client(), "ada")
    assert [Client().get(page).status_code for page in ("/players/ada/", f"/matches/{game.id}/replay/")] == [404, 404]
    assert "ada" not in words_of(browser_of(ben).get("/matches/")).split()
    club, _ = make_club()
    refused = browser_of(club.leader).post("/account/child/", {"password": PASSWORD, "pin": PIN})
    assert "cannot be a child’s" in words_of(refused)


def test_a_player_chooses_who_may_challenge_him(game, ada, ben):
    followed, stranger = make_player(), make_player()
    acquaintances.follow(player=ada, other=followed)
    for choice, answers in (("people", [201, 201, 403]), ("nobody", [403] * 3), ("anyone", [201] * 3)):
        browser_of(ada).post("/account/reach/", {"challenged_by": choice, "written_to_by": "anyone"})
        assert [challenge(one, "ada") for one in (ben, followed, stranger)] == answers
        assert ("?opponent=ada" in browser_of(stranger).get("/players/?q=ada").text) == (choice == "anyone")


def test_a_player_chooses_who_may_write_to_him_and_still_hears_of_challenges(game, ada, ben):
    audience.choose(player=ada, challenged_by="anyone", written_to_by="people")
    assert (say(ben, game.id, "psst"), say(ben, game.id, "Hello!")) == (403, 201)
    acquaintances.follow(player=ada, other=ben)
    assert say(ben, game.id, "psst") == 201
    audience.choose(player=ada, challenged_by="anyone", written_to_by="nobody")
    assert (say(ben, game.id, "Hello!"), challenge(ben, "ada")) == (403, 201)
    assert "challenged" in [notice["kind"] for notice in Api(ada).get("/notices").json()["items"]]


def test_nobody_is_listed_for_being_new(ada):
    assert "ada" not in words_of(Client().get("/players/")).split()


def test_a_guests_nickname_never_reaches_a_child(mia, ada):
    guest = make_guest("text me 07700 900456")
    offer = make_challenge(player=guest, size="small")
    assert "07700" in browser_of(ada).get(offer.get_absolute_url()).text
    assert "07700" not in browser_of(mia).get(offer.get_absolute_url()).text
    challenges.accept(match_id=offer.pk, player=mia)
    for path in (offer.get_absolute_url(), "/matches/", "/people/", "/api/v1/matches", "/api/v1/me/notices"):
        assert "07700" not in browser_of(mia).get(path).text, path
    browser, about = browser_of(mia), f"/players/{guest.username}"
    pages = [browser.get(f"{about}/report/"), browser.post(f"{about}/report/", {"text": "Rude"}, follow=True)]
    pages += [browser.post(f"{about}/block/", follow=True), browser.get("/account/")]
    data = str(personal_data.export(mia))
    pages.append(browser.post(f"{about}/unblock/", follow=True))
    for text in (data, *(page.text for page in pages[:1] + pages[2:])):
        assert "A guest" in text and "07700" not in text


@pytest.mark.parametrize(("name", "words"), [("call_07700-900456", "telephone"), ("Quick_Lynx811", "looks too much")])
def test_no_new_name_holds_a_telephone_number_or_poses_as_a_childs(db, name, words):
    with pytest.raises(ValidationError, match=words):
        usernames.free_name(name)
    assert usernames.free_name("QuickLynx") and usernames.free_name("ada_20140101")


def test_deleting_the_account_and_reading_a_strangers_club_name_take_the_pin(mia):
    club, _ = make_club()
    for path in ("/account/delete/", f"/clubs/join/{club.link_key}/report/"):
        assert browser_of(mia).post(path, {"password": PASSWORD})["Location"].startswith("/account/parent/?next=")
    unlocked(mia).post("/account/delete/", {"password": PASSWORD})
    assert User.objects.get(pk=mia.pk).deleted_at


def test_the_name_that_logs_a_child_in_opens_no_profile(mia, ada):
    parents.allow(child=mia, name="ada")
    assert [Api(ada).get(f"/players/{name}").status_code for name in ("mia", mia.username)] == [404, 200]
