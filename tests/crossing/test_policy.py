"""The policy's predicates agree with its querysets, and what it bars is closed wherever it stands."""

from itertools import product

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Block, User
from games import policy
from games.matches.beside_play import draws
from games.models import Follow, Match
from games.people import account, bot_accounts, complaints, parents
from games.policy.abilities import ABILITIES, KINDS
from games.staff import moderation, sanctions
from tests.admin.office import promote
from tests.crossing.players import player_of
from tests.support.api import Api, error_of
from tests.support.clubs import make_club
from tests.support.matches import Game, make_challenge, make_player
from tests.support.pages import browser_of, words_of


@pytest.fixture
def everyone(db):
    """Each kind in two clubs, and each suspended and deleted. One has blocked another, and one owns a bot."""
    clubs = make_club()[0], make_club()[0]
    players = [player_of(kind, club) for club in (*clubs, *clubs) for kind in KINDS]
    User.objects.filter(pk__in=[one.pk for one in players[2 * len(KINDS) :]]).update(suspended_at=timezone.now())
    for player in players[3 * len(KINDS) :]:
        account.delete_account(player=player)
    bot_accounts.make(owner=players[0], name="acorn")
    Block.objects.create(blocker=players[len(KINDS)], blocked=players[0])
    child = players[KINDS.index("child")]
    Game.start(child, make_player())
    parents.allow(child=child, name=make_player().username)
    for audience in ("people", "nobody"):
        Follow.objects.create(follower=make_player(challenged_by=audience), followed=players[0])
    return list(User.objects.all())


def test_each_ability_is_the_same_as_a_predicate_and_as_a_condition(everyone):
    for ability in ABILITIES:
        assert set(User.objects.filter(policy.able_to(ability))) == {
            one for one in everyone if policy.can(one, ability)
        }


def test_so_are_knowing_and_reaching(everyone):
    for reader in (None, *(one for one in everyone if policy.can(one, "play"))):
        known = {one for one in everyone if policy.may_know_of(reader, one)}
        reachable = {one for one in everyone if policy.refusal_between(reader, one, "play") is None}
        welcome = {one for one in everyone if policy.refusal_between(reader, one, "challenge") is None}
        assert set(User.objects.filter(policy.challengeable_by(reader))) == welcome
        assert set(User.objects.filter(policy.known_to(reader))) == known
        assert set(User.objects.filter(policy.reachable_by(reader))) == reachable


def test_a_blocked_opponent_offers_no_draw_but_can_accept_one(game, ada, ben):
    complaints.block(player=ada, other=ben)
    assert error_of(Api(ben).post(f"/matches/{game.id}/draw", {"answer": "offer"})) == (403, "forbidden")
    assert 'data-part="offer-draw" data-refused' in browser_of(ben).get(f"/matches/{game.id}/").text
    for player, answer in ((ada, "offer"), (ben, "accept")):
        draws.answer_draw(match_id=game.id, player=player, answer=answer)
    assert game.match.reason == "draw"


@pytest.mark.parametrize("cause", ["block", "suspension"])
def test_challenges_that_can_no_longer_be_accepted_are_closed(ada, ben, cause):
    hers, his = (bot_accounts.make(owner=owner, name=f"{owner}bot")[0] for owner in (ada, ben))
    for one, another in product((ada, hers), (ben, his)):
        make_challenge(player=one, opponent=another.username, size="small")
        make_challenge(player=another, opponent=one.username, size="small")
    untouched = make_challenge(player=make_player(), opponent="ada", size="small")
    if cause == "block":
        complaints.block(player=ada, other=ben)
    else:
        sanctions.suspend(actor=promote(make_player()), player=ben)
    assert list(Match.objects.filter(status="waiting")) == [untouched]
    assert "ben" not in words_of(browser_of(ada).get("/matches/")).split()


def test_a_replay_marks_a_bot(ada, ben):
    game = Game.start(bot_accounts.make(owner=ada, name="acorn")[0], ben).pass_turns(2)
    game.resign("red")
    assert "acorn Bot against ben" in words_of(Client().get(f"/matches/{game.id}/replay/"))


def test_a_player_whose_only_rated_match_was_annulled_has_no_rating_anywhere(ada, ben):
    game = Game.start(ada, ben, rated=True).pass_turns(2)
    game.resign("red")
    moderation.annul(actor=promote(make_player()), match=game.match)
    make_challenge(player=ada, listed=True, size="small")
    pages = {page: words_of(Client().get(page)) for page in ("/lobby/", "/players/?q=ada", "/players/ada/")}
    assert "ada Unrated" in pages["/lobby/"] and not any("1500" in text for text in pages.values())
