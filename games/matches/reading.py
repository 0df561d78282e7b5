"""What one player may read of a match. Pages, the API, sockets, mail and the computer get nothing else."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from django.db.models import F

from accounts.models import User
from games import policy
from games.display import outfits
from games.display.bonuses import words_for_scripts
from games.display.refusals import translator
from games.engine import SIDES, Event, Hex, Rules, Side, View, view_for
from games.engine.aids import planning_view
from games.engine.goals import Place
from games.engine.onlooker import known_to_both
from games.engine.rules import TEAMS
from games.engine.wire import plan_to_json, reach_to_json, view_to_json
from games.matches import sql
from games.matches.access import seat_in
from games.matches.beside_play import chat, marks, nudges
from games.matches.timing import clocks
from games.models import Action, Match, Seat
from games.models.rule_sets import CLASSIC

EVENTS_A_PAGE = 1000
# This is more events than six turns of orders and the enemy's turns between them can produce.
RECENT_EVENTS = 1000


def engine_view(seat: Seat) -> View:
    return view_for(seat.match.position, seat.colour)


def match_view(*, match: Match, player: User, side: Side | None = None) -> dict[str, Any]:
    """For a match that `access` has let this player read."""
    return seat_view(seat_in(match, player, side)) if match.started_at else challenge_view(match)


def seat_view(seat: Seat) -> dict[str, Any]:
    match = seat.match
    if match.started_at is None:
        return challenge_view(match)
    view, translate = engine_view(seat), translator()
    return {
        **common_view(match),
        "version": match.version_of(seat.colour),
        **view_to_json(view, translate),
        **words_for_scripts(view.rules),
        "reach": reach_to_json(planning_view(view), translate),
        "goal": goal.to_json() if (goal := marks.goal_of(seat)) else None,
        "orders": seat.standing_orders.to_json() if match.takes_orders else None,
        "scorer": _scorer(match),
        "earned": [{"hat": hat, "name": outfits.hat_name(hat)} for hat in seat.earned or ()],
        "next_nudge": instant(nudges.next_allowed(seat)),
        **result_of(match),
    }


def _scorer(match: Match) -> str | None:
    """The child who brought the flag home. The match is over then, so its replay shows him to both sides anyway."""
    state = match.position
    if match.reason != "flag" or not (state.outcome and state.outcome.winner):
        return None
    return next((child for child in TEAMS[state.outcome.winner] if state.child(child).carrying), None)


def common_view(match: Match) -> dict[str, Any]:
    """The part of a view that is the same for both sides, and holds nothing of the field."""
    return {
        **_terms(match),
        "nonces": {side: match.sides[side].nonce for side in SIDES},
        "players": players_of(match),
        "phrases": chat.phrases_of(match),
        "draw_offer": match.draw_offer or None,
        "remarks": match.remarks,
        **_rematch(match),
    }


def _rematch(match: Match) -> dict[str, str | None]:
    """An offer that was declined, withdrawn or left to expire is no rematch."""
    offer = match.rematch
    if offer and offer.status == Match.Status.WAITING:
        # A rematch swaps sides, so the invitee's new side is the one that the offerer had in this match.
        return {"rematch": offer.pk, "rematch_offer": offer.invitee.side}
    return {"rematch": offer.pk if offer and offer.started_at else None, "rematch_offer": None}


def challenge_view(match: Match) -> dict[str, Any]:
    return {
        **_terms(match),
        "version": 0,
        "maker": match.maker.name,
        "maker_is_bot": policy.labels_of(match.maker.player)["bot"],
        "invited": None if match.invitee.is_open else match.invitee.name,
        **_offered_rules(match),
        **result_of(match),
    }


def _offered_rules(match: Match) -> dict[str, Any]:
    """A handicap is told by who gets it, because its side would give away the lot."""
    if not (handicap := match.rules.get("handicap")):
        return {"rules": match.rules, "handicap": None}
    amounts = {name: handicap[name] for name in ("command_points", "steps")}
    to = "maker" if handicap["side"] == match.maker.side else "invitee"
    return {"rules": {**match.rules, "handicap": None}, "handicap": {"to": to, **amounts}}


def result_of(match: Match) -> dict[str, Any]:
    """The result's keys of a view. Merge them after the engine's, whose `result` knows nothing of rulings."""
    result = match.result
    return {"result": result and result.to_json(), "annulled": match.annulled, "counts": result and result.counts}


def players_of(match: Match) -> dict[str, Any]:
    return {side: _player(match.sides[side]) for side in SIDES}


def _player(seat: Seat) -> dict[str, Any]:
    player = seat.player
    deleted = bool(player and not policy.can(player, "log_in"))
    profile = f"/players/{quote(player.username)}/" if player and policy.can(player, "have_profile") else None
    return {
        "name": seat.name,
        "shown_name": seat.shown_name,
        "team": seat.team,
        "outfits": _outfits(seat),
        "computer": seat.computer or None,
        "profile": profile,
        "deleted": deleted,
        "suspended": seat.match.status == Match.Status.PLAYING
        and not deleted
        and bool(player and not policy.can(player, "play")),
        **policy.labels_of(player),
        "rating_change": seat.score_change,
    }


def _outfits(seat: Seat) -> list[outfits.Outfit]:
    """The computer's children wear its animal's hat. On one device, the account's own three are Red."""
    if seat.player is None:
        return outfits.shown(seat.team, is_other=True, hat=seat.computer or None)
    is_other = seat.side == "blue" and not seat.opponent.computer
    chosen = () if is_other and seat.match.same_device else seat.player.outfits
    return outfits.shown(seat.team, chosen, is_other=is_other)


