"""The download of an account's data."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from accounts.models import User
from games import limits
from games.matches import listing, reading, sql
from games.matches.beside_play import chat, marks
from games.models import ChatLine, Match, Seat
from games.people import personal_data
from games.people.personal_data import Facts
from games.study import records

# The export reads only this many matches at a time, because one chat alone may have a million characters.
MATCHES_A_PART = 10


def export_in_parts(player: User) -> Iterator[str]:
    """JSON text, read a few matches at a time. Of a live match it has only what the board would show."""
    limits.spend("downloads of your data", player.pk)
    return _parts(player, personal_data.export(player), _export_match)


def parts_for_the_leader(player: User) -> Iterator[str]:
    """The export of a club account for its leader, without running matches' contents, notes, blocks or reports."""
    return _parts(player, personal_data.export(player, for_the_leader=True), _export_result)


def _parts(player: User, facts: Facts, of_match: Callable[[Seat, Facts], Facts]) -> Iterator[str]:
    # The order is fixed first, so that a match which ends meanwhile is neither missed nor given twice.
    lists = listing.seats_of(player).parts
    sides: dict[str, Any] = {pk: side for seats in lists for pk, side in seats.values_list("match", "side")}
    yield _to_text(facts).removesuffix("}") + ', "matches": ['
    separator, ids = "", list(sides)
    for some in (ids[start : start + MATCHES_A_PART] for start in range(0, len(ids), MATCHES_A_PART)):
        matches = sql.load_matches(some)
        seats = [seat for pk in some if pk in matches and (seat := matches[pk].sides[sides[pk]]).player == player]
        if texts := [_to_text(of_match(seat, history)) for seat, history in _with_histories(seats)]:
            yield separator + ", ".join(texts)
            separator = ", "
    yield "]}"


def _with_histories(seats: Sequence[Seat]) -> Iterator[tuple[Seat, Facts]]:
    """Each with its `chat`, and its `record` if it has one."""
    matches = [seat.match for seat in seats]
    found = records.records_of(matches)
    with_chat = set(ChatLine.objects.filter(match__in=matches).values_list("match", flat=True))
    for seat in seats:
        lines = chat.chat_of(seat=seat) if seat.match_id in with_chat else []
        yield seat, {"chat": lines, **({"record": found[seat.match_id]} if seat.match_id in found else {})}


def _to_text(data: dict[str, Any]) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)


def _export_result(seat: Seat, history: Facts) -> Facts:
    match = seat.match
    data = {"id": match.pk, "status": match.status, "opponent": seat.opponent.name}
    return {**data, **reading.result_of(match), "side": seat.side, **history} if "record" in history else data


def _export_match(seat: Seat, history: Facts) -> Facts:
    match = seat.match
    data = {**listing.summary_of(seat), "notes": seat.notes, **history}
    if match.same_device:
        data["blue_notes"] = seat.opponent.notes
        if match.status == Match.Status.PLAYING:
            # Show nothing of the field, because either of the two players at the device may be asking.
            return data
    data["marks"] = marks.marks_of(seat)
    if "record" in history:
        return {**data, "rating_change": seat.score_change}
    return {**data, "view": reading.seat_view(seat), "events": reading.events_of(seat=seat)}
