"""Whose call is made next, when there are more than can be made."""

from datetime import timedelta

from django.utils import timezone

from games.models import Delivery, Notice
from games.notices import dispatch
from games.notices.deliveries import receivers, sending
from tests.support.matches import make_guest, make_player
from tests.support.servers import wait_for


def with_webhooks(player, listener, count=1):
    for number in range(count):
        receivers.add_webhook(player=player, url=f"{listener.url}/{player.pk}/{number}")
    return player


def tell(players, times=1, **when):
    Notice.objects.bulk_create(Notice(player=player, kind="vacation_end", **when) for player in players * times)


def test_news_is_sorted_and_sent_before_a_backlog(ada, listener, deliver, monkeypatch):
    monkeypatch.setattr(sending, "STARTED_IN_A_STEP", 2)
    monkeypatch.setattr(sending, "OLDEST", 20)
    crowd, sender = [with_webhooks(make_player(), listener) for _ in range(5)], sending.Sender()
    tell(crowd, dispatch.BATCH, due_at=timezone.now() - timedelta(minutes=1))
    dispatch.dispatch_notices()
    tell([with_webhooks(ada, listener)])
    dispatch.dispatch_notices()
    sender.start_due()
    sender.finish()
    assert len(listener.at(f"/{ada.pk}/0")) == 1 and len(listener.posted) == 2
    assert Notice.objects.exclude(due_at=None).exists()


def test_one_player_gets_two_calls_at_once_and_all_guests_together_leave_room(ada, listener, deliver, monkeypatch):
    monkeypatch.setattr(sending, "MOST_FOR_GUESTS", 3)
    greedy, sender = with_webhooks(make_player(), listener, 5), sending.Sender()
    guests = [with_webhooks(make_guest(), listener) for _ in range(6)]
    listener.stalled.update(f"/{player.pk}/{number}" for player in (greedy, *guests) for number in range(5))
    tell([greedy, *guests])
    dispatch.dispatch_notices()
    while sender.start_due():
        pass
    callers = [delivery.player for delivery in sender.under_way.values()]
    assert (callers.count(greedy), len(callers)) == (2, 2 + 3)

    tell([with_webhooks(ada, listener)])
    dispatch.dispatch_notices()
    wait_for(lambda: sender.step() and ada.deliveries.filter(status="sent"), "the quick call")
    listener.stalled.clear()
    sender.finish()
    deliver(seconds=1)
    assert list(Delivery.objects.values_list("status", flat=True)) == ["sent"] * (5 + 6 + 1)
