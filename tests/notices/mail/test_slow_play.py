"""What a slow match mails: orders that stop, waiting messages, nudges, and the warning of a match with no clock."""

import pytest

from accounts.models import Block
from games.engine.goals import FLAG, Goal
from games.matches import orders
from games.matches.beside_play import chat
from games.notices import inbox, preferences
from games.people import guests
from tests.support.api import Api, error_of
from tests.support.matches import Game, make_guest
from tests.support.pages import browser_of, words_of


@pytest.fixture
def open_ended(post, ada, ben):
    """With no clock. It is ben's turn, and he has had his mail."""
    game = Game.start(ada, ben, clock=None).pass_turns(1)
    assert "deadline" not in post(minutes=10)[-1].text
    return game


def to(player, mails):
    return [mail for mail in mails if player.email in mail.raw.decode()]


def test_one_mail_tells_all_that_orders_did_and_why_they_stopped(post, game, ada):
    orders.give(match_id=game.id, player=ada, goals=[Goal("red1", FLAG)])
    mails = []
    while game.match.to_move == "blue":
        game.end_turn()
        orders.play_due_turns()
        mails += to(ada, post(hours=5))
    [mail] = mails
    why = "Your orders stopped: a flag has changed hands."
    assert mail.subject == "Your turn against ben" and why in mail.text and "begun this turn" not in mail.text
    assert "In turn 1, your orders moved Mina by 7 hexes." in mail.text
    assert (
        mail.text.count("your orders moved") >= (game.match.turn - 1) // 2 >= 2 and mail.text.count("Blue threw") == 1
    )
    assert [one["text"].endswith(why) for one in inbox.notices_of(ada) if one["kind"] == "turn"] == [True]

    orders.give(match_id=game.id, player=ada, goals=[Goal("red2", (12, 1))], stop="never")
    orders.drop(match_id=game.id, player=ada)
    game.end_turn()
    [later] = to(ada, post(hours=5))
    assert "your orders moved Leo" in later.text and "In turn 1," not in later.text


def test_a_turn_that_dropped_orders_leave_is_mailed_too(post, game, ada):
    orders.give(match_id=game.id, player=ada, goals=[Goal("red1", FLAG)])
    game.end_turn()
    orders.drop(match_id=game.id, player=ada)
    assert [mail.subject for mail in to(ada, post(minutes=10))] == ["Your turn against ben"]


def test_the_turn_mail_counts_the_messages_that_wait_and_never_quotes_them(post, bens_turn, ada, ben):
    for text in ("May I have", "more time?"):
        chat.say(match_id=bens_turn.id, player=ada, text=text)
    [mail] = to(ben, post(minutes=10))
    assert mail.subject == "Your turn against ada" and "more time" not in mail.text
    assert mail.text.count("message") == 1 and "2 messages from ada are waiting for you." in mail.text


def test_a_message_alone_brings_one_mail_a_day_until_it_is_read(post, open_ended, ada, ben):
    def write_and_wait(**span):
        chat.say(match_id=open_ended.id, player=ben, text="Hello?")
        return [mail.subject for mail in post(**span)]

    assert write_and_wait(minutes=1) == []
    assert [write_and_wait(hours=hours) for hours in (1, 20, 5)] == [
        ["New message from ben"],
        [],
        ["New message from ben"],
    ]
    inbox.note_seen(seat=open_ended.seat("red"), events=0, chat=4, present=None)
    assert write_and_wait(minutes=10) == ["New message from ben"]


@pytest.mark.parametrize("why", ["read", "answered", "blocked", "live"])
def test_no_message_is_mailed_that_is(post, ada, ben, why):
    game = Game.start(ada, ben, clock=120 if why == "live" else None)
    game.resign("red")
    post(minutes=10)
    chat.say(match_id=game.id, player=ben, text="Well played")
    if why == "read":
        inbox.note_seen(seat=game.seat("red"), events=0, chat=1, present=None)
    elif why == "answered":
        chat.say(match_id=game.id, player=ada, text="Thanks")
    elif why == "blocked":
        Block.objects.create(blocker=ada, blocked=ben)
    assert to(ada, post(minutes=10)) == []


def test_whoever_waits_can_nudge_once_in_three_days(post, open_ended, ada, ben):
    def nudge(player, game=open_ended):
        return Api(player).post(f"/matches/{game.id}/nudge")

    assert nudge(ada).json()["remarks"][-1]["type"] == "nudged"
    assert error_of(nudge(ada)) == error_of(nudge(ben)) == (409, "not_possible")
    assert [mail.subject for mail in post(days=2, hours=23)] == ["ada is waiting for your turn"]
    assert error_of(nudge(ada)) == (409, "not_possible") and post(hours=1) == []
    assert nudge(ada).status_code == 200
    open_ended.end_turn()
    assert [mail.subject for mail in post(minutes=10)] == ["Your turn against ben"]
    assert error_of(nudge(ben, Game.start(ada, ben))) == (409, "not_possible")
    Block.objects.create(blocker=ada, blocked=ben)
    assert error_of(nudge(ben)) == (403, "forbidden")


def test_a_silent_match_is_called_off_a_whole_month_after_its_warning_and_nobody_loses(post, open_ended, ada, ben):
    open_ended.pass_turns(2)
    assert len(post(days=59)) == 1
    # However late the warning goes out.
    warnings = post(days=200)
    assert [mail.subject for mail in warnings] == [
        f"Your match against {name} will soon be called off" for name in ("ada", "ben")
    ]
    assert all("29 Dec 2027" in mail.text and "nobody loses" in mail.text for mail in warnings)
    assert open_ended.view("red")["clock"]["calls_off_at"].startswith("2027-12-29")
    assert "Called off in 30 days" in words_of(browser_of(ada).get("/matches/"))
    assert post(days=29) == [] and len(post(days=1, minutes=1)) == 2
    view = open_ended.view("blue")
    assert (view["result"], view["counts"]) == ({"winner": None, "reason": "abort"}, False)


def test_a_turn_after_the_warning_keeps_the_match_going(post, open_ended):
    assert len(post(days=61)) == 2
    assert open_ended.end_turn()["clock"]["calls_off_at"] is None
    post(days=59)
    assert open_ended.match.status == "playing" and not open_ended.view("red")["clock"]["calls_off_at"]


def test_a_guest_is_not_cleared_away_while_a_friend_waits_for_him(clock, ada):
    game = Game.start(guest := make_guest(), ada, clock=None)
    clock.run(days=45)
    guests.clear_idle_guests()
    guest.refresh_from_db()
    assert guest.is_active and game.match.status == "playing"


def test_with_no_clock_a_turn_waits_for_the_digest(post, ada, ben):
    preferences.choose(player=ben, turns="digest", switches={"mail.challenged": False})
    Game.start(ada, ben, clock=None).end_turn()
    assert [len(to(ben, post(hours=hours))) for hours in (19, 2)] == [0, 1]
