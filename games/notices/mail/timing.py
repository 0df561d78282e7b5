"""When a notice may be mailed."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta

from django.utils import timezone

from accounts.models import User
from games.models import Mail, NoticePreferences, Seat
from games.models.notices import News
from games.notices.kinds import KINDS
from games.notices.timing import fair_deadline, last_acted, mail_delay, zone_of

LONGEST_GATHERING = timedelta(minutes=1)
# A past event that is dated further ahead than this was dated by a wrong clock.
CLOCK_SKEW = timedelta(seconds=10)


def gathering() -> timedelta:
    """How long a mail waits for others to the same player that are about to fall due."""
    return min(mail_delay(), LONGEST_GATHERING)


def is_urgent(news: News, seat: Seat | None) -> bool:
    """A live match has begun, and its maker may be looking elsewhere."""
    return news.kind == "accepted" and seat is not None and seat.match.clock.is_live


def first_moment(news: News, seat: Seat | None) -> datetime:
    if KINDS[news.kind].mail == "at_once" or is_urgent(news, seat):
        return min(news.created_at, timezone.now())
    return news.created_at + mail_delay()


def earliest_sending(mail: Mail, seat: Seat | None, preferences: NoticePreferences) -> datetime:
    moments, now = [first_moment(mail, seat)], timezone.now()
    if seat is None or seat.match.finished_at or is_urgent(mail, seat):
        return moments[0]
    if (acted_at := last_acted(seat)) and acted_at <= now + CLOCK_SKEW:
        moments.append(acted_at + mail_delay())
    if mail.kind == "turn" and preferences.turns == NoticePreferences.Turns.DIGEST:
        digest = _next_digest(preferences, moments[0])
        seconds = seat.match.clock_seconds
        if seconds is None or digest - mail.created_at < timedelta(seconds=seconds) / 2:
            moments.append(digest)
    if mail.kind in ("turn", "reminder") and (deadline := fair_deadline(seat.match)) and deadline <= now:
        # The clock is about to end this turn, and the mail will then be dropped.
        moments.append(now + LONGEST_GATHERING)
    return max(moments)


def departure(player: User, ripe: Sequence[datetime]) -> datetime:
    """When the player's next message leaves, given the moments at which each of its possible parts may go."""
    leaves = max(moment for moment in ripe if moment <= min(ripe) + gathering())
    sent = Mail.objects.filter(player=player, status=Mail.Status.SENT).exclude(kind=Mail.ACCOUNT)
    sent = sent.filter(finished_at__lte=timezone.now() + CLOCK_SKEW)
    last = sent.order_by("-finished_at").values_list("finished_at", flat=True).first()
    return max(leaves, last + mail_delay()) if last else leaves


def _next_digest(preferences: NoticePreferences, earliest: datetime) -> datetime:
    zone = zone_of(preferences.player)
    today = earliest.astimezone(zone).date()
    days = (today, today + timedelta(days=1))
    digests = (datetime.combine(day, time(preferences.digest_hour), zone).astimezone(UTC) for day in days)
    return next(digest for digest in digests if digest >= earliest)
