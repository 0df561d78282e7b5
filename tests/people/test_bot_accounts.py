import io
import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from games.api import match_shapes, player_shapes
from games.contests.tournaments import entries, results, rounds
from games.errors import Refusal
from games.matches import listing
from games.matches.starting import challenges
from games.models import Rating
from games.people import account, bot_accounts, complaints
from games.staff import sanctions
from tests.support.api import Api, checked, error_of, user_for_token
from tests.support.clubs import Event
from tests.support.matches import Game, make_challenge, make_guest, make_player, pair_quickly
from tests.support.pages import browser_of, words_of


@pytest.fixture
def acorn(clock, ada):
    return bot_accounts.make(owner=ada, name="acorn")[0]


def test_createplayer_makes_a_bot_with_or_without_an_owner(ada):
    output = io.StringIO()
    call_command("createplayer", "acorn", "--bot", "--owner", "ADA", stdout=output)
    token = output.getvalue().splitlines()[-1]
    assert Client(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/me").json()["bot"] is True
    assert User.objects.get(username="acorn").owner == ada
    for wrong in (["--owner", "ada"], ["--bot", "--owner", "acorn"], ["--bot", "--admin"]):
        with pytest.raises(CommandError):
            call_command("createplayer", "other", *wrong)


def test_only_a_person_with_an_account_owns_bots_and_at_most_five(ada, acorn):
    statuses = [Api(ada).post("/bots", {"name": name}).status_code for name in ("Acorn", *"abcde")]
    assert statuses == [422, 201, 201, 201, 201, 409]
    assert error_of(Api(acorn).post("/bots", {"name": "x"}))[0] == 409
    assert error_of(Api(make_guest()).post("/bots", {"name": "x"}))[0] == 403


def test_its_owner_alone_replaces_its_token_and_takes_it_with_him(ada, ben, acorn):
    old = Api(acorn)
    assert browser_of(ben).post(f"/account/bots/{acorn.pk}/token/").status_code == 404
    assert "stf_" in browser_of(ada).post(f"/account/bots/{acorn.pk}/token/").text
    assert old.get("/me").status_code == 401
    game = Game.start(acorn, ben)
    account.delete_account(player=ada)
    assert game.match.winner == "blue" and User.objects.named("acorn") is None


def test_a_bot_is_ranked_among_bots_and_marked_wherever_it_is_met(ben, acorn):
    game = Game.start(acorn, ben, rated=True).pass_turns(2)
    game.resign("blue")
    api = Api(ben)
    boards = [
        checked(api.get(f"/leaderboard?bots={bots}"), player_shapes.Leaderboard)["items"] for bots in ("false", "true")
    ]
    assert [[(one["name"], one["rank"]) for one in board] for board in boards] == [[("ben", 1)], [("acorn", 1)]]
    assert "acorn" not in browser_of(ben).get("/leaderboard/").text and "acorn" in browser_of(ben).get("/bots/").text
    profile = checked(api.get("/players/acorn"), player_shapes.Profile)
    assert (profile["owner"], profile["online"], profile["rating"]) == ("ada", False, boards[1][0]["rating"])
    (summary,) = checked(api.get("/matches"), match_shapes.Summaries)["items"]
    assert summary["rated"] and summary["opponent_is_bot"] and summary["clock"]["seconds"] == 259200
    make_challenge(player=acorn, listed=True)
    for path in ("/matches/", "/players/?q=acorn", "/players/acorn/", "/players/ben/", "/lobby/"):
        assert "acorn Bot" in words_of(browser_of(ben).get(path)), path


def test_a_match_against_ones_own_bot_changes_no_rating(ada, acorn):
    Game.start(ada, acorn, rated=True).pass_turns(2).resign("blue")
    assert not Rating.objects.exists()


def test_quick_pairing_neither_takes_a_bot_nor_gives_one(ben, acorn):
    bot_accounts.note_online(acorn)
    make_challenge(player=acorn, listed=True, clock=120)
    assert pair_quickly(player=ben, clock=120).status == "waiting"
    with pytest.raises(Refusal, match="for people"):
        pair_quickly(player=acorn, clock=120)


def test_a_bot_may_play_several_live_matches(ben, acorn):
    bot_accounts.note_online(acorn)
    posted = make_challenge(player=acorn, listed=True, clock=120)
    Game.start(ben, acorn, clock=120)
    assert list(listing.open_challenges(None)) == [posted]
    assert challenges.accept(match_id=posted.pk, player=make_player()).status == "playing"


def test_it_is_online_for_a_minute_after_a_call_and_not_to_whoever_blocks_it(ada, ben, acorn, clock):
    def online_for(reader):
        return [one["name"] for one in checked(Api(reader).get("/bots"), player_shapes.OnlineBots)["items"]]

    assert online_for(ada) == []
    Api(acorn).get("/matches")
    complaints.block(player=ben, other=acorn)
    assert (online_for(ada), online_for(ben)) == (["acorn"], [])
    clock.run(seconds=61)
    assert online_for(ada) == []


def test_its_live_challenge_leaves_the_lobby_while_it_is_offline(acorn, clock):
    live, slow = (make_challenge(player=acorn, listed=True, clock=seconds) for seconds in (120, 86400))
    assert set(listing.open_challenges(None)) == {slow}
    bot_accounts.note_online(acorn)
    assert set(listing.open_challenges(None)) == {live, slow}
    clock.run(seconds=61)
    assert set(listing.open_challenges(None)) == {slow}


def test_a_blocked_person_cannot_go_on_through_his_bot(ada, ben, acorn):
    game, bystander = Game.start(acorn, ben), make_player()
    sent = make_challenge(player=acorn, opponent="ben")
    posted = make_challenge(player=acorn, listed=True)
    complaints.block(player=ben, other=ada)
    sent.refresh_from_db()
    assert sent.status == "finished"
    assert error_of(Api(acorn).post("/matches", {"opponent": "ben"}))[0] == 403
    assert error_of(Api(acorn).post(f"/matches/{game.match.pk}/chat", {"text": "Hello"}))[0] == 403
    assert [list(listing.open_challenges(reader)) for reader in (ben, bystander)] == [[], [posted]]
    assert [list(bot_accounts.online(reader)) for reader in (ben, bystander)] == [[], [acorn]]


def test_a_block_of_a_bot_leaves_its_owner_and_other_bots_free(ada, ben, acorn):
    bot_accounts.note_online(ownerless := make_player(is_bot=True))
    complaints.block(player=ben, other=acorn)
    assert list(bot_accounts.online(ben)) == [ownerless]
    posted = make_challenge(player=ada, listed=True)
    assert list(listing.open_challenges(ben)) == [posted]
    assert Api(ada).post("/matches", {"opponent": "ben"}).status_code == 201


def test_its_owner_is_not_offered_to_block_or_report_it(ada, ben, acorn):
    assert ["/report/" in browser_of(reader).get("/players/acorn/").text for reader in (ada, ben)] == [False, True]


def test_it_is_suspended_and_reinstated_with_its_owner_unless_it_was_suspended_before(ada, acorn, clock):
    admin, (rude, _) = make_player(is_staff=True, is_superuser=True), bot_accounts.make(owner=ada, name="rude")
    sanctions.suspend(actor=admin, player=rude)
    clock.run(seconds=1)
    sanctions.suspend(actor=admin, player=ada)
    assert Api(acorn).get("/me").status_code == 403
    sanctions.reinstate(actor=admin, player=ada)
    assert [Api(bot).get("/me").status_code for bot in (acorn, rude)] == [200, 403]


def test_staff_do_not_judge_their_own_bot_nor_the_owner_of_one_that_they_play(ada, acorn):
    admin = make_player(is_staff=True, is_superuser=True)
    Game.start(admin, acorn)
    for player in (bot_accounts.make(owner=admin, name="own")[0], ada):
        with pytest.raises(Refusal, match="Ask another"):
            sanctions.suspend(actor=admin, player=player)


def test_an_organiser_cannot_set_the_result_of_his_own_bot(ben):
    event = Event([ben], takes_bots=True)
    entries.join(tournament_id=event.now.pk, player=bot_accounts.make(owner=event.now.maker, name="own")[0])
    rounds.start_round(tournament_id=event.now.pk, player=event.now.maker)
    with pytest.raises(Refusal, match="your own match"):
        results.correct(tournament_id=event.now.pk, player=event.now.maker, round_number=1, board=1, result="red")


def test_it_enters_only_a_tournament_that_allows_bots(acorn):
    assert Event([acorn], takes_bots=True).now.entries.count() == 1
    with pytest.raises(Refusal, match="Bots cannot"):
        Event([acorn])


def test_reloading_a_new_token_keeps_it(ada):
    bot, browser = bot_accounts.make(owner=ada, name="acorn")[0], browser_of(ada)
    for page, holder in ((f"/account/bots/{bot.pk}/token/", bot), ("/account/tokens/", ada)):
        first, again = (re.search(r"stf_[\w-]+", browser.post(page, {"once": "a", "label": "x"}).text)[0] for _ in "12")
        assert first == again and user_for_token(first) == holder and holder.api_tokens.count() == 1
        holder.api_tokens.all().delete()
        assert "an old one" in browser.post(page, {"once": "a", "label": "x"}).text and not holder.api_tokens.exists()
