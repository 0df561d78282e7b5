"""The notices that every page shows, and which of them the player has read."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import User
from games.matches import sql
from games.matches.beside_play import online, watching
from games.matches.reading import instant
from games.models import Notice, Seat
from games.models.terms import MatchKind
from games.notices import frames, kinds, preferences

MOST_SHOWN = 50


def with_matches(notices: Iterable[Notice]) -> list[Notice]:
    """Gives each its match, with the seats. One whose match has been deleted meanwhile is left out."""
    listed = list(notices)
    matches = sql.load_matches({notice.match_id for notice in listed if notice.match_id})
    for notice in listed:
        notice._state.fields_cache["match"] = matches.get(notice.match_id or "")
    return [notice for notice in listed if notice.match or not notice.match_id]


def notices_of(player: User) -> list[dict[str, Any]]:
    """Those that are still true, the newest first. Of several of one kind on one subject, only the newest is shown."""
    listed = {name for name, kind in kinds.KINDS.items() if kind.is_listed}
    shown = listed - preferences.muted_kinds(preferences.preferences_of(player), "site")
    newest: dict[tuple[str, str], Notice] = {}
    for notice in with_matches(
        player.notices.exclude(kind__in=kinds.KINDS.keys() - shown).order_by("-pk")[:MOST_SHOWN]
    ):
        newest.setdefault((notice.subject_key, notice.kind), notice)
    seats = {notice: notice.match.seat_of(player) if notice.match else None for notice in newest.values()}
    return [
        {
            "id": notice.pk,
            "kind": notice.kind,
            "match": notice.match_id,
            "text": kinds.on_the_site(notice, seat),
            "path": kinds.path_of(notice),
            "at": instant(notice.created_at),
            "read": notice.read_at is not None,
        }
        for notice, seat in seats.items()
        if kinds.holds(notice, seat)
    ]


def turns_by_player(player_ids: Collection[int]) -> Counter[int | None]:
    """In how many matches it is each player's turn."""
    playing = Seat.objects.filter(player__in=player_ids, finished_at=None, match__to_move=F("side"))
    return Counter(playing.exclude(match__kind=MatchKind.ONE_DEVICE).values_list("player", flat=True))


def with_new_messages(player: User, seats: Collection[Seat]) -> set[str]:
    """The ids of the matches whose chat has a line that the player has not opened."""
    read = {seat.match_id: seat.chat_read for seat in seats}
    said = player.notices.filter(kind="chat", match__in=read).values_list("match", "facts")
    return {match_id for match_id, facts in said if facts["line"] > read[match_id]}


def mark_read(*, player: User, ids: Collection[int] = (), up_to: int = 0) -> None:
    """A page names what it has shown, so that a notice which arrives meanwhile stays new."""
    _mark(player.pk, Q(pk__in=ids) | Q(pk__lte=up_to))


@transaction.atomic
def note_seen(*, seat: Seat, events: int, chat: int, present: bool | None) -> dict[str, Any]:
    """Stores how far a player has followed a match, and marks the notices of what he has now seen as read.

    Returns the counts. A player who is at a correspondence board also learns whether his opponent is.
    """
    match, player_id, was_present = seat.match, seat.player_id or 0, watching.is_present(seat)
    watching.note(seat=seat, events=events, chat=chat, present=present)
    if chat:
        _mark(player_id, Q(match=match, kind="chat", facts__line__lte=seat.chat_read))
    if present and match.to_move == seat.side and events >= match.version_of(seat.colour):
        _mark(player_id, Q(match=match, kind="turn", turn__lte=match.turn))
    if present is None or not match.is_by_correspondence:
        return watching.seen_of(seat)
    is_here = watching.is_present(seat.opponent) and online.see_each_other(seat)
    if is_here and present != was_present:
        frames.opponent_came_or_went(seat.opponent, is_here=present)
    return {**watching.seen_of(seat), **({"here": True} if is_here and present else {})}


def _mark(player_id: int, which: Q) -> None:
    if Notice.objects.filter(which, player=player_id, read_at=None).update(read_at=timezone.now()):
        frames.notices_read(player_id)
