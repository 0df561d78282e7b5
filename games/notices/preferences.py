"""What a player wants on the site, by push and by webhook. Mail has choices of its own, in `mail.subscriptions`."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import NoticePreferences
from games.models.notices import Kind
from games.notices import frames
from games.notices.truth import zone_of

# The rows of the settings page. A kind that is in none of them cannot be turned off.
TOPICS = {
    "turn": (Kind.TURN,),
    "reminder": (Kind.REMINDER, Kind.VACATION_OVER),
    "challenged": (Kind.CHALLENGED,),
    "accepted": (Kind.ACCEPTED, Kind.DECLINED, Kind.EXPIRED),
    "draw_offered": (Kind.DRAW_OFFERED,),
    "time_given": (Kind.TIME_GIVEN,),
    "chat": (Kind.CHAT,),
    "match_over": (Kind.MATCH_OVER, Kind.ANNULLED),
    "tournament": (Kind.PAIRED, Kind.BYE, Kind.RULING, Kind.TOURNAMENT_OVER),
}
CHANNELS = ("site", "push", "webhook")
QUIET_HOURS = ("has_quiet_hours", "quiet_from", "quiet_until")


def preferences_of(player: User) -> NoticePreferences:
    return NoticePreferences.objects.filter(player=player).first() or NoticePreferences(player_id=player.pk)


def muted_kinds(preferences: NoticePreferences, channel: str) -> set[str]:
    return {kind for topic, kinds in TOPICS.items() if f"{channel}.{topic}" in preferences.muted for kind in kinds}


@transaction.atomic
def choose(*, player: User, muted: Iterable[str], **quiet_hours: object) -> None:
    NoticePreferences.objects.update_or_create(player=player, defaults={"muted": sorted(muted), **quiet_hours})
    # What waits for the morning is judged again.
    player.deliveries.filter(due_at__gt=timezone.now(), attempts=0).update(due_at=timezone.now())
    frames.notices_changed(player.pk)


def end_of_quiet(preferences: NoticePreferences, player: User) -> datetime | None:
    """None if it is not the player's quiet hours now."""
    now, start, end = timezone.now().astimezone(zone_of(player)), preferences.quiet_from, preferences.quiet_until
    if not preferences.has_quiet_hours or (now.hour - start) % 24 >= (end - start) % 24:
        return None
    day = now.date() + timedelta(days=now.hour >= end)
    return datetime.combine(day, time(end), now.tzinfo).astimezone(UTC)
