"""The way of every action, whether it comes from the API, a socket, the computer or a clock."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import engine, policy
from games.engine import SIDES, Abort, Change, EndTurn, Outcome, Resign, Side
from games.engine.change import ThrowMade
from games.engine.legality import is_idle
from games.errors import Malformed, Refusal
from games.matches import remarks, sql
from games.matches.access import own_seat, require_playing
from games.matches.beside_play import marks
from games.matches.happenings import ActionTaken, MatchEnded, OrdersStopped, TurnBegan, announce
from games.matches.timing import clocks
from games.models import Action, DiceRoll, Match, Seat, Turn
from games.models.orders import Stopped
from games.wording import gettext_noop

Actor = Action.Actor


def act(
    *,
    match_id: str,
    player: User,
    version: int | None,
    action: object,
    side: Side | None = None,
    end_if_idle: bool = False,
) -> Seat:
    """Takes an action as a player sent it, and returns his seat with the match as it is afterwards."""
    policy.require(player, "play")
    with transaction.atomic():
        seat = own_seat(match_id=match_id, player=player, side=side, lock=True)
        parsed = engine.parse_player_action(action, seat.colour)
        act_from_seat(seat=seat, version=version, action=parsed, end_if_idle=end_if_idle)
    return seat


def act_from_seat(*, seat: Seat, version: int | None, action: engine.PlayerAction, end_if_idle: bool = False) -> None:
    """The match must be locked. The version makes sure that an action sent twice is applied once.

    With `end_if_idle`, an action that leaves nothing to do also ends the turn.
    """
    require_playing(seat.match)
    if not isinstance(action, Resign):
        if version is None:
            raise Malformed("version is missing: send the one from your latest view.")
        if version != seat.match.version_of(seat.colour):
            raise Refusal("stale", gettext_noop("The match has moved on since you last saw it, so nothing was done."))
    if seat.match.orders_due and seat.match.to_move == seat.side:
        # He has come before the worker, so the turn is his own. If the action is refused, this is undone with it.
        end_orders(seat, "moved")
    perform(match=seat.match, side=seat.colour, action=action, actor=Actor.COMPUTER if seat.computer else Actor.PLAYER)
    if end_if_idle and is_idle(engine.view_for(seat.match.position, seat.colour)):
        perform(match=seat.match, side=seat.colour, action=EndTurn())


def perform(*, match: Match, side: Side | None, action: engine.Action, actor: Actor = Actor.PLAYER) -> None:
    """Applies and stores an action on a locked match. An ending that belongs to neither side has no `side`."""
    change = engine.apply(match.position, side or match.position.to_move, action, match.load_dice().throw)
    if actor != Actor.ORDERS:
        # Orders are no sign of life, so they spare nobody a loss on time.
        match.acted_at = timezone.now()
    if side and match.sides[side].plan:
        marks.follow_walk(match.sides[side], change)
    if isinstance(action, EndTurn) and match.draw_offer not in ("", side):
        match.draw_offer = ""
        remarks.add(match, "draw_declined", side)
    _store(match, change, side, engine.action_to_json(action), actor)


def end_orders(seat: Seat, why: Stopped) -> None:
    """In a locked match. The caller stores the match, whose `orders_due` may change."""
    seat.orders = replace(seat.standing_orders, goals=(), stopped=why, stopped_in_turn=seat.match.turn).to_stored()
    seat.save(update_fields=["orders"])
    if seat.match.orders_due and seat.match.to_move == seat.side:
        seat.match.orders_due = None
        announce(OrdersStopped(seat))


def begin(*, match: Match) -> None:
    """Starts play on a locked match whose seats are filled."""
    match.status, match.started_at, match.listed = Match.Status.PLAYING, timezone.now(), False
    _store(match, engine.start(*match.field_and_rules, match.load_dice().throw), None, {"type": "start"}, Actor.SERVER)


def call_off(*, match: Match) -> None:
    """Ends a locked challenge, or a locked match in progress, with no result."""
    if match.status == Match.Status.PLAYING:
        perform(match=match, side=None, action=Abort(), actor=Actor.SERVER)
    else:
        remarks.details_changed(match)
        close(match=match, outcome=Outcome(None, "abort"))


def close(*, match: Match, outcome: Outcome) -> None:
    """Marks a locked match or challenge as finished, and stores it."""
    match.status, match.finished_at = Match.Status.FINISHED, timezone.now()
    # A tournament's ruling is set before it ends the match.
    if match.result is None:
        match.winner, match.reason = outcome.winner or "", outcome.reason
    match.deadline = match.frozen_time = match.computer_due = match.orders_due = None
    match.to_move, match.draw_offer, match.listed = "", "", False
    sql.save_match(match, [], [])
    match.seats.update(finished_at=match.finished_at)
    for seat in match.sides.values():
        seat.finished_at = match.finished_at
        if seat.standing_orders.goals:
            end_orders(seat, "over")
    announce(MatchEnded(match))


def _store(match: Match, change: Change, side: Side | None, data: dict[str, object], actor: Actor) -> None:
    """Stores a change, with any turns after it in which nothing can be done, and announces what has happened."""
    perceived_by = tuple(viewer for viewer in SIDES if change.events[viewer])
    if change.throw and side:
        clocks.end_turn(match)
    actions, changes = [_advance(match, change, side, data, actor)], [change]
    while change.throw and is_idle(engine.view_for(change.state, passed := change.throw.side)):
        change = engine.apply(change.state, passed, EndTurn(), match.load_dice().throw)
        actions.append(_advance(match, change, passed, engine.action_to_json(EndTurn()), Actor.SERVER))
        changes.append(change)
    if change.throw:
        match.turn_started_at, match.acted_at = timezone.now(), None
        match.computer_due = match.turn_started_at if match.mover.computer else None
        match.orders_due = match.turn_started_at if match.mover.standing_orders.goals else None
        clocks.start_turn(match)
    sql.save_match(match, actions, [_roll(match, one.throw) for one in changes if one.throw])
    announce(ActionTaken(match, perceived_by))
    if change.state.outcome:
        close(match=match, outcome=change.state.outcome)
    elif change.throw:
        announce(TurnBegan(match))


def _advance(match: Match, change: Change, side: Side | None, data: dict[str, object], actor: Actor) -> Action:
    """Brings the match up to date with a change, in memory, and returns the change's row in the history."""
    row = Action(match=match, number=match.action_count, turn=max(match.turn, 1), side=side or "", data=data)
    row.actor = actor
    for viewer in SIDES:
        if events := change.events[viewer]:
            numbered = [{"n": n, **event} for n, event in enumerate(events, match.version_of(viewer) + 1)]
            setattr(row, f"{viewer}_events", numbered)
            for holder in (row, match):
                setattr(holder, f"{viewer}_version", numbered[-1]["n"])
    match.action_count += 1
    match.position = change.state
    if change.throw:
        match.turn, match.to_move = change.throw.turn, change.throw.side
    return row


def _roll(match: Match, throw: ThrowMade) -> DiceRoll:
    return DiceRoll(
        turn=Turn(match=match, number=throw.turn, side=throw.side),
        first=throw.dice[0],
        second=throw.dice[1],
        points=throw.points,
        **throw.flags,
    )
