"""Practice against the computer: playing on from a turn of a finished match, and taking a turn back.

Both start a new match that shares the history up to that turn's throw, and has dice of its own from there on.
"""

import secrets
from collections import deque
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games import limits
from games.engine import SIDES, Malformed, Refusal, Side, commitment_of, other
from games.engine.dice import SEED_BYTES
from games.engine.record import replay
from games.engine.shapes import as_choice
from games.engine.wording import gettext_noop
from games.matches import access, clocks, remarks
from games.matches.happenings import TurnBegan, announce
from games.matches.pairing import Entrant, save_new, sit
from games.models import Action, DiceRoll, Match, Seat, Turn
from games.models.match import COMPUTER_LEVELS

USUAL_LEVEL = "normal"


def try_from(*, source: Match, player: User, turn: int, computer: str | None = None, nonce: str | None = None) -> Match:
    """The player gets the side whose turn it was. Anyone may, since anyone may see the replay."""
    if source.status != Match.Status.FINISHED:
        raise Refusal("not_over", gettext_noop("You can play on from a match only when it is over."))
    if source.started_at is None:
        raise access.not_found()
    if not 1 <= turn <= source.turn:
        raise Malformed(gettext_noop("This match has turns 1 to %(last)s.", last=source.turn))
    return _branch(source, turn, player, as_choice(computer or level_of(source), "computer", COMPUTER_LEVELS), nonce)


def level_of(match: Match) -> str:
    return next((seat.computer for seat in match.sides.values() if seat.computer), USUAL_LEVEL)


def take_back(
    *, match_id: str, player: User, version: int, nonce: str | None = None, side: Side | None = None
) -> Match:
    """Goes back to the start of this turn, or of the player's last if he has done nothing in this one.

    The match given up is deleted: finished, its replay would lift the fog on the one that goes on.
    """
    with transaction.atomic():
        # First, so that a request sent twice waits here and then finds what the other has made.
        User.objects.lock(player.pk)
        if done := replacement_of(match_id, player):
            return done
        seat = access.playing_seat(match_id=match_id, player=player, side=side, lock=True)
        require_own_turn(seat)
        match = seat.match
        if version != match.version_of(seat.colour):
            raise Refusal("stale", gettext_noop("The match has moved on since you last saw it, so nothing was done."))
        own = match.actions.filter(side=seat.side, actor=Action.Actor.PLAYER).order_by("number").last()
        if own is None:
            raise Refusal("not_possible", gettext_noop("There is no turn to take back yet."))
        again = _branch(match, own.turn, player, seat.opponent.computer, nonce, replaces=match.pk)
        Seat.objects.filter(match=again, player=player).update(notes=seat.notes, pins=seat.pins)
        # Boards that are open on it then look again, and are led to the new one.
        remarks.details_changed(match)
        match.delete()
    return again


def replacement_of(match_id: str, player: User) -> Match | None:
    """The player's practice that has taken the place of this one."""
    seat = player.seats.filter(match__replaces=match_id).first() if access.MATCH_ID.fullmatch(match_id) else None
    return access.get_match(seat.match_id) if seat else None


def require_own_turn(seat: Seat) -> None:
    if not seat.match.practice:
        raise Refusal("not_possible", gettext_noop("Only a practice match has hints and lets you take a turn back."))
    if seat.match.to_move != seat.side:
        raise Refusal("not_your_turn", gettext_noop("It is not your turn."))


@transaction.atomic
def _branch(source: Match, turn: int, player: User, computer: str, nonce: str | None, replaces: str = "") -> Match:
    access.require_may_enter(player, rated=False)
    limits.spend("challenges", player.pk)
    actions = list(source.actions.filter(Q(number=0) | Q(turn__lt=turn)).order_by("number"))
    rolls = DiceRoll.objects.filter(turn__match=source, turn__number__lte=turn).select_related("turn")
    rolls = rolls.order_by("turn__number")
    seed, now, side = secrets.token_bytes(SEED_BYTES), timezone.now(), SIDES[(turn - 1) % 2]
    match = Match(
        **{name: getattr(source, name) for name in ("size", "aids", "rules", "field")},
        **{f"{one}_version": max(getattr(row, f"{one}_version") or 0 for row in actions) for one in SIDES},
        practice=True,
        inherited_throws=[[roll.first, roll.second] for roll in rolls],
        replaces=replaces,
        seed=seed.hex(),
        commitment=commitment_of(seed),
        status=Match.Status.PLAYING,
        started_at=now,
        turn=turn,
        to_move=side,
        turn_started_at=now,
        action_count=len(actions),
    )
    own = Seat(match=match, side=side, present_at=now, watched=match.version_of(side))
    sit(own, Entrant(player, nonce, source.sides[side].team))
    rival = Seat(match=match, side=other(side), computer=computer, team=source.sides[other(side)].team)
    rival.nonce, rival.nonce_by_server = match.commitment[:32], True
    match.sides = {seat.colour: seat for seat in (own, rival)}
    changes = replay(*match.field_and_rules, [row.data for row in actions[1:]], match.load_dice().throw)
    match.position = deque(changes, maxlen=1)[0][1].state
    clocks.start_turn(match)
    save_new(match)

    Action.objects.bulk_create(_copy(row, match=match) for row in actions)
    turns = Turn.objects.bulk_create(_copy(roll.turn, match=match) for roll in rolls)
    DiceRoll.objects.bulk_create(_copy(roll, turn=copied) for roll, copied in zip(rolls, turns, strict=True))
    announce(TurnBegan(match))
    return match


def _copy(row: Any, **links: object) -> Any:
    kept = (field.name for field in row._meta.concrete_fields if not (field.primary_key or field.is_relation))
    return type(row)(**{name: getattr(row, name) for name in kept}, **links)
