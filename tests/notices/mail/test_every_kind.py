"""Mail as a channel of every kind of notice, and what tournaments and suspensions tell a player."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.contests.tournaments import entries, results
from games.errors import Refusal
from games.matches.beside_play import chat
from games.matches.starting import challenges
from games.matches.timing import clocks
from games.models import Mail, Receiver
from games.notices import inbox, preferences, triggers
from games.notices.deliveries import receivers, sending
from games.notices.kinds import KINDS, Kind
from games.notices.mail import subscriptions
from games.staff import sanctions
from tests.admin.office import promote
from tests.notices.test_inbox import told
from tests.support.clubs import Event, make_club
from tests.support.matches import Game, make_challenge, make_player
from tests.support.notices import drain
from tests.support.pages import browser_of

pytestmark = pytest.mark.once
WITHDRAWN = "Кубок: you have been withdrawn"


def to(player, mails):
    return [mail for mail in mails if mail.to == player.email]


def test_a_new_kind_is_a_row_and_a_trigger(post, game, ben, listener, monkeypatch):
    post(hours=1)
    receivers.add_webhook(player=ben, url=f"{listener.url}/hook")
    monkeypatch.setitem(KINDS, "wave", Kind("wave.received", "turn", "%(name)s waves %(times)s times"))
    triggers.notify(game.seat("blue"), "wave", times=3)
    assert told(ben) == [mail.subject for mail in post(minutes=3)] == ["ada waves 3 times"]
    drain(sending.Sender())
    assert [posted.json()["type"] for posted in listener.posted] == ["wave.received"]


def chatter(game, ada, ben):
    clocks.give_time(match_id=game.id, player=ada)
    for text in ("Hello", "100% secret"):
        chat.say(match_id=game.id, player=ada, text=text)
    challenges.decline(match_id=make_challenge(player=ben, opponent="ada").pk, player=ada)


def test_chatter_is_mailed_as_the_player_chooses_and_without_the_words_of_the_chat(post, bens_turn, ada, ben):
    post(hours=1)
    preferences.choose(player=ben, switches={"mail.chat": False})
    chatter(bens_turn, ada, ben)
    assert post(hours=1) == [] and not Mail.objects.filter(kind="time_given").exists()
    preferences.choose(player=ben, switches={"mail": True, "mail.chat": True})
    chatter(bens_turn, ada, ben)
    [mail] = post(minutes=3)
    assert mail.subject == "ada gave you 1 day more (and 1 more)" and "ada declined your challenge" in mail.text
    assert mail.text.count("4 messages from ada are waiting") == 1 and "secret" not in mail.text + mail.html


def test_chatter_that_was_read_on_the_site_is_not_mailed(post, bens_turn, ada, ben):
    post(hours=1)
    preferences.choose(player=ben, switches={"mail": True})
    chatter(bens_turn, ada, ben)
    inbox.mark_read(player=ben, up_to=2**40)
    assert post(hours=1) == []


def test_after_unsubscribing_only_news_of_the_account_is_mailed(post, ada, ben):
    subscriptions.unsubscribe(player=ada)
    Event([ada, ben]).start().play_round()
    triggers.notify_player(ada.pk, "restored")
    triggers.notify_player(ada.pk, "restored", check="tokens")
    [mail] = to(ada, post(hours=1))
    assert mail.subject.endswith("Check your API tokens: a revoked one may work again")


def test_a_tournaments_mail_names_it_and_calls_no_match_casual(post, ada, ben):
    event = Event([ada, ben, make_player("cy")], system="round_robin").start()
    mails = post(minutes=3)
    assert sorted(mail.subject.split(" against")[0][:16] for mail in mails) == [
        "Your turn",
        "Кубок: you play ",
        "Кубок: you sit o",
    ]
    event.games()[0].resign("blue")
    mails += post(minutes=3)
    assert len(mails) == 5 and all("Кубок" in mail.text and "casual" not in mail.text for mail in mails)
    assert "3 days a turn, round 1 of Кубок" in mails[-1].text


def let_a_first_turn_run_out(event, clock):
    """The other match goes on. Returns who missed his turn."""
    missed, other = event.games()
    clock.run(days=1)
    other.pass_turns(2)
    clock.run(days=2, seconds=1)
    return missed.seat("red").player


@pytest.mark.parametrize("system", ["swiss", "round_robin"])
def test_a_no_show_is_told_at_once_and_her_coming_back_holds(post, clock, system):
    event = Event([make_player() for _ in range(4)], system=system).start()
    absent = let_a_first_turn_run_out(event, clock)
    [mail] = to(absent, post())
    assert WITHDRAWN in told(absent) and WITHDRAWN in mail.text and "come back before the next one" in mail.text
    event.join(absent)
    assert WITHDRAWN not in told(absent)
    assert any(game.match.is_played_by(absent) for game in event.play_round().games())


def test_the_leaders_tick_after_a_no_show_holds(clock):
    club, cards = make_club("Mia", "Leo", "Ida", "Tom")
    event = Event([card.player for card in cards], club=club).start()
    absent = let_a_first_turn_run_out(event, clock)
    entries.choose_club_entrants(tournament_id=event.id, player=club.leader, entering=[absent.pk], leaving=[])
    assert any(game.match.is_played_by(absent) for game in event.play_round().games())


def test_a_slow_round_robin_leaves_a_no_show_a_day_to_come_back_before_she_loses_again(clock):
    event = Event([make_player() for _ in range(4)], system="round_robin").start()
    absent = let_a_first_turn_run_out(event, clock)
    clock.run(hours=1)
    assert (event.play_round().now.round, event.now.next_round_at) == (1, timezone.now() + timedelta(hours=23))
    event.join(absent)
    clock.run(hours=23)
    assert len(event.advance().games()) == 2


def test_the_bell_keeps_the_ruling_of_each_round(clock, ada, ben):
    event = Event([ada, ben], rounds=3).start()
    for number, result in ((1, "void"), (1, "draw"), (2, "void")):
        results.correct(tournament_id=event.id, player=event.maker, round_number=number, board=1, result=result)
        event.advance()
    assert [one["text"] for one in inbox.notices_of(ada) if one["kind"] == "ruling"] == [
        "Кубок: your match in round 2 does not count",
        "Кубок: round 1 counts as a draw for you",
    ]


def test_a_player_hears_that_his_opponent_is_suspended_for_as_long_as_that_is_so(post, game, ada, ben):
    boss, news = promote(make_player()), "Your opponent ada has been suspended"
    Game.start(ada, ben).resign("red")
    post(hours=1)
    sanctions.suspend(actor=boss, player=ada)
    hers, mail = sorted(post(minutes=3), key=lambda one: one.to != ada.email)
    assert (hers.to, hers.subject) == (ada.email, "Your account is suspended")
    assert (mail.to, mail.subject, told(ben).count(news)) == (ben.email, news, 1)
    sanctions.reinstate(actor=boss, player=ada)
    assert news not in told(ben)


def test_a_clubs_account_gets_no_webhook_and_one_from_before_is_not_called(listener, ada):
    child = make_club("Mia")[1][0].player
    with pytest.raises(Refusal, match="leader"):
        receivers.add_webhook(player=child, url=f"{listener.url}/hook")
    assert "ebhook" not in browser_of(child).get("/account/notices/").text
    for player in (child, ada):
        Receiver.objects.create(player=player, url=f"{listener.url}/{player.pk}", secret="whsec_AAAA", form="json")
        triggers.notify_player(player.pk, "restored")
    drain(sending.Sender())
    assert [posted.path for posted in listener.posted] == [f"/{ada.pk}"]
