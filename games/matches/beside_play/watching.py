"""How far a player has followed a match, which holds for all his devices."""

from datetime import timedelta

from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Seat

# An open board says every 30 seconds that its player is there.
PRESENCE_LASTS = timedelta(seconds=45)


def note(*, seat: Seat, events: int = 0, chat: int = 0, present: bool | None = None) -> None:
    """Stores the counts, capped by the match's own. They never go back, so a late or repeated call is harmless."""
    events, chat = min(events, seat.match.version_of(seat.colour)), chat and min(chat, seat.match.chat.count())
    changes: dict[str, object] = {"watched": Greatest("watched", events), "chat_read": Greatest("chat_read", chat)}
    if present is not None:
        changes["present_at"] = timezone.now() if present else None
    Seat.objects.filter(pk=seat.pk).update(**changes)
    seat.watched, seat.chat_read = max(seat.watched, events), max(seat.chat_read, chat)


def is_present(seat: Seat) -> bool:
    return seat.present_at is not None and timezone.now() - seat.present_at < PRESENCE_LASTS


def seen_of(seat: Seat) -> dict[str, int]:
    return {"events": seat.watched, "chat": seat.chat_read}
