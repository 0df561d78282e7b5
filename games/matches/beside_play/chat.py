"""The two players' chat."""

from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import translation

from accounts.models import User
from games import limits, policy
from games.engine import Side
from games.errors import Malformed, Refusal
from games.matches import remarks
from games.matches.access import own_seat
from games.matches.happenings import LineSaid, announce
from games.matches.typed_text import checked_text
from games.models import ChatLine, Match, Seat
from games.wording import gettext_noop, ngettext_lazy

LONGEST_LINE = 500
MOST_LINES = 2000
LONGEST_KEY = 64
PHRASES = (
    gettext_noop("Hello!"),
    gettext_noop("Good luck!"),
    gettext_noop("Nice move!"),
    gettext_noop("Oops!"),
    gettext_noop("Back in a moment."),
    gettext_noop("Well played!"),
    gettext_noop("Thanks for the match!"),
    gettext_noop("Another one?"),
    gettext_noop("I have to go."),
)


def phrases_of(match: Match) -> list[str] | None:
    """The only phrases allowed, as where a child plays or a guest meets a stranger. None if chat is free."""
    return None if policy.may_type_freely(match) else [translation.gettext(phrase) for phrase in PHRASES]


def _phrase_meant(text: str) -> str | None:
    """The English set phrase for `text`. Every language is tried, since the player may have just changed his."""
    for language in (translation.get_language(), *dict(settings.LANGUAGES)):
        with translation.override(language):
            if phrase := next((one for one in PHRASES if translation.gettext(one) == text), None):
                return str(phrase)
    return None


def words_of(line: ChatLine) -> str:
    """A set phrase reaches each reader in his own language, and anything else as it was typed."""
    return translation.gettext(line.text) if line.is_phrase else line.text


@transaction.atomic
def say(*, match_id: str, player: User, text: str, key: str = "", side: Side | None = None) -> dict[str, Any]:
    """The same text with the same `key` is a retry: it gives back the line that was stored, and adds none."""
    policy.require(player, "play")
    seat = own_seat(match_id=match_id, player=player, side=side, lock=True)
    match, listener = seat.match, seat.opponent.player
    text = checked_text(text.strip(), "A chat line", LONGEST_LINE)
    if not text:
        raise Malformed(gettext_noop("A chat line cannot be empty."))
    key = checked_text(key, "A chat line's key", LONGEST_KEY)
    phrase = _phrase_meant(text) if (is_limited := phrases_of(match) is not None) else None
    text = phrase or text
    if key and (said := match.chat.filter(side=seat.side, key=key, text=text)):
        return _line_to_json(said[0])
    if match.started_at is None or listener is None or match.same_device:
        raise Refusal("not_possible", gettext_noop("There is nobody to chat with in this match."))
    policy.require_between(player, listener, "chat")
    if is_limited and not phrase:
        raise Refusal("forbidden", gettext_noop("In this match you can chat only in the set phrases."))
    limits.spend("chat lines", player.pk)
    count = match.chat.count()
    if count >= MOST_LINES:
        raise Refusal(
            "not_possible",
            ngettext_lazy(
                "This match's chat is full, at %(most)s line.",
                "This match's chat is full, at %(most)s lines.",
                MOST_LINES,
                most=MOST_LINES,
            ),
        )
    line = match.chat.create(number=count + 1, side=seat.side, text=text, key=key, is_phrase=bool(phrase))
    remarks.details_changed(match)
    match.save(update_fields=["details_version"])
    announce(LineSaid(seat, line.number))
    return _line_to_json(line)


def chat_of(
    *, seat: Seat, after: int = 0, before: int | None = None, limit: int | None = None, newest: bool = False
) -> list[dict[str, Any]]:
    """The lines between two numbers, oldest first. Where `limit` cuts them, the oldest or the `newest` are kept."""
    lines = seat.match.chat.filter(number__gt=after).order_by("-number" if newest else "number")
    page = (lines if before is None else lines.filter(number__lt=before))[:limit]
    return [_line_to_json(line) for line in sorted(page, key=lambda line: line.number)]


def waiting_for(seat: Seat) -> int:
    """How many lines the player has neither read nor answered. None wait from an opponent who may not reach him."""
    lines = list(seat.match.chat.filter(number__gt=seat.chat_read).order_by("-number").values_list("side", flat=True))
    count = lines.index(seat.side) if seat.side in lines else len(lines)
    speaker, listener = seat.opponent.player, seat.player
    return count if count and speaker and listener and not policy.refusal_between(speaker, listener, "notify") else 0


def _line_to_json(line: ChatLine) -> dict[str, Any]:
    return {"n": line.number, "side": line.side, "text": words_of(line), "at": line.created_at.isoformat()}
