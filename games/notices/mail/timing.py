"""Whether a queued match mail is still true, and when it may go."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.utils import timezone

from accounts.blocks import either_blocks
from accounts.models import User
from games.matches import outages
from games.models import Mail, MailPreferences, Match, Seat

LONGEST_GATHERING = timedelta(minutes=1)
# A past event that is dated further ahead than this was dated by a wrong clock.
CLOCK_SKEW = timedelta(seconds=10)


def delay() -> timedelta:
    return timedelta(seconds=settings.TURN_EMAIL_DELAY)


def gathering() -> timedelta:
    """How long a mail waits for others to the same player that are about to fall due."""
    return min(delay(), LONGEST_GATHERING)


def reminder_lead(match: Match) -> timedelta:
    return timedelta(seconds=match.clock_seconds or 0) / 5


def zone_of(player: User) -> tzinfo:
    try:
        return ZoneInfo(player.time_zone) if player.time_zone else UTC
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


def fair_deadline(match: Match) -> datetime | None:
    """The deadline, with the time of an outage that is about to be given back: mail may be first up after one."""
    up_until, now = outages.up_until(), timezone.now()
    if match.deadline and up_until and now - up_until >= outages.SHORTEST_OUTAGE and match.deadline > up_until:
        return match.deadline + (now - max(up_until, match.turn_started_at or up_until))
    return match.deadline


def is_still_true(mail: Mail, seat: Seat) -> bool:
    match = seat.match
    if mail.kind in (Mail.Kind.MATCH_OVER, Mail.Kind.ANNULLED):
        return match.annulled == (mail.kind == Mail.Kind.ANNULLED)
    if mail.kind == Mail.Kind.CHALLENGED:
        return match.status == Match.Status.WAITING and _opponent_may_write(seat)
    if match.status != Match.Status.PLAYING:
        return False
    if mail.kind == Mail.Kind.ACCEPTED:
        first_turn = 1 if seat.side == "red" else 2
        return match.turn <= first_turn and _last_acted(seat) is None
    if mail.kind == Mail.Kind.DRAW_OFFERED:
        return match.draw_offer == seat.opponent.side and _opponent_may_write(seat)
    return match.turn == mail.turn and (mail.kind == Mail.Kind.TURN or match.deadline is not None)


def is_urgent(mail: Mail, seat: Seat) -> bool:
    """A live match has begun, and its maker may be looking elsewhere."""
    return mail.kind == Mail.Kind.ACCEPTED and seat.match.has_live_clock


def earliest_sending(mail: Mail, seat: Seat, preferences: MailPreferences) -> datetime:
    """The first moment at which a mail that is still true may go."""
    match = seat.match
    if mail.kind in (Mail.Kind.CHALLENGED, Mail.Kind.MATCH_OVER, Mail.Kind.ANNULLED) or is_urgent(mail, seat):
        return min(mail.created_at, timezone.now())
    moments = [mail.created_at + delay()]
    if (acted_at := _last_acted(seat)) and acted_at <= timezone.now() + CLOCK_SKEW:
        moments.append(acted_at + delay())
    if mail.kind == Mail.Kind.TURN and preferences.turns == MailPreferences.Turns.DIGEST:
        digest = _next_digest(preferences, moments[0])
        if digest - mail.created_at < timedelta(seconds=match.clock_seconds or 0) / 2:
            moments.append(digest)
    if mail.kind in (Mail.Kind.TURN, Mail.Kind.REMINDER) and (deadline := fair_deadline(match)):
        if deadline <= timezone.now():
            # The clock is about to end this turn.
            moments.append(timezone.now() + LONGEST_GATHERING)
        if mail.kind == Mail.Kind.REMINDER:
            moments.append(deadline - reminder_lead(match))
    return max(moments)


def departure(player: User, ripe: Sequence[datetime]) -> datetime:
    """When the player's next message leaves, given the moments at which each of its possible parts may go."""
    leaves = max(moment for moment in ripe if moment <= min(ripe) + gathering())
    sent = Mail.objects.filter(player=player, status=Mail.Status.SENT, match__isnull=False)
    sent = sent.filter(finished_at__lte=timezone.now() + CLOCK_SKEW)
    last = sent.order_by("-finished_at").values_list("finished_at", flat=True).first()
    return max(leaves, last + delay()) if last else leaves


def _opponent_may_write(seat: Seat) -> bool:
    """For mail that the opponent causes at will. Mail about one's own clock or result goes whatever they are."""
    player, opponent = seat.player, seat.opponent.player
    return bool(player and opponent and not opponent.suspended_at and not either_blocks(player, opponent))


def _last_acted(seat: Seat) -> datetime | None:
    """Only one's own actions count: when the enemy acts is a secret."""
    return seat.match.acted_at if seat.match.to_move == seat.side else None


def _next_digest(preferences: MailPreferences, earliest: datetime) -> datetime:
    zone = zone_of(preferences.player)
    today = earliest.astimezone(zone).date()
    days = (today, today + timedelta(days=1))
    digests = (datetime.combine(day, time(preferences.digest_hour), zone).astimezone(UTC) for day in days)
    return next(digest for digest in digests if digest >= earliest)
