"""When turn mail and reminders leave. The clock starts on a Monday at 12:00 UTC."""

import pytest
from django.db import connection

from games.matches.timing import clocks, vacation
from games.models import Mail, Notice
from games.notices import dispatch, preferences
from games.notices.mail import sending
from tests.support.matches import Game, make_player
from tests.support.notices import drain

pytestmark = pytest.mark.once

TURN, REMINDER = "Your turn against ada", "Time is running out against ada"


def subjects(mails):
    return [mail.subject for mail in mails]


def bens_turn_against(opponent, ben, **terms):
    game = Game.start(opponent, ben, **terms)
    game.end_turn()
    return game


@pytest.mark.parametrize("delay", [180, 5])
def test_it_is_due_after_the_delay_and_comes_once(settings, post, game, delay):
    settings.TURN_EMAIL_DELAY = delay
    game.end_turn()
    assert post(seconds=delay - 1) == []
    assert subjects(post(seconds=1)) == [TURN]
    assert post(days=1) == []


def test_with_no_delay_it_goes_at_once(settings, post, game):
    settings.TURN_EMAIL_DELAY = 0
    game.end_turn()
    assert subjects(post()) == [TURN]


@pytest.mark.parametrize("seconds_a_turn", [120, 259200])
def test_live_play_sends_no_turn_mail(post, smtp, ada, ben, seconds_a_turn):
    game = Game.start(ada, ben, clock=seconds_a_turn)
    for _ in range(6):
        post(seconds=100)
        game.end_turn()
    assert subjects(smtp.inbox) == (["ben accepted your challenge"] if seconds_a_turn == 120 else [])


def test_acting_puts_it_off_and_a_half_played_turn_is_still_mailed(post, bens_turn):
    for hexagon in ((15, 29), (14, 29), (13, 29)):
        assert post(seconds=170) == []
        bens_turn.move("blue1", hexagon)
    assert post(seconds=179) == []
    [mail] = post(seconds=1)
    assert mail.subject == TURN and "You have begun this turn, but not ended it." in mail.text


def test_an_open_tab_suppresses_nothing(post, bens_turn, ben, client):
    client.force_login(ben)
    for _ in range(3):
        assert client.get(f"/api/v1/matches/{bens_turn.id}").status_code == 200
        mails = post(minutes=1)
    assert subjects(mails) == [TURN]


def test_matches_due_together_make_one_mail_with_the_most_urgent_first(post, ada, ben):
    slow = bens_turn_against(ada, ben)
    post(seconds=40)
    fast = bens_turn_against(make_player("cy"), ben, clock=86400)
    assert post(seconds=140) == []
    [mail] = post(seconds=40)
    assert mail.subject == "Your turn against cy and ada in 2 matches"
    assert mail.links[:2] == [fast.match.full_url, slow.match.full_url]
    assert len(mail.pictures) == 2


def test_a_stream_of_turns_is_throttled_and_none_is_lost(post, ben):
    games, arrivals = [], []
    for step in range(22):
        if step < 10:
            games.append(bens_turn_against(make_player(), ben))
        arrivals += [((step + 1) * 30, mail) for mail in post(seconds=30)]
    assert [second for second, _ in arrivals] == [240, 420, 600]
    told = [link for _, mail in arrivals for link in mail.links if "/matches/" in link]
    assert sorted(told) == sorted(game.match.full_url for game in games)


def test_a_digest_comes_at_my_hour_with_every_turn_that_can_wait(post, ada):
    ben = make_player("ben", time_zone="Europe/Berlin")
    preferences.choose(player=ben, turns="digest", digest_hour=9)
    bens_turn_against(ada, ben)
    assert post(hours=10) == []
    bens_turn_against(make_player("cy"), ben, clock=86400)
    assert post(hours=9, minutes=59) == []
    assert subjects(post(minutes=1)) == ["Your turn against cy and ada in 2 matches"]


def test_a_turn_does_not_wait_for_a_digest_that_would_cost_half_its_time(post, ada, ben):
    preferences.choose(player=ben, turns="digest", digest_hour=0)
    bens_turn_against(make_player("cy"), ben)
    bens_turn_against(ada, ben, clock=86400)
    assert subjects(post(minutes=3)) == [TURN]
    assert subjects(post(hours=11, minutes=57)) == ["Your turn against cy"]


def test_giving_up_the_digest_frees_the_turns_that_waited_for_it(post, bens_turn, ben):
    preferences.choose(player=ben, turns="digest")
    assert post(hours=1) == []
    preferences.choose(player=ben, turns="at_once")
    assert subjects(post()) == [TURN]


def test_one_reminder_comes_at_four_fifths_of_the_time(post, bens_turn):
    assert subjects(post(hours=57, minutes=35)) == [TURN]
    assert post(seconds=59) == []
    [mail] = post(minutes=3)
    assert mail.subject == REMINDER and "Thursday 18 March 2027, 12:00 UTC" in mail.text
    assert post(hours=14) == []


def test_the_live_clock_has_no_reminder(settings, post, ada, ben):
    settings.TURN_EMAIL_DELAY = 0
    bens_turn_against(ada, ben, clock=120)
    assert subjects(post()) == [TURN]
    assert post(seconds=119) == []


def test_a_gift_of_time_moves_the_reminder(post, bens_turn, ada):
    post(hours=1)
    clocks.give_time(match_id=bens_turn.id, player=ada)
    assert post(hours=80, minutes=35) == []
    assert subjects(post(minutes=1)) == [REMINDER]


def test_a_vacation_that_runs_out_by_itself_is_followed_by_a_reminder(post, bens_turn, ben):
    post(hours=1)
    assert subjects(post(hours=69)) == [REMINDER]
    vacation.start(player=ben)
    assert subjects(post(days=30)) == ["Your vacation is over"]
    assert subjects(post(minutes=3)) == [REMINDER]


def test_mail_that_is_first_up_after_an_outage_counts_the_time_to_be_given_back(clock, smtp, post, bens_turn):
    clock.traveller.shift(4 * 86400)
    drain(sending.Sender())
    [mail] = smtp.inbox
    assert mail.subject == TURN and "reminder" not in mail.text
    clock.outage(seconds=0)
    assert f"{bens_turn.match.deadline:%d %B %Y, %H:%M}" == "22 March 2027, 12:00"
    assert "22 March 2027, 12:00" in mail.text
    assert post(hours=57, minutes=35) == []
    assert subjects(post(minutes=1)) == [REMINDER]


def test_notices_cost_a_move_no_query_and_the_end_of_a_turn_one_round_trip(game):
    def notice_queries(act):
        sent = []
        with connection.execute_wrapper(lambda execute, sql, *rest: sent.append(sql) or execute(sql, *rest)):
            act()
        return sum("games_mail" in sql or "games_notice" in sql for sql in sent)

    assert notice_queries(lambda: game.move("red1", (9, 2))) == 0
    # SQLite takes the turn's notice and its reminder one by one, within this process.
    assert notice_queries(game.end_turn) == (1 if connection.vendor == "postgresql" else 2)
    dispatch.dispatch_notices()
    assert set(Notice.objects.filter(kind__in=("turn", "reminder")).values_list("turn", flat=True)) == {2}
    assert list(Mail.objects.values_list("kind", "turn")) == [("turn", 2)]
