"""Players: becoming a guest, asking who you are, ratings, and bots."""

from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from ninja import Router

from accounts.models import User
from accounts.tokens import issue_token
from games import policy
from games.api import player_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import Limit, NewBot, NewGuest, Offset, PresenceChoice, SolvedPuzzles
from games.api.matches import LARGEST_PAGE
from games.costs import costs
from games.errors import Refusal
from games.matches.beside_play import online
from games.models.players import shown_rating
from games.people import acquaintances, bot_accounts, guests, profiles, progress
from games.wording import gettext_noop

router = Router(tags=["players"])


@router.post("/guests", auth=None, response={201: player_shapes.Guest})
def make_guest(request: HttpRequest, body: NewGuest = NewGuest()) -> HttpResponse:
    """Play without an account. The token is the guest's only key."""
    with transaction.atomic():
        guest = guests.make_guest(nickname=body.name or "", address=request.META.get("REMOTE_ADDR", ""))
        return reply({"name": guest.display_name, "token": issue_token(user=guest, label="Guest")}, 201)


@router.get("/me", response=player_shapes.Me)
def get_me(request: ApiRequest) -> HttpResponse:
    """The player whom your token or login stands for. `rating` is null until a rated match has counted."""
    player = request.auth
    facts = {"name": player.display_name, **policy.labels_of(player), "child": policy.can(player, "have_parent")}
    return reply({**facts, "rating": _rated(player)["rating"], "language": get_language()})


@router.put("/me/presence", response=PresenceChoice)
def choose_presence(request: ApiRequest, body: PresenceChoice) -> HttpResponse:
    """Whether your opponents are shown that you are online, and you that they are."""
    online.choose(player=request.auth, is_shown=body.shown)
    return reply({"shown": body.shown})


@router.get("/me/people", response=player_shapes.People)
@costs(3)
def list_people(request: ApiRequest, limit: Limit = LARGEST_PAGE, offset: Offset = 0) -> HttpResponse:
    """Those whom you have played or follow, with your score against each. A page holds 100 at most."""
    circle = acquaintances.Circle(request.auth)
    items = [
        {"name": one.player.display_name, **one.score._asdict(), "following": one.is_followed, "online": one.is_online}
        for one in circle.people(circle.ids[offset : offset + min(limit, LARGEST_PAGE)])
    ]
    return reply({"items": items, "count": len(circle.ids)})


@router.put("/me/people/{name}", response=player_shapes.Following)
def follow_player(request: ApiRequest, name: str) -> HttpResponse:
    """Follow a player. He is not told."""
    acquaintances.follow(player=request.auth, other=_named(request, name))
    return reply({"following": True})


@router.delete("/me/people/{name}", response=player_shapes.Following)
def unfollow_player(request: ApiRequest, name: str) -> HttpResponse:
    """Stop following a player."""
    acquaintances.unfollow(player=request.auth, other=_named(request, name))
    return reply({"following": False})


@router.get("/me/puzzles", response=SolvedPuzzles)
def list_solved_puzzles(request: ApiRequest) -> HttpResponse:
    """The puzzles that you have solved, on any device."""
    return reply({"solved": progress.solved_by(request.auth)})


@router.post("/me/puzzles", response=SolvedPuzzles)
def add_solved_puzzles(request: ApiRequest, body: SolvedPuzzles) -> HttpResponse:
    """Add to the puzzles that you have solved."""
    progress.note_solved(player=request.auth, numbers=body.solved)
    return reply({"solved": progress.solved_by(request.auth)})


@router.get("/players/{name}", response=player_shapes.Profile)
def get_player(request: ApiRequest, name: str) -> HttpResponse:
    """A player's rating and rank. For a bot, also its owner and whether it is online."""
    player = _named(request, name)
    of_a_bot = {
        "owner": player.owner and player.owner.display_name,
        "online": player.is_online if policy.can(player, "be_shown_online") else None,
    }
    return reply({**_rated(player), "rank": profiles.rank_of(player), **of_a_bot})


@router.get("/leaderboard", response=player_shapes.Leaderboard)
@costs(2)
def get_leaderboard(
    request: ApiRequest, bots: bool = False, limit: Limit = LARGEST_PAGE, offset: Offset = 0
) -> HttpResponse:
    """The people's leaderboard, or the bots'. A page holds 100 at most."""
    ranked = profiles.leaderboard(bots=bots)
    page = ranked[offset : offset + min(limit, LARGEST_PAGE)]
    return reply(
        {"items": [{**_rated(one.player), "rank": vars(one)["rank"]} for one in page], "count": ranked.count()}
    )


@router.get("/bots", response=player_shapes.OnlineBots)
def list_online_bots(request: ApiRequest) -> HttpResponse:
    """Up to 100 bots that are online, the strongest first. Challenge one by its name."""
    return reply({"items": list(map(_rated, bot_accounts.online(request.auth)[:LARGEST_PAGE]))})


@router.post("/bots", response={201: player_shapes.NewBotsToken})
def make_bot(request: ApiRequest, body: NewBot) -> HttpResponse:
    """Make a bot account that you own. Its token is shown only here."""
    bot, token = bot_accounts.make(owner=request.auth, name=body.name)
    return reply({"name": bot.username, "token": token}, 201)


def _named(request: ApiRequest, name: str) -> User:
    if player := policy.player_named(name, reader=request.auth):
        return player
    raise Refusal("not_found", gettext_noop("No player has that name."))


def _rated(player: User) -> dict[str, Any]:
    matches = player.rating.matches if hasattr(player, "rating") else 0
    bot = policy.labels_of(player)["bot"]
    return {"name": player.display_name, "bot": bot, "rating": shown_rating(player), "rated_matches": matches}
