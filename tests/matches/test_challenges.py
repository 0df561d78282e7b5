from collections import Counter
from functools import partial

import pytest

from accounts.models import Block
from games.engine import commitment_of
from games.engine.defaults import default_rules
from games.errors import Refusal
from games.matches import listing
from games.matches.beside_play import chat, draws
from games.matches.starting import challenges, rematches
from games.study import records
from tests.support.matches import Game, make_challenge, make_player
from tests.support.racing import race


def refusal_code(call, **arguments):
    with pytest.raises(Refusal) as refusal:
        call(**arguments)
    return refusal.value.code


def test_each_match_has_its_own_field_seed_and_lot(ada):
    matches = [make_challenge(player=ada, size="small") for _ in range(40)]
    assert len({match.seed for match in matches}) == len({str(match.field) for match in matches}) == 40
    assert set(Counter(match.maker.side for match in matches)) == {"red", "blue"}
    assert matches[0].commitment == commitment_of(bytes.fromhex(matches[0].seed))
    assert matches[0].rules == default_rules("small").to_json()


def test_each_players_nonce_and_team_go_to_his_own_side(ada, ben):
    challenge = make_challenge(player=ada, opponent="  BEN ", nonce="a1", team=["boy"] * 3)
    match = challenges.accept(match_id=challenge.pk, player=ben)
    mine, theirs = match.seat_of(ada), match.seat_of(ben)
    assert (mine.nonce, mine.nonce_by_server, mine.team) == ("a1", False, ["boy"] * 3)
    assert (len(theirs.nonce), theirs.nonce_by_server, theirs.team) == (32, True, ben.team)


def test_a_nonce_that_the_server_makes_for_the_maker_follows_from_the_commitment(ada):
    match = make_challenge(player=ada)
    assert (match.maker.nonce, match.maker.nonce_by_server) == (match.commitment[:32], True)


def test_against_the_computer_its_nonce_is_fixed_before_the_persons(ada):
    challenge = make_challenge(player=ada, computer="hard")
    fixed = challenge.invitee.nonce
    match = challenges.accept(match_id=challenge.pk, player=ada, nonce="cafe")
    assert (match.invitee.nonce, match.maker.nonce, match.clock_seconds) == (fixed, "cafe", None)


def test_of_several_who_accept_at_once_one_gets_the_match_and_the_others_are_told(transactional_db):
    challenge = make_challenge(player=make_player(), listed=True)
    takers = [partial(challenges.accept, match_id=challenge.pk, player=make_player()) for _ in range(4)]
    assert sorted(race(*takers)) == ["ok", "taken", "taken", "taken"]
    assert (challenge.turns.count(), list(listing.open_challenges(None))) == (1, [])


@pytest.mark.parametrize("blocker", ["ada", "ben"])
def test_a_block_works_both_ways(ada, ben, game, blocker):
    listed = make_challenge(player=ada, listed=True)
    assert list(listing.open_challenges(ben)) == [listed] and not listing.open_challenges(ada)
    Block.objects.create(
        **dict(zip(("blocker", "blocked"), (ada, ben) if blocker == "ada" else (ben, ada), strict=True))
    )
    assert not listing.open_challenges(ben)
    assert refusal_code(challenges.accept, match_id=listed.pk, player=ben) == "not_found"
    assert refusal_code(make_challenge, player=ben, opponent="ada") == "forbidden"
    assert refusal_code(chat.say, match_id=game.id, player=ben, text="hi") == "forbidden"


def test_a_rematch_swaps_sides_keeps_the_terms_and_is_made_once(ada, ben):
    game = Game.start(ada, ben, rated=True, clock=120)
    assert refusal_code(rematches.rematch, match_id=game.id, player=ada) == "not_over"
    game.resign("red")
    declined = rematches.rematch(match_id=game.id, player=ada)
    challenges.decline(match_id=declined.pk, player=ben)
    offer = rematches.rematch(match_id=game.id, player=ada)
    assert declined != offer == rematches.rematch(match_id=game.id, player=ada)
    assert game.view("blue")["rematch"] == offer.pk
    match = rematches.rematch(match_id=game.id, player=ben)
    assert (match, match.status, match.sides["red"].player) == (offer, "playing", ben)
    assert (match.size, match.rated, match.clock_seconds) == ("small", True, 120)


def test_two_rematch_offers_at_once_make_one_match(transactional_db):
    players = make_player(), make_player()
    game = Game.start(*players)
    game.resign("red")
    assert race(*(partial(rematches.rematch, match_id=game.id, player=player) for player in players)) == ["ok", "ok"]
    assert (game.match.rematch.status, players[0].seats.count()) == ("playing", 2)


def test_my_matches_puts_those_waiting_on_me_first_and_the_most_urgent_on_top(ada, ben):
    finished, their_turn = Game.start(ada, ben), Game.start(ben, ada)
    finished.resign("red")
    my_challenge, their_challenge = (
        make_challenge(player=ada),
        make_challenge(player=ben, opponent="ada"),
    )
    slow, urgent = Game.start(ada, ben, clock=604800), Game.start(ada, ben, clock=86400)
    summaries = [listing.summary_of(seat) for seat in listing.seats_of(ada)[:100]]
    assert [(summary["id"], summary["waiting_on_you"]) for summary in summaries] == [
        (urgent.id, True),
        (slow.id, True),
        (their_challenge.pk, True),
        (their_turn.id, False),
        (my_challenge.pk, False),
        (finished.id, False),
    ]


def test_a_draw_needs_both_and_an_offer_lapses_when_the_other_ends_a_turn(game, ada, ben):
    answer = partial(draws.answer_draw, match_id=game.id)
    version = game.view("blue")["version"]
    answer(player=ada, answer="offer")
    assert (game.view("blue")["draw_offer"], game.view("blue")["version"]) == ("red", version)
    assert refusal_code(answer, player=ada, answer="accept") == "not_possible"
    answer(player=ben, answer="decline")
    assert refusal_code(answer, player=ada, answer="offer") == "not_possible"
    game.end_turn()
    game.end_turn()
    answer(player=ada, answer="offer")
    assert game.end_turn()["draw_offer"] == "red"
    assert game.end_turn()["draw_offer"] is None
    answer(player=ada, answer="offer")
    answer(player=ben, answer="accept")
    assert records.record_of(game.match)["actions"][-1] == {"type": "draw"}
