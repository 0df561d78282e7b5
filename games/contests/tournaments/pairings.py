"""Pairs a round and starts its matches. The caller holds the tournament's lock."""

import hmac
from collections.abc import Sequence
from functools import cache, partial

from games.contests.tournaments import results, round_robin, standings, swiss
from games.engine import Field, Rules
from games.matches import play
from games.matches.happenings import ByeGiven, LeftOut, Paired, announce
from games.matches.locks import MATCHES_A_STEP
from games.matches.starting import pairing as matches
from games.models import Entry, Pairing, Tournament, Vacation
from games.models.players import FIRST_SCORE
from games.models.terms import Origin

Pair = tuple[Entry, Entry | None]


def next_pairs(tournament: Tournament) -> list[Pair]:
    """Empty if a Swiss has no two entrants who can play."""
    if not tournament.is_swiss:
        entries = list(tournament.entries.select_related("player").order_by("number"))
        pairs = round_robin.pair_round(entries, tournament.round + 1)
        return [pair for pair in pairs if any(entry and not entry.has_withdrawn for entry in pair)]
    away = Vacation.objects.filter(active=True, player__entries__tournament=tournament)
    resting = set() if tournament.is_live else set(away.values_list("player", flat=True))
    rows = standings.table_of(tournament).rows
    rows = [row for row in rows if not row.entry.has_withdrawn and row.entry.player_id not in resting]
    if len(rows) < 2:
        return []
    rows.sort(key=lambda row: (-row.points, -_rating_of(row.entry), row.entry.number))
    by_key = {row.entry.pk: row.entry for row in rows}
    return [(by_key[red], by_key.get(blue or 0)) for red, blue in swiss.pair_round_once(list(map(_record_of, rows)))]


def _rating_of(entry: Entry) -> int:
    return entry.player.rating.score if hasattr(entry.player, "rating") else FIRST_SCORE


def _record_of(row: standings.Row) -> swiss.Record:
    record = swiss.Record(row.entry.pk, row.points)
    for game in row.games:
        if game.opponent is None:
            record.byes += 1
        else:
            record.met[game.opponent.entry.pk] += 1
            record.was_red_last = game.side == "red"
            record.reds_over_blues += 1 if record.was_red_last else -1
    return record


def rehearse(tournament: Tournament) -> None:
    """Works out a Swiss round with no lock held. `swiss` remembers it, and pairs it again only if anything changes."""
    if tournament.is_swiss and not tournament.unstarted and not tournament.pairings.filter(result="").exists():
        next_pairs(tournament)


def add_round(tournament: Tournament, pairs: Sequence[Pair]) -> None:
    """`start_some` then begins its matches."""
    tournament.round += 1
    boards = [[tournament.round, board, red.pk, blue and blue.pk] for board, (red, blue) in enumerate(pairs, 1)]
    tournament.unstarted = [*(tournament.unstarted or ()), *boards] or None
    if tournament.is_swiss and not tournament.is_live:
        for entry in tournament.entries.filter(has_withdrawn=False).exclude(
            pk__in=[one.pk for pair in pairs for one in pair if one]
        ):
            announce(LeftOut(entry, tournament.round))


def start_some(tournament: Tournament) -> None:
    """Begins the next few matches. Everyone plays a round in the same wood."""
    now, later = tournament.unstarted[:MATCHES_A_STEP], tournament.unstarted[MATCHES_A_STEP:]
    tournament.unstarted = later or None
    entries = tournament.entries.select_related("player").in_bulk(
        [pk for *_, red, blue in now for pk in (red, blue) if pk]
    )
    field_of = cache(partial(_field_of, tournament))
    for number, board, red, blue in now:
        pairing = Pairing(tournament=tournament, round=number, board=board, red=entries[red], blue=entries.get(blue))
        if pairing.blue:
            start_match(pairing, pairing.red, pairing.blue, field_of(number))
        else:
            pairing.result = Pairing.Result.BYE
            pairing.save()
            announce(ByeGiven(pairing))


def _field_of(tournament: Tournament, round_number: int) -> Field:
    begun = tournament.pairings.filter(round=round_number, match__isnull=False).values_list("match__field", flat=True)
    if field := begun.first():
        return Field.from_json(field)
    return matches.new_field(tournament.size, (tournament.terms.rules or Rules()).wood)


def seed_of(pairing: Pairing) -> bytes:
    return hmac.digest(bytes.fromhex(pairing.dice_source.seed), pairing.dice_label.encode(), "sha256")


def start_match(pairing: Pairing, red: Entry, blue: Entry, field: Field) -> None:
    tournament = pairing.tournament
    origin = Origin.LEAGUE if tournament.is_league else Origin.TOURNAMENT
    pairing.match = match = matches.new_match(tournament.terms, origin, seed=seed_of(pairing), field=field)
    match.tournament = tournament
    matches.seat_both(match, *(matches.Entrant(entry.player, entry.nonce or None) for entry in (red, blue)))
    for seat in match.sides.values():
        if seat.nonce_by_server:
            # Fixed before anyone entered, so that the server cannot pick one to suit it.
            seat.nonce = pairing.dice_source.commitment[:32]
    matches.save_new(match)
    pairing.save()
    play.begin(match=match)
    announce(Paired(match, pairing))
    # A pairing is never taken back, so whoever has withdrawn loses each match as it begins.
    for entry in (red, blue):
        if entry.has_withdrawn:
            results.forfeit_matches_of(entry)
