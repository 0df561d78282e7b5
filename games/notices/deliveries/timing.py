"""Whether a delivery is still to go, and when. A program is told of everything at once; a person is spared."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.matches import clocks, vacation, watching
from games.models import Delivery, NoticePreferences, Receiver, Seat
from games.models.notices import Kind
from games.notices import truth
from games.notices.preferences import end_of_quiet, muted_kinds

# Long enough for a page that is open to show the notice, and to mark it as read.
HEAD_START = timedelta(seconds=4)
# A deadline is near if the player would have less than this between the end of his quiet hours and it.
TIME_TO_WAKE = timedelta(hours=2)
PAUSED_CLOCK_CHECKED = timedelta(hours=1)


def reason_to_drop(delivery: Delivery, seat: Seat | None, preferences: NoticePreferences) -> str:
    """Empty if there is none."""
    player, receiver = delivery.player, delivery.receiver
    if player.suspended_at or not player.is_active:
        return "The player's account is suspended or closed."
    if receiver.off_at or delivery.kind in muted_kinds(preferences, receiver.channel):
        return "The player has turned this off."
    if delivery.match_id and seat is None:
        return "The match is no longer the player's."
    if delivery.kind == Kind.TEST or (receiver.is_read_by_a_program and delivery.kind != Kind.REMINDER):
        return ""
    if seat and not truth.holds(delivery, seat):
        return "The match has moved on."
    if seat and truth.is_unwelcome(delivery, seat):
        return "The opponent may not disturb this player."
    if delivery.kind == Kind.VACATION_OVER and vacation.current(player):
        return "The player is on vacation again."
    if delivery.kind != Kind.REMINDER and (delivery.notice is None or delivery.notice.read_at):
        return "The player has read it on the site, or a newer notice has replaced it."
    return "A later message about the match has taken its place." if _is_overtaken(delivery, seat, preferences) else ""


def earliest_sending(delivery: Delivery, seat: Seat | None, preferences: NoticePreferences) -> datetime:
    now, receiver = timezone.now(), delivery.receiver
    moments = [now]
    if seat and delivery.kind == Kind.REMINDER:
        lead = truth.reminder_lead(seat.match)
        deadline = truth.fair_deadline(seat.match)
        moments.append(
            deadline - lead if deadline else now + max(clocks.time_left(seat.match) - lead, PAUSED_CLOCK_CHECKED)
        )
    if delivery.kind == Kind.TEST or receiver.is_read_by_a_program:
        return max(moments)
    # What is dated in the future was dated by a wrong clock.
    waits = [(delivery.created_at, HEAD_START)]
    if seat:
        waits += [(at, watching.PRESENCE_LASTS) for at in (seat.present_at, truth.last_acted(seat)) if at]
    moments += [at + wait for at, wait in waits if at <= now + HEAD_START]
    morning = end_of_quiet(preferences, delivery.player) if receiver.form == Receiver.Form.PUSH else None
    if morning and not (seat and _cannot_wait(delivery, seat, morning)):
        moments.append(morning)
    return max(moments)


def _cannot_wait(delivery: Delivery, seat: Seat, morning: datetime) -> bool:
    deadline = seat.match.deadline
    is_of_his_clock = delivery.kind in (Kind.TURN, Kind.REMINDER, Kind.ACCEPTED)
    return is_of_his_clock and deadline is not None and deadline < morning + TIME_TO_WAKE


def _is_overtaken(delivery: Delivery, seat: Seat | None, preferences: NoticePreferences) -> bool:
    """A push replaces the match's earlier one, so a late retry must not put older news in the place of newer."""
    if seat is None or delivery.kind == Kind.REMINDER:
        return False
    if delivery.kind == Kind.ACCEPTED and seat.match.to_move == seat.side:
        return Kind.TURN not in muted_kinds(preferences, delivery.receiver.channel)
    sent = delivery.receiver.deliveries.filter(match=seat.match, status=Delivery.Status.SENT, pk__gt=delivery.pk)
    return delivery.receiver.form == Receiver.Form.PUSH and sent.exists()
