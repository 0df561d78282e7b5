"""Practice against the computer: playing on from a turn of a finished match, and taking a turn back.

Both start a new match that shares the history as far as that turn, and has dice of its own from there on.
"""

from collections import deque
from dataclasses import dataclass, replace

from django.db import transaction
from django.db.models import Count, Max, Q
from django.utils import timezone

from accounts.models import User
from games import limits, policy
from games.engine import SIDES, Side, State, other
from games.engine.record import replay
from games.engine.shapes import as_choice
from games.errors import Malformed, Refusal
from games.matches import access, locks, remarks, sql
from games.matches.happenings import TurnBegan, announce
from games.matches.starting.pairing import Entrant, new_match, save_new, sit
from games.matches.timing import clocks
from games.models import Action, DiceRoll, Match, Seat
from games.models.match import COMPUTER_LEVELS, FormerAddress
from games.models.terms import MatchKind, Origin
from games.wording import gettext_noop

USUAL_LEVEL = "normal"


@dataclass(frozen=True)
class Past:
    """A match as it was in one of its turns. It is slow to build, so build it outside any lock."""

    source: Match
    state: State
    throws: list[tuple[int, int]]
    action_count: int
    versions: dict[str, int]


def try_from(*, source: Match, player: User, turn: int, computer: str | None = None, nonce: str | None = None) -> Match:
    """Starts practice from a turn, on the side that had that turn. Anyone who may see the replay may do so."""
    access.require_may_enter(player, rated=False)
    return play_on(past=past_of(source, turn, payer=player.pk), player=player, computer=computer, nonce=nonce)


def past_of(source: Match, turn: int, *, payer: int | str, step: int = 0) -> Past:
    """Replays a finished match up to a turn's throw, and on through that turn as far as the record's `step`.

    `payer`, a player's id or a visitor's address, is charged for the work.
    """
    if source.status != Match.Status.FINISHED:
        raise Refusal("not_over", gettext_noop("You can play on from a match only when it is over."))
    if source.started_at is None:
        raise access.not_found()
    if not 1 <= turn <= source.turn:
        raise Malformed(gettext_noop("This match has turns 1 to %(last)s.", last=source.turn))
    return _replay(source, turn, payer, "copied actions", "copied actions that stay", step=step)


@transaction.atomic
def play_on(*, past: Past, player: User, computer: str | None = None, nonce: str | None = None) -> Match:
    return _branch(past, player, as_choice(computer or level_of(past.source), "computer", COMPUTER_LEVELS), nonce)


def level_of(match: Match) -> str:
    return next((seat.computer for seat in match.sides.values() if seat.computer), USUAL_LEVEL)


def take_back(
    *, match_id: str, player: User, version: int, nonce: str | None = None, side: Side | None = None
) -> Match:
    """Goes back to the start of this turn, or of the player's last if he has done nothing in this one or has lost.

    The old match is deleted, because if it were finished its replay would lift the fog on the new one.
    """
    try:
        seat = _seat_at(version, match_id, player, side)
        access.require_may_enter(player, rated=False)
        own = seat.match.actions.filter(side=seat.side, actor=Action.Actor.PLAYER).order_by("number")
        # A player may resign in the computer's turn, which is not one to go back to.
        own = own.exclude(data__type="resign")
        if (turn := own.values_list("turn", flat=True).last()) is None:
            raise Refusal("not_possible", gettext_noop("There is no turn to take back yet."))
        past = _replay(seat.match, turn, player.pk, "copied actions")
        with transaction.atomic():
            User.objects.lock(player.pk)
            # Deleting a rematch also changes the match before it.
            locks.hold(Match.objects.filter(Q(pk=match_id) | Q(rematch=match_id)))
            return _replace(_seat_at(version, match_id, player, side), past, player, nonce)
    except Refusal:
        # A repeat of this request may have replaced the match meanwhile, and then its result is the answer.
        if done := replacement_of(match_id, player):
            return done
        raise


def _seat_at(version: int, match_id: str, player: User, side: Side | None) -> Seat:
    policy.require(player, "play")
    seat = access.own_seat(match_id=match_id, player=player, side=side)
    if not (seat.match.practice and seat.match.winner == other(seat.colour)):
        access.require_playing(seat.match)
        require_own_turn(seat)
    if version != seat.match.version_of(seat.colour):
        raise Refusal("stale", gettext_noop("The match has moved on since you last saw it, so nothing was done."))
    return seat


