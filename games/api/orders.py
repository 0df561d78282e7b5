"""A goal that the board offers you to walk towards, and orders that walk there without you."""

from django.http import HttpResponse
from ninja import Router

from games.api import match_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import NamedSide, NewGoal, NewOrders
from games.costs import costs
from games.engine.goals import Goal
from games.matches import access, orders, reading
from games.matches.beside_play import marks

router = Router(tags=["goals and orders"])


@router.put("/matches/{id}/goal", response=match_shapes.View)
def set_goal(request: ApiRequest, id: str, body: NewGoal, side: NamedSide = None) -> HttpResponse:
    """Keep a goal, which the board offers in each of your turns until the child is there. Nothing is played."""
    goal = Goal.from_json(body.model_dump())
    return reply(reading.seat_view(marks.set_goal(match_id=id, player=request.auth, side=side, goal=goal)))


@router.delete("/matches/{id}/goal", response=match_shapes.View)
def drop_goal(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """Forget your goal."""
    return reply(reading.seat_view(marks.set_goal(match_id=id, player=request.auth, side=side, goal=None)))


@router.get("/matches/{id}/orders", response=match_shapes.Orders)
def get_orders(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """Your orders, or why the last ones stopped."""
    return reply(access.own_seat(match_id=id, player=request.auth, side=side).standing_orders.to_json())


@router.put("/matches/{id}/orders", response=match_shapes.Orders)
@costs(3)
def give_orders(request: ApiRequest, id: str, body: NewOrders, side: NamedSide = None) -> HttpResponse:
    """Have the site play your running turns as soon as they come. In your own turn, it plays the rest at once."""
    goals = [Goal.from_json(goal.model_dump()) for goal in body.goals]
    seat = orders.give(match_id=id, player=request.auth, side=side, goals=goals, stop=body.stop, version=body.version)
    return reply(seat.standing_orders.to_json())


@router.delete("/matches/{id}/orders", response=match_shapes.Orders)
def drop_orders(request: ApiRequest, id: str, side: NamedSide = None) -> HttpResponse:
    """End your orders. A turn that they have played stays played."""
    return reply(orders.drop(match_id=id, player=request.auth, side=side).standing_orders.to_json())
