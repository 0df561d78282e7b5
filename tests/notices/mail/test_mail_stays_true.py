"""Mail is true when it leaves, and comes in time, whatever has changed since it was queued."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Block, User
from games.matches.beside_play import chat, draws
from games.matches.starting import challenges
from games.models import Mail
from games.models.notices import FAILING
from games.notices import dispatch, outbox, preferences
from games.notices.mail import letters, sending, subscriptions
from games.people import account
from games.staff import moderation
from tests.admin.office import promote
from tests.notices.mail.test_mail_timing import REMINDER, TURN, bens_turn_against, subjects
from tests.support.matches import Game, make_challenge, make_player


def annul(game):
    moderation.annul(actor=promote(make_player()), match=game.match, reason="Secret reason")


def test_an_annulment_is_mailed_in_place_of_a_result_that_was_queued_or_failed(post, smtp, bens_turn, ben):
    smtp.refusals[ben.email] = "550 5.1.1 No such user"
    bens_turn.resign("red")
    assert subjects(post()) == ["Match over: you lost against ben"]
    smtp.refusals.clear()
    annul(bens_turn)
    outbox.retry(Mail.objects.filter(FAILING).get())
    mails = post(minutes=3)
    assert subjects(mails) == ["Your match against ada was annulled", "Your match against ben was annulled"]
    assert not any(word in mail.text for mail in mails for word in ("won", "resigned", "Secret"))


def test_a_mail_whose_notice_goes_after_it_was_claimed_is_dropped_and_not_retried(post, clock, bens_turn, ada, ben):
    post(hours=1)
    chat.say(match_id=bens_turn.id, player=ada, text="Hello")
    dispatch.dispatch_notices()
    clock.run(hours=1)
    [claim] = sending.claim_due(most=1)
    ben.notices.all().delete()
    assert letters.write(claim) is None
    assert Mail.objects.get(pk=claim[0].pk).status == Mail.Status.DROPPED


def test_whoever_wants_no_results_gets_no_annulment(post, bens_turn, ada, ben):
    preferences.choose(player=ben, switches={"mail.match_over": False})
    bens_turn.resign("red")
    annul(bens_turn)
    assert [mail.to for mail in post()] == [ada.email]


@pytest.mark.parametrize("bar", ["block", "suspension"])
def test_a_barred_player_reaches_nobody_by_a_challenge_or_a_draw_offer(post, bens_turn, ada, ben, bar):
    post(hours=1)
    make_challenge(player=ada, opponent="ben", size="small")
    draws.answer_draw(match_id=bens_turn.id, player=ada, answer="offer")
    if bar == "block":
        Block.objects.create(blocker=ben, blocked=ada)
    else:
        User.objects.filter(pk=ada.pk).update(suspended_at=timezone.now())
    assert post(hours=1) == []
    assert subjects(post(hours=56)) == [REMINDER]


def test_queued_mail_does_not_name_a_player_who_has_left(post, ben):
    leaver = make_player("zebedee")
    bens_turn_against(leaver, ben)
    make_challenge(player=leaver, opponent="ben", size="small")
    account.delete_account(player=leaver)
    [mail] = post(minutes=3)
    assert mail.to == ben.email and not any(word in mail.text + mail.html for word in ("zebedee", "deleted~"))


def test_the_opponents_first_turn_is_not_told_as_running_once_it_is_over(post, ada, ben):
    game = Game(make_challenge(player=ben, opponent="ada", size="small", side="blue").pk)
    challenges.accept(match_id=game.id, player=ada)
    game.end_turn()
    assert "They had the first turn." in post(minutes=3)[0].text


def accept_live(maker, invitee):
    match = make_challenge(player=maker, size="small", clock=120, side="red")
    challenges.accept(match_id=match.pk, player=invitee)


def test_the_start_of_a_two_minute_match_is_not_held_behind_the_last_mail(post, bens_turn, ben):
    assert subjects(post(minutes=3)) == [TURN]
    accept_live(ben, make_player("cy"))
    [mail] = post()
    assert mail.subject == "cy accepted your challenge" and "Your deadline" in mail.text


@pytest.mark.parametrize("seconds", [150, 180])
def test_nor_does_it_wait_for_other_mail_or_hide_in_it(post, clock, bens_turn, ben, seconds):
    clock.run(seconds=seconds)
    accept_live(ben, make_player("cy"))
    first = post()
    assert "cy accepted your challenge" in subjects(first)
    assert any("Your turn against ada" in mail.text for mail in first + post(minutes=3))


@pytest.mark.parametrize("times", [1, 2])
def test_mail_that_is_turned_off_and_on_again_still_comes_for_a_running_turn(post, bens_turn, ben, times):
    for _ in range(times):
        subscriptions.unsubscribe(player=ben)
        assert post(hours=1) == []
        preferences.choose(player=ben, switches={"mail.turn": True, "mail.reminder": True})
    assert subjects(post()) == [TURN]
    assert post(hours=57 - times, minutes=35) == []
    assert subjects(post(minutes=1)) == [REMINDER]
    subscriptions.unsubscribe(player=ben)
    preferences.choose(player=ben, switches={"mail.turn": True, "mail.reminder": True})
    assert post(hours=1) == []


def test_turning_mail_on_brings_that_of_a_turn_which_began_while_it_was_off(post, game, ben):
    subscriptions.unsubscribe(player=ben)
    game.end_turn()
    assert post(hours=60) == []
    preferences.choose(player=ben, switches={"mail.reminder": True})
    assert subjects(post()) == [REMINDER]


def test_a_mail_that_a_wrong_clock_dated_in_the_future_holds_back_no_other(post, bens_turn, ada, ben):
    post(minutes=3)
    Mail.objects.filter(status="sent").update(finished_at=timezone.now() + timedelta(days=7))
    bens_turn.resign("red")
    assert ben.email in [mail.to for mail in post(minutes=3)]


@pytest.mark.parametrize("was", ["queued", "retried", "leased"])
def test_a_clock_that_was_a_week_ahead_does_not_hold_mail_for_a_week(post, smtp, clock, game, ben, was):
    clock.outage(days=7)
    game.end_turn()
    if was == "retried":
        smtp.refusals[ben.email] = "451 Try later"
        post(minutes=3)
        smtp.refusals.clear()
    elif was == "leased":
        clock.run(minutes=3)
        dispatch.dispatch_notices()
        assert sending.claim_due(most=8)
    clock.outage(days=-7)
    assert subjects(post(minutes=3)) == [TURN]
    assert subjects(post(hours=57, minutes=36)) == [REMINDER]


def test_a_long_digest_shows_the_most_urgent_matches_and_counts_the_rest(post, ada, ben):
    games = [bens_turn_against(ada, ben) for _ in range(letters.MOST_CARDS + 2)]
    games.append(bens_turn_against(make_player("cy"), ben, clock=86400))
    [mail] = post(minutes=3)
    assert mail.subject == "Your turn against cy and ada in 23 matches"
    assert mail.links[0] == games[-1].match.full_url
    assert mail.text.count("Take your turn") == 20
    assert "And 3 more matches" in mail.text and "Your turn: 3" in mail.text
    assert len(mail.html.encode()) < 102_000
    assert post(hours=1) == []
