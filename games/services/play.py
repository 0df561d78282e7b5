"""The way of every action, from a page, the API, a socket, the computer or a clock."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from config import rows
from games import engine
from games.engine import SIDES, Change, EndTurn, Malformed, Refusal, Resign, Side
from games.engine.legality import is_idle
from games.models import Action, DiceRoll, Match, Seat, Turn
from games.services import clocks, notifications, push, ratings, remarks
from games.services.access import own_seat, require_good_standing, require_playing

Actor = Action.Actor
EVERY_ACTION_FIELDS = ("state", "red_version", "blue_version", "action_count", "acted_at")
CHANGING_FIELDS = (
    *EVERY_ACTION_FIELDS,
    *("status", "listed", "started_at", "finished_at", "winner", "reason", "draw_offer", *remarks.FIELDS),
    *("turn", "to_move", "turn_started_at", "deadline", "frozen_time", "computer_due"),
)


def act(*, match_id: str, player: User, version: int | None, action: object, end_if_idle: bool = False) -> Seat:
    """Takes an action as a player sent it. The seat's match is the match after it.

    With `end_if_idle`, an action that leaves nothing to do also ends the turn.
    """
    require_good_standing(player)
    with transaction.atomic():
        seat = own_seat(match_id=match_id, player=player, lock=True)
        act_from_seat(seat=seat, version=version, action=engine.parse_player_action(action, seat.colour))
        if end_if_idle and is_idle(engine.view_for(seat.match.load_state(), seat.colour)):
            perform(match=seat.match, side=seat.colour, action=EndTurn())
    return seat


def act_from_seat(*, seat: Seat, version: int | None, action: engine.PlayerAction) -> None:
    """For a locked match. The version makes sure that an action sent twice is applied once."""
    require_playing(seat.match)
    if not isinstance(action, Resign):
        if version is None:
            raise Malformed("version is missing: send the one from your latest view.")
        if version != seat.match.version_of(seat.colour):
            raise Refusal("stale", "The match has moved on since you last saw it, so nothing was done.")
    perform(match=seat.match, side=seat.colour, action=action, actor=Actor.COMPUTER if seat.computer else Actor.PLAYER)


def perform(
    *, match: Match, side: Side | None, action: engine.Action, actor: Actor = Actor.PLAYER, automatic: bool = False
) -> None:
    """Applies and stores an action on a locked match. An ending that belongs to neither side has no `side`.

    `automatic` is short for `actor=Actor.SERVER`.
    """
    before = match.load_state()
    change = engine.apply(before, side or before.to_move, action, match.load_dice().throw)
    match.acted_at = timezone.now()
    if isinstance(action, EndTurn) and match.draw_offer not in ("", side):
        match.draw_offer = ""
        remarks.add(match, "draw_declined", side)
    _store(match, change, side, engine.action_to_json(action), Actor.SERVER if automatic else actor)
    _settle(match, change)


def begin(*, match: Match) -> None:
    """Starts play on a locked match whose seats are filled."""
    match.status, match.started_at, match.listed = Match.Status.PLAYING, timezone.now(), False
    change = engine.start(*match.field_and_rules, match.load_dice().throw)
    _store(match, change, None, {"type": "start"}, Actor.SERVER)
    _settle(match, change)


def _store(match: Match, change: Change, side: Side | None, data: dict[str, object], actor: Actor) -> None:
    row = Action(
        match=match, number=match.action_count, turn=max(match.turn, 1), side=side or "", data=data, actor=actor
    )
    row.automatic = actor in (Actor.CLOCK, Actor.SERVER)
    for viewer in SIDES:
        if events := change.events[viewer]:
            numbered = [{"n": n, **event} for n, event in enumerate(events, match.version_of(viewer) + 1)]
            setattr(row, f"{viewer}_events", numbered)
            for holder in (row, match):
                setattr(holder, f"{viewer}_version", numbered[-1]["n"])
    rows.insert(row)
    match.action_count += 1
    match.state = change.state.to_json()
    if throw := change.throw:
        match.turn, match.to_move = throw.turn, throw.side
        roll = DiceRoll(
            turn_id=rows.insert(Turn(match=match, number=throw.turn, side=throw.side)),
            first=throw.dice[0],
            second=throw.dice[1],
            points=throw.points,
            lucky_luke=throw.lucky_luke,
            rapid_runner=throw.rapid_runner,
        )
        rows.insert(roll)


def _settle(match: Match, change: Change) -> None:
    """Does what follows from a stored change, and saves the match."""
    told = [side for side in SIDES if change.events[side]]
    while change.throw and is_idle(engine.view_for(change.state, change.throw.side)):
        side = change.throw.side
        change = engine.apply(change.state, side, EndTurn(), match.load_dice().throw)
        _store(match, change, side, engine.action_to_json(EndTurn()), Actor.SERVER)
    if change.state.outcome:
        close(match=match, outcome=change.state.outcome)
    elif change.throw:
        match.turn_started_at, match.acted_at = timezone.now(), None
        match.computer_due = match.turn_started_at if match.mover.computer else None
        clocks.start_turn(match)
        rows.update(match, CHANGING_FIELDS)
        notifications.turn_started(match)
    else:
        rows.update(match, EVERY_ACTION_FIELDS)
    push.versions_grew(match, told, lists_too=match.acted_at is None)


def close(*, match: Match, outcome: engine.Outcome) -> None:
    """Marks a locked match, or a challenge, as finished."""
    match.status, match.finished_at = Match.Status.FINISHED, timezone.now()
    match.winner, match.reason = outcome.winner or "", outcome.reason
    match.deadline = match.frozen_time = match.computer_due = None
    match.to_move, match.draw_offer, match.listed = "", "", False
    match.save(update_fields=CHANGING_FIELDS)
    ratings.rate(match=match)
    notifications.match_ended(match)
    push.lists_changed(match)
