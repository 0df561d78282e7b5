"""Becoming a guest, and asking who you are."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from ninja import Router

from accounts.tokens import issue_token
from games.api import answers as shapes
from games.api.answers import answers, reply
from games.api.auth import ApiRequest
from games.api.bodies import NewGuest
from games.models import Rating
from games.people import guests

router = Router(tags=["players"])


@router.post("/guests", auth=None, response=answers(shapes.Guest, 201), operation_id="make_guest")
def make_guest(request: HttpRequest, body: NewGuest = NewGuest()) -> HttpResponse:
    """Play without an account. The token is the guest's only key."""
    with transaction.atomic():
        guest = guests.make_guest(nickname=body.name or "", address=request.META.get("REMOTE_ADDR", ""))
        return reply({"name": guest.display_name, "token": issue_token(user=guest, label="Guest")}, 201)


@router.get("/me", response=answers(shapes.Me), operation_id="get_me")
def get_me(request: ApiRequest) -> HttpResponse:
    """The player whom your token or login stands for. `rating` is null until a rated match has counted."""
    player = request.auth
    rating = Rating.objects.filter(player=player, matches__gt=0).values_list("score", flat=True).first()
    # The site has no accounts for bots.
    facts = {"name": player.display_name, "guest": player.is_guest, "bot": False}
    return reply({**facts, "rating": rating, "language": get_language()})
