"""The notices on the site, and how far a player has followed a match."""

from datetime import timedelta

import pytest

from games.api import match_shapes, notice_shapes
from games.matches.beside_play import chat, draws
from games.matches.starting import challenges
from games.matches.timing import clocks, vacation
from games.models import Notice
from games.notices import dispatch, inbox, outbox, preferences
from games.people import account, complaints, guests
from games.staff import moderation
from tests.support.api import Api, checked, error_of
from tests.support.matches import Game, make_challenge, make_guest, make_player, share_device
from tests.support.pages import download_of


def told(player):
    return [notice["text"] for notice in inbox.notices_of(player)]


def challenge(player, opponent=None, **terms):
    return make_challenge(player=player, opponent=opponent, size="small", **terms)


def test_a_notice_shows_for_as_long_as_it_is_true(game, ada, ben):
    assert (told(ada), told(ben)) == (["Your turn against ben", "ben accepted your challenge"], [])
    draws.answer_draw(match_id=game.id, player=ada, answer="offer")
    game.end_turn()
    clocks.give_time(match_id=game.id, player=ada)
    assert (told(ada), told(ben)) == ([], ["ada gave you 1 day more", "Your turn against ada", "ada offers a draw"])
    game.end_turn()
    boss = make_player(is_staff=True, is_superuser=True)
    moderation.extend_deadline(actor=boss, match=game.match, by=timedelta(hours=2))
    assert (told(ada), told(ben)) == (["The staff gave you 2 hours more against ben", "Your turn against ben"], [])
    game.resign("red")
    chat.say(match_id=game.id, player=ada, text="Well played")
    assert told(ben) == ["New message from ada", "Match over: you won against ada"]
    moderation.annul(actor=boss, match=game.match)
    assert told(ada) == ["Your match against ben was annulled"]


@pytest.mark.parametrize(
    "turn_down",
    [
        lambda match, ada, ben: challenges.decline(match_id=match.pk, player=ben),
        lambda match, ada, ben: complaints.block(player=ben, other=ada),
    ],
    ids=["declined", "blocked"],
)
def test_the_maker_hears_that_his_challenge_was_turned_down(ada, ben, turn_down):
    match = challenge(ada, "ben")
    assert told(ben) == ["ada challenges you"]
    turn_down(match, ada, ben)
    assert (told(ada), told(ben)) == (["ben declined your challenge"], [])


def test_a_withdrawn_challenge_leaves_nothing_and_an_expired_one_tells_both(clock, ada, ben):
    challenges.decline(match_id=challenge(ada, "ben").pk, player=ada)
    assert told(ada) == told(ben) == []
    for terms in ({"opponent": "ben"}, {"listed": True}, {"computer": "easy"}):
        challenge(ada, **terms)
    clock.run(days=15)
    assert set(told(ada)) == {"Your challenge to ben has expired", "Your challenge expired before anyone took it"}
    assert told(ben) == ["The challenge from ada has expired"]


def test_the_end_of_a_vacation_is_told(clock, ada):
    allowance = vacation.allowance_left(ada)
    vacation.start(player=ada)
    clock.run(seconds=allowance.total_seconds() + 60)
    assert told(ada) == ["Your vacation is over"]


def test_two_on_one_device_are_told_nothing(ada):
    Game(share_device(player=ada, size="small").pk).pass_turns(2).resign("red")
    assert not Notice.objects.exists() and not inbox.turns_by_player([ada.pk])


def test_read_on_one_device_is_read_on_all_and_only_what_was_shown(game, ada, ben):
    laptop, phone = Api(ada), Api(ada)
    shown = checked(laptop.get("/notices"), notice_shapes.Notices)
    assert (shown["unread"], shown["turns"]) == (2, 1)
    chat.say(match_id=game.id, player=ben, text="Hello")
    ids = [item["id"] for item in shown["items"]]
    Api(ben).post("/notices/read", {"ids": ids, "up_to": max(ids)})
    assert phone.get("/notices").json()["unread"] == 3
    laptop.post("/notices/read", {"ids": ids})
    assert [item["kind"] for item in phone.get("/notices").json()["items"] if not item["read"]] == ["chat"]


def test_many_lines_are_one_notice_which_is_read_with_the_last_line(game, ada, ben):
    for text in ("One", "Two", "Three"):
        chat.say(match_id=game.id, player=ada, text=text)
    api, seen = Api(ben), f"/matches/{game.id}/seen"
    for line, unread in ((0, 1), (2, 1), (3, 0)):
        api.put(seen, {"chat": line})
        assert api.get("/notices").json()["unread"] == unread
        assert len(inbox.with_new_messages(ben, [game.seat("blue")])) == unread


def test_what_was_watched_never_goes_back_or_ahead_and_the_opponent_learns_nothing(game, ada, ben):
    api, seen, version = Api(ben), f"/matches/{game.id}/seen", game.view("blue")["version"]
    before = Api(ada).get(f"/matches/{game.id}").json()
    assert api.put(seen, {"events": 10**30, "chat": 9, "present": True}).json() == {"events": version, "chat": 0}
    api.put(seen, {"events": 1})
    assert checked(Api(ben).get(seen), match_shapes.SeenCounts) == {"events": version, "chat": 0}
    assert Api(ada).get(seen).json() == {"events": 0, "chat": 0}
    assert Api(ada).get(f"/matches/{game.id}").json() == before
    assert error_of(Api(make_player()).put(seen, {"events": 1})) == (404, "not_found")


def test_a_topic_can_be_kept_off_the_site(game, ada):
    preferences.choose(player=ada, switches={"site.turn": False, "push.accepted": False})
    assert told(ada) == ["ben accepted your challenge"]


def test_a_long_match_leaves_few_rows_and_old_ones_are_pruned(clock, game, ada, ben):
    for _ in range(12):
        chat.say(match_id=game.id, player=ada, text="Hello")
        game.end_turn()
    before = told(ada), told(ben)
    while dispatch.dispatch_notices():
        pass
    assert (told(ada), told(ben)) == before
    assert sorted(Notice.objects.values_list("kind", flat=True)) == [
        "accepted",
        "challenged",
        "chat",
        "reminder",
        "turn",
    ]
    clock.traveller.shift(timedelta(days=31))
    clock.run()
    dispatch.dispatch_notices()
    clock.traveller.shift(timedelta(days=31))
    assert outbox.prune() == 5 and not Notice.objects.exists()


def test_a_guest_takes_his_notices_to_his_account_and_a_deleted_player_leaves_none(ada, ben, monkeypatch):
    # With letters, a match's random id would now and then spell his name.
    monkeypatch.setattr("games.models.match.ID_LETTERS", "23456789")
    guest = make_guest("Robin")
    game = Game(challenges.accept(match_id=challenge(ada, side="blue").pk, player=guest).pk)
    guests.hand_over(guest=guest, player=ben)
    assert told(ben) == ["Your turn against ada"] == [one["text"] for one in download_of(ben)["notices"]]
    account.delete_account(player=ben)
    assert not ben.notices.exists()
    assert told(ada) == [f"Match over: you won against {game.seat('red').shown_name}"]
    assert "ben" not in str(list(Notice.objects.values()))
