"""Push, to a push service of our own on loopback. The clock starts on a Monday at noon, UTC."""

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.matches.beside_play import chat, draws, watching
from games.matches.starting import challenges
from games.matches.timing import clocks, vacation
from games.models import Mail, Receiver
from games.notices import inbox, preferences
from games.notices.deliveries import webpush
from games.notices.mail import sending as mail
from games.people import complaints
from tests.support.api import Api, error_of
from tests.support.matches import Game, make_challenge, make_guest
from tests.support.notices import drain
from tests.support.pages import browser_of
from tests.support.receivers import Device, verified_claims


def titles(pushes):
    return [push["title"] for push in pushes]


def subscribe(client, subscription):
    return client.put("/api/v1/push", subscription, "application/json")


def test_a_push_decrypts_to_what_i_saw_and_its_token_verifies(game, ben, listener, deliver):
    deliver(minutes=1)
    phone, client = Device(f"{listener.url}/push"), browser_of(ben)
    site_key = subscribe(client, phone.subscription).json()["key"]
    q, r = game.match.position.field.homes["blue"]
    game.place(red1=(q - 1, r)).move("red1", (q, r))
    game.end_turn()
    [posted] = deliver(seconds=5)
    push = phone.read(posted)
    chief, story = push.pop("body").split("\n")
    assert push == {"title": "Your turn against ada", "path": f"/matches/{game.id}/", "tag": game.id, "turns": 1}
    assert chief == "Your flag was stolen" and "your flag" in story
    claims = verified_claims(posted, site_key)
    assert (claims["aud"], claims["sub"]) == (listener.url, "https://flag.example.org")
    assert 3600 < claims["exp"] - timezone.now().timestamp() <= 86400
    assert (posted.headers["content-encoding"], int(posted.headers["ttl"])) == ("aes128gcm", 3 * 86400 - 5)


def test_pushes_about_one_match_replace_each_other_and_share_a_token(game, ada, phone, deliver):
    game.end_turn()
    first = deliver(seconds=5)
    chat.say(match_id=game.id, player=ada, text="🌳" * 500)
    second = deliver(seconds=5)
    make_challenge(player=ada, opponent="ben", size="small")
    sent = [*first, *second, *deliver(seconds=5)]
    assert [one.headers["topic"] == sent[0].headers["topic"] for one in sent] == [True, True, False]
    assert [phone.read(one)["tag"] == game.id for one in sent] == [True, True, False]
    assert len({one.headers["authorization"] for one in sent}) == 1
    assert phone.read(sent[1])["body"].startswith("🌳🌳") and len(sent[1].body) < 4096
    assert game.id not in str(sent[0].headers)


def test_a_device_that_is_off_never_has_more_than_four_topics_waiting(ada, ben, phone, deliver):
    for _ in range(6):
        make_challenge(player=ada, opponent="ben", size="small")
    assert ["topic" in one.headers for one in deliver(seconds=5)] == [True] * 4 + [False] * 2


def test_the_key_is_kept_with_the_secret_key(settings):
    first = webpush.public_key()
    webpush._key.cache_clear()
    assert webpush.public_key() == first
    settings.SECRET_KEY = "another" * 8
    assert webpush.public_key() != first


def test_nothing_is_pushed_while_i_am_at_the_board_but_what_i_missed_comes_when_i_have_left(game, ben, pushes):
    game.end_turn()
    for _ in range(3):
        watching.note(seat=game.seat("blue"), present=True)
        assert pushes(seconds=30) == []
    assert titles(pushes(seconds=30)) == ["Your turn against ada"]


def test_what_i_have_read_or_played_is_not_pushed(game, ben, pushes):
    game.end_turn()
    inbox.mark_read(player=ben, up_to=2**40)
    assert pushes() == []
    game.pass_turns(3)
    assert pushes(hours=1) == []


def test_a_turn_that_was_played_after_its_push_sends_no_mail(game, ben, pushes, clock):
    game.end_turn()
    assert titles(pushes()) == ["Your turn against ada"]
    assert Mail.objects.filter(player=ben, kind="turn", status="queued").exists()
    game.end_turn()
    clock.run(hours=1)
    drain(mail.Sender())
    assert not Mail.objects.filter(player=ben, status="sent").exists()


def test_a_move_that_i_cannot_perceive_triggers_nothing(game, ben, pushes):
    before = list(ben.notices.values()), list(ben.deliveries.values())
    game.move("red1", (9, 2))
    assert pushes(hours=1) == [] and (list(ben.notices.values()), list(ben.deliveries.values())) == before