def _terms(match: Match) -> dict[str, Any]:
    return {
        "id": match.pk,
        "url": match.full_url,
        "status": str(match.status),
        "commitment": match.commitment,
        "size": match.size,
        "rated": match.rated,
        "same_device": match.same_device,
        "aids": match.aids,
        "practice": match.practice,
        "ruleset": match.ruleset["id"] if match.ruleset else CLASSIC,
        **contest_of(match),
        "clock": clock_of(match),
    }


def contest_of(match: Match) -> dict[str, Any]:
    return {"tournament": match.tournament_id if match.is_in_a_round else None, "league": match.is_in_a_league}


def clock_of(match: Match) -> dict[str, Any]:
    return {
        "seconds": match.clock_seconds,
        "increment": match.increment_seconds,
        "banks": match.banks and {side: int(match.banks[side]) for side in SIDES},
        "deadline": instant(turn_deadline(match)),
        "paused": match.frozen_time is not None,
        "gift_seconds": clocks.gift_seconds(match),
        "calls_off_at": instant(clocks.calls_off_at(match)),
    }


def turn_deadline(match: Match) -> datetime | None:
    return match.deadline if match.status == Match.Status.PLAYING and match.clock else None


def instant(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


def events_of(*, seat: Seat, after: int = 0, limit: int | None = None) -> list[Event]:
    """The side's events after number `after`, up to the version that `seat.match` was loaded with."""
    side, newest = seat.colour, seat.match.version_of(seat.colour)
    if after >= newest:
        return []
    rows = seat.match.actions.filter(**{f"{side}_version__gt": after, f"{side}_version__lte": newest})
    batches = rows.order_by("number").values_list(f"{side}_events", "actor")[:limit]
    return [_with_actor(event, actor, seat) for batch, actor in batches for event in batch if event["n"] > after][
        :limit
    ]


def recent_events(seat: Seat) -> list[Event]:
    """For telling what has happened. What came before his latest orders, the player had seen when he gave them."""
    newest = seat.match.version_of(seat.colour)
    return events_of(seat=seat, after=max(seat.standing_orders.version, newest - RECENT_EVENTS))


def events_since(*, seat: Seat, action: int) -> list[Event]:
    """The side's events from the action with this number on. Unlike `events_of`, it reads no earlier row."""
    return [_with_actor(event, actor, seat) for batch, actor in sql.batches_since(seat, action) for event in batch]


def latest_events(seats: Sequence[Seat]) -> dict[Seat, list[Event]]:
    """Each side's events of the last four turns, in one query. The seats are of different matches."""
    by_match = {seat.match_id: seat for seat in seats}
    found: dict[Seat, list[Event]] = {seat: [] for seat in seats}
    rows = Action.objects.filter(match__in=by_match, turn__gte=F("match__turn") - 3).order_by("number")
    for match_id, actor, *batches in rows.values_list("match", "actor", "red_events", "blue_events"):
        seat = by_match[match_id]
        found[seat] += [_with_actor(event, actor, seat) for event in batches[seat.side == "blue"] or ()]
    return found


def public_views(matches: Sequence[Match]) -> list[dict[str, Any]]:
    """What an onlooker may know of each started match, in one query. Blue's events would give the same."""
    told: dict[str, list[Event]] = {match.pk: [] for match in matches}
    rows = Action.objects.filter(match__in=told, red_version__isnull=False).order_by("number")
    for match_id, events in rows.values_list("match", "red_events"):
        told[match_id] += events
    known = {match.pk: known_to_both(told[match.pk], Rules.from_json(match.rules)) for match in matches}
    return [
        {**_terms(one), "rules": one.rules, "players": players_of(one), **known[one.pk], **result_of(one)}
        for one in matches
    ]


def _with_actor(event: Event, actor: str, seat: Seat) -> Event:
    """Marks what was done in a player's place. The engine does not know who sent an action."""
    if actor == Action.Actor.ORDERS:
        # Only the side that gave orders learns of them. It alone is told of steps and halts.
        is_marked = event["type"] in ("step", "halted") or (event["type"] == "end_turn" and event["side"] == seat.side)
    else:
        is_marked = event["type"] in ("end_turn", "retreat") and actor in (Action.Actor.CLOCK, Action.Actor.SERVER)
    return {**event, "actor": actor} if is_marked else event


def plan_of(*, seat: Seat, child: str, via: Sequence[Hex], to: Place | None = None) -> dict[str, Any]:
    """A way to a goal can be planned in the opponent's turn too."""
    view = planning_view(engine_view(seat)) if to else engine_view(seat)
    return {"version": seat.match.version_of(seat.colour), **plan_to_json(view, child, via, to, translator())}
