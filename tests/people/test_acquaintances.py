"""The people whom a player has played or follows."""

from games.matches.beside_play import online
from games.matches.starting import challenges
from games.models import Match
from games.people import account, acquaintances, complaints
from tests.support.api import Api, error_of
from tests.support.clubs import make_club
from tests.support.matches import Game, make_challenge, make_guest, make_player
from tests.support.pages import browser_of, download_of, words_of


def people_of(player):
    items = Api(player).get("/me/people").json()["items"]
    return [(one["name"], one["won"], one["drawn"], one["lost"], one["online"]) for one in items]


def test_it_lists_those_played_or_followed_and_shows_only_the_played_online(ada, ben):
    cy, dan, gone, rude = (make_player(name) for name in ("cy", "dan", "gone", "rude"))
    for other, loser in ((ben, "blue"), (ben, "blue"), (ben, "red"), (gone, "red"), (rude, "red")):
        Game.start(ada, other).resign(loser)
    Game.start(dan, ada)
    make_challenge(player=ada, opponent=make_player().username)
    for _ in range(2):
        assert Api(ada).post("/me/people/CY", method="put").json() == {"following": True}
    account.delete_account(player=gone)
    complaints.block(player=ada, other=rude)
    online.note([ben.pk, cy.pk])
    assert people_of(ada) == [("ben", 2, 0, 1, True), ("cy", 0, 0, 0, False), ("dan", 0, 0, 0, False)]
    assert people_of(cy) == [] and download_of(ada)["follows"] == ["cy"]
    assert "ben Online You: 2 won, 1 lost" in words_of(browser_of(ada).get("/people/"))
    assert '<option value="ben"></option><option value="cy">' in browser_of(ada).get("/matches/new/").text

    online.choose(player=ben, is_shown=False)
    browser_of(ada).post("/players/cy/unfollow/")
    assert people_of(ada) == [("dan", 0, 0, 0, False), ("ben", 2, 0, 1, False)]


def test_nobody_follows_himself_a_strange_child_or_too_many(ada, ben, monkeypatch):
    child = make_club("Mia")[1][0].player
    assert error_of(Api(ada).post(f"/me/people/{child.username}", method="put")) == (404, "not_found")
    assert error_of(Api(ada).post("/me/people/ada", method="put")) == (422, "malformed")
    monkeypatch.setattr(acquaintances, "MOST_FOLLOWED", 1)
    acquaintances.follow(player=ada, other=make_player())
    assert error_of(Api(ada).post("/me/people/ben", method="put")) == (409, "not_possible")


def test_one_tap_challenges_on_the_usual_terms_and_a_second_tap_by_either_finds_that_challenge(ada, ben):
    for terms in ({"clock": 86400, "rated": True}, {"clock": 86400, "rated": True}, {"clock": None}):
        Game.start(ada, ben, **terms).resign("red")
    assert "Small wood · 1 day a turn · rated Challenge" in words_of(browser_of(ada).get("/people/"))
    taps = [
        browser_of(one).post("/people/challenge/", {"player": other.pk})
        for one, other in ((ada, ben), (ada, ben), (ben, ada))
    ]
    match = Match.objects.get(status="waiting")
    assert {tap.url for tap in taps} == {match.get_absolute_url()}
    assert (match.maker.player, match.size, match.clock_seconds, match.rated) == (ada, "small", 86400, True)

    complaints.block(player=ben, other=ada)
    assert "Challenge" not in words_of(browser_of(ada).get("/people/"))
    for other in (ben.pk, make_player().pk, "x"):
        assert browser_of(ada).post("/people/challenge/", {"player": other}).url == "/people/"
    assert not Match.objects.filter(status="waiting").exists()


def test_a_guest_friend_can_be_challenged_again_as_a_friend(ada):
    guest, link = make_guest("Wren"), make_challenge(player=ada, size="small", clock=None)
    Game(challenges.accept(match_id=link.pk, player=guest).pk).resign("red")
    browser_of(ada).post("/people/challenge/", {"player": guest.pk})
    match = Match.objects.get(status="waiting")
    assert (match.invitee.player, match.origin, match.clock_seconds) == (guest, "friends", None)