def _replace(seat: Seat, past: Past, player: User, nonce: str | None) -> Match:
    match, again = seat.match, _branch(past, player, seat.opponent.computer, nonce)
    Seat.objects.filter(match=again, player=player).update(notes=seat.notes, pins=seat.pins)
    match.former_addresses.update(match=again)
    FormerAddress.objects.create(id=match.pk, match=again)
    # Open boards then reload the old match, and are redirected to the new one.
    remarks.details_changed(match)
    # Checkpoints and deliveries are added without the match's lock, and a new one would make the cascade fail.
    for rows in (match.notices.all(), Match.objects.filter(pk=match.pk), match.seats.all()):
        locks.hold(rows, to_delete=True)
    match.delete()
    return again


def replacement_of(match_id: str, player: User) -> Match | None:
    """The player's practice that has taken the place of this one, after any number of turns taken back."""
    if not access.MATCH_ID.fullmatch(match_id):
        return None
    seat = player.seats.filter(match__former_addresses=match_id).first()
    return access.get_match(seat.match_id) if seat else None


def require_own_turn(seat: Seat) -> None:
    if not seat.match.practice:
        raise Refusal("not_possible", gettext_noop("Only a practice match has hints and lets you take a turn back."))
    if seat.match.to_move != seat.side:
        raise Refusal("not_your_turn", gettext_noop("It is not your turn."))


def _replay(source: Match, turn: int, payer: int | str, *charged_to: str, step: int = 0) -> Past:
    # The turn's actions up to `step` are copied too, but never one that ended the turn or the match.
    begun = Q(turn=turn, number__lte=min(step, source.action_count - 2)) & ~Q(data__type="end_turn")
    rows = source.actions.filter(Q(number=0) | Q(turn__lt=turn) | begun)
    versions = rows.aggregate(count=Count("pk"), **{side: Max(f"{side}_version", default=0) for side in SIDES})
    count = versions.pop("count")
    for limit in charged_to:
        limits.spend(limit, payer, count)
    actions = list(rows.order_by("number").values_list("data", flat=True))
    rolls = DiceRoll.objects.filter(turn__match=source, turn__number__lte=turn).order_by("turn__number")
    # The throws are read last, because finding them all proves that the match was not deleted during the earlier reads.
    if len(throws := list(rolls.values_list("first", "second"))) != turn:
        raise access.not_found()
    changes = replay(*source.field_and_rules, actions[1:], lambda number, _: throws[number - 1])
    return Past(source, deque(changes, maxlen=1)[0][1].state, throws, count, versions)


def _branch(past: Past, player: User, computer: str, nonce: str | None) -> Match:
    access.require_may_enter(player, rated=False)
    access.lock_guest(player)
    limits.spend("challenges", player.pk)
    source, turn = past.source, past.state.turn
    now, side = timezone.now(), SIDES[(turn - 1) % 2]
    terms = replace(source.terms, kind=MatchKind.PRACTICE, rated=False)
    match = new_match(terms, Origin.ALONE, field=source.field_and_rules[0])
    match.red_version, match.blue_version = past.versions["red"], past.versions["blue"]
    match.inherited_throws, match.action_count = [list(throw) for throw in past.throws], past.action_count
    match.status, match.started_at = Match.Status.PLAYING, now
    match.turn, match.to_move, match.turn_started_at = turn, side, now
    own = Seat(match=match, side=side, present_at=now, watched=match.version_of(side))
    sit(own, Entrant(player, nonce, source.sides[side].team))
    rival = Seat(match=match, side=other(side), computer=computer, team=source.sides[other(side)].team)
    rival.nonce, rival.nonce_by_server = match.commitment[:32], True
    match.sides = {seat.colour: seat for seat in (own, rival)}
    match.position = past.state
    clocks.start_turn(match)
    save_new(match)
    if not sql.copy_history(source, match):
        raise access.not_found()
    # Anyone may practise on either side, and must not learn which of its turns were played by orders.
    match.actions.filter(actor=Action.Actor.ORDERS).update(actor=Action.Actor.PLAYER)
    announce(TurnBegan(match))
    return match
