"""The two players' chat."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.blocks import either_blocks
from accounts.models import User
from games import limits
from games.engine import Malformed, Refusal, Side
from games.engine.wording import gettext_noop, ngettext_lazy
from games.matches import remarks
from games.matches.access import opponent_gone, own_seat, require_good_standing
from games.matches.happenings import LineSaid, announce
from games.matches.typed_text import checked_text
from games.models import ChatLine, Match, Seat

LONGEST_LINE = 500
MOST_LINES = 2000
LONGEST_KEY = 64
PHRASES = (
    _("Hello!"),
    _("Good luck!"),
    _("Nice move!"),
    _("Oops!"),
    _("Back in a moment."),
    _("Well played!"),
    _("Thanks for the match!"),
    _("Another one?"),
    _("I have to go."),
)


def phrases_of(match: Match) -> list[str] | None:
    """All that may be said where a guest meets a stranger, by either of them. None where the chat is free."""
    has_strangers = not (match.between_friends or match.same_device or match.is_against_computer)
    return [str(phrase) for phrase in PHRASES] if match.has_guest and has_strangers else None


@transaction.atomic
def say(*, match_id: str, player: User, text: str, key: str = "", side: Side | None = None) -> dict[str, Any]:
    """The same text with the same `key` is a retry: it gives back the line that was stored, and adds none."""
    require_good_standing(player)
    seat = own_seat(match_id=match_id, player=player, side=side, lock=True)
    match, listener = seat.match, seat.opponent.player
    text = checked_text(text.strip(), "A chat line", LONGEST_LINE)
    if not text:
        raise Malformed(gettext_noop("A chat line cannot be empty."))
    key = checked_text(key, "A chat line's key", LONGEST_KEY)
    if key and (said := match.chat.filter(side=seat.side, key=key, text=text)):
        return _line_to_json(said[0])
    if match.started_at is None or listener is None or match.same_device:
        raise Refusal("not_possible", gettext_noop("There is nobody to chat with in this match."))
    if not listener.is_active:
        raise opponent_gone()
    if either_blocks(player, listener):
        raise Refusal("forbidden", gettext_noop("Chat is closed between you and this player."))
    if (phrases := phrases_of(match)) and text not in phrases:
        raise Refusal("forbidden", gettext_noop("With a guest, strangers can chat only in the set phrases."))
    limits.spend("chat lines", player.pk)
    count = match.chat.count()
    if count >= MOST_LINES:
        raise Refusal(
            "not_possible",
            ngettext_lazy(
                "This match's chat is full, at %(most)s line.",
                "This match's chat is full, at %(most)s lines.",
                MOST_LINES,
                most=f"{MOST_LINES:,}",
            ),
        )
    line = ChatLine.objects.create(match=match, number=count + 1, side=seat.side, text=text, key=key)
    remarks.details_changed(match)
    match.save(update_fields=["aside_count"])
    announce(LineSaid(seat, line.number))
    return _line_to_json(line)


def chat_of(
    *, seat: Seat, after: int = 0, before: int | None = None, limit: int | None = None, newest: bool = False
) -> list[dict[str, Any]]:
    """The lines between two numbers, oldest first. Where `limit` cuts them, the oldest or the `newest` are kept."""
    lines = seat.match.chat.filter(number__gt=after).order_by("-number" if newest else "number")
    page = (lines if before is None else lines.filter(number__lt=before))[:limit]
    return [_line_to_json(line) for line in sorted(page, key=lambda line: line.number)]


def _line_to_json(line: ChatLine) -> dict[str, Any]:
    return {"n": line.number, "side": line.side, "text": line.text, "at": line.created_at.isoformat()}
