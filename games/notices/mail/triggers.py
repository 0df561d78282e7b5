"""Queues the mail that a change makes due. Each function runs inside that change's transaction, on a locked match.

Nothing is looked up here: who wants the mail, and whether it is still true, is decided when it falls due.
"""

from datetime import datetime

from django.utils import timezone

from accounts.models import User
from games.matches import clocks, sql
from games.models import Mail, Match, Seat
from games.notices.mail.timing import delay, reminder_lead


def challenged(match: Match) -> None:
    """A challenge to a named player was made. Anyone can become a guest again and again, so his sends no mail."""
    if not match.maker.is_guest:
        _mail(match.invitee, Mail.Kind.CHALLENGED, timezone.now()).save()


def accepted(match: Match) -> None:
    """A challenge was accepted. `turn_started` has already been called for turn 1."""
    if _is_between_people(match):
        due_at = timezone.now() if match.has_live_clock else timezone.now() + delay()
        _mail(match.maker, Mail.Kind.ACCEPTED, due_at).save()


def turn_started(match: Match) -> None:
    """It is now the turn of `match.mover`, and the turn before is over."""
    if _is_between_people(match):
        sql.replace_turn_mail(match, [_mail(match.mover, Mail.Kind.TURN, timezone.now() + delay()), *_reminders(match)])


def deadline_moved(match: Match) -> None:
    """A gift of time, a vacation's start or end, or staff changed the running turn's deadline."""
    if match.status == Match.Status.PLAYING:
        _withdraw(match, Mail.Kind.REMINDER)
        Mail.objects.bulk_create(_reminders(match))


def draw_offered(offerer: Seat) -> None:
    """A draw offer now stands."""
    if _is_between_people(offerer.match):
        _mail(offerer.opponent, Mail.Kind.DRAW_OFFERED, timezone.now() + delay()).save()


def match_ended(match: Match) -> None:
    """The match is over; if `started_at` is None, the challenge was declined, withdrawn or expired."""
    if _is_between_people(match):
        _withdraw(match, *Mail.Kind)
        if match.started_at:
            now = timezone.now()
            Mail.objects.bulk_create(_mail(seat, Mail.Kind.MATCH_OVER, now) for seat in match.sides.values())


def match_annulled(match: Match) -> None:
    """Staff took the result back. Mail that still tells of that result is dropped when it falls due."""
    if _is_between_people(match):
        now = timezone.now()
        Mail.objects.bulk_create(_mail(seat, Mail.Kind.ANNULLED, now) for seat in match.sides.values())


def vacation_ran_out(player: User) -> None:
    Mail.objects.create(kind=Mail.Kind.VACATION_OVER, player=player, due_at=timezone.now())


def _is_between_people(match: Match) -> bool:
    return not match.same_device and all(seat.player_id for seat in match.sides.values())


def _mail(seat: Seat, kind: Mail.Kind, due_at: datetime) -> Mail:
    return Mail(kind=kind, player_id=seat.player_id, match=seat.match, turn=seat.match.turn, due_at=due_at)


def _reminders(match: Match) -> list[Mail]:
    if match.deadline is None or not clocks.is_correspondence(match):
        return []
    return [
        _mail(match.mover, Mail.Kind.REMINDER, max(match.deadline - reminder_lead(match), timezone.now() + delay()))
    ]


def _withdraw(match: Match, *kinds: Mail.Kind) -> None:
    """Saves the worker from looking at it. What a worker holds is left alone, so that a move never waits for one."""
    Mail.objects.filter(match=match, kind__in=kinds, due_at__isnull=False, lease=None).delete()