def test_quiet_hours_hold_a_push_until_my_own_morning(game, ben, pushes):
    ben.time_zone = "Asia/Tokyo"
    ben.save()
    preferences.choose(player=ben, has_quiet_hours=True, quiet_from=20, quiet_until=7)
    game.end_turn()
    assert pushes(hours=9, minutes=58) == []
    assert titles(pushes(minutes=1)) == ["Your turn against ada"]


def test_a_near_deadline_breaks_the_quiet_and_so_does_turning_it_off(game, ada, ben, pushes):
    preferences.choose(player=ben, has_quiet_hours=True, quiet_from=11, quiet_until=18)
    game.end_turn()
    live = Game.start(ada, ben, clock=120)
    live.end_turn()
    assert [push["tag"] for push in pushes(seconds=50)] == [live.id]
    preferences.choose(player=ben, has_quiet_hours=False)
    assert [push["tag"] for push in pushes()] == [game.id]


def test_the_reminder_follows_the_deadline_through_a_gift_and_a_vacation(game, ada, ben, pushes):
    preferences.choose(player=ben, switches={"push.turn": False, "push.time_given": False})
    game.end_turn()
    clocks.give_time(match_id=game.id, player=ada)
    assert pushes(days=3) == []
    vacation.start(player=ben)
    assert pushes(days=2) == []
    vacation.end(player=ben)
    assert pushes(hours=9) == []
    assert titles(pushes(hours=1)) == ["Time is running out against ada"]


def test_nobody_who_is_blocked_and_no_guest_or_computer_can_make_my_phone_ring(game, ada, ben, pushes):
    draws.answer_draw(match_id=game.id, player=ada, answer="offer")
    complaints.block(player=ben, other=ada)
    make_challenge(player=make_guest(), opponent="ben", size="small")
    practice = make_challenge(player=ben, computer="easy", size="small", side="red")
    challenges.accept(match_id=practice.pk, player=ben)
    assert pushes(hours=1) == []
    game.end_turn()
    assert titles(pushes()) == ["Your turn against ada"]


def test_a_late_retry_does_not_replace_newer_news(game, ada, listener, pushes):
    game.end_turn()
    listener.answers["/push"] = 503, {}
    assert len(pushes() + pushes()) == 2
    listener.answers.clear()
    chat.say(match_id=game.id, player=ada, text="Hello")
    assert titles(pushes(minutes=1) + pushes(hours=1)) == ["New message from ada"]


def change_password(phone, ben):
    ben.set_password("a new and longer walk")
    ben.save()


@pytest.mark.parametrize(
    "end",
    [
        lambda phone, ben: phone.client.post("/accounts/logout/"),
        lambda phone, ben: phone.client.delete("/api/v1/push"),
        lambda phone, ben: Session.objects.filter(pk=phone.client.session.session_key).update(
            expire_date=timezone.now()
        ),
        change_password,
    ],
    ids=["logout", "turned off", "login ran out", "new password"],
)
def test_a_browsers_pushes_end_with_its_login(game, ben, phone, listener, deliver, end):
    game.end_turn()
    end(phone, ben)
    Device(f"{listener.url}/tablet").subscribe(ben)
    assert [one.path for one in deliver(seconds=5)] == ["/tablet"]
    assert Receiver.objects.count() == 1


def test_a_browser_is_pushed_to_only_for_whoever_subscribed_on_it_last(game, ada, phone):
    assert subscribe(browser_of(ada), phone.subscription).json()["on"]
    assert [one.player for one in Receiver.objects.all()] == [ada]
    assert not phone.client.get("/api/v1/push").json()["on"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_forgotten(game, listener, pushes, status):
    listener.answers["/push"] = status, {}
    game.end_turn()
    assert len(pushes()) == 1 and not Receiver.objects.exists()


def test_a_bad_subscription_is_refused_with_its_cause(ada, listener):
    good, client = Device(listener.url).subscription, browser_of(ada)
    for change, cause in (
        ({"keys": {**good["keys"], "p256dh": "B" + "A" * 86}}, "p256dh"),
        ({"keys": {**good["keys"], "auth": "abcd"}}, "auth"),
        ({"endpoint": "https://localhost/push"}, "private"),
    ):
        refused = subscribe(client, {**good, **change})
        assert refused.status_code == 422 and cause in refused.json()["message"]
    assert error_of(Api(ada).put("/push", good)) == (403, "forbidden")
    assert not Receiver.objects.exists()
