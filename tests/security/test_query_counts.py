"""Every route that a player can reach has an upper bound on its queries, which holds with a full page of rows."""

from accounts.models import Block
from accounts.tokens import issue_token
from games.api.matches import LARGEST_PAGE
from games.matches.starting import challenges
from games.models import ChatLine
from games.views.common import ROWS_A_PAGE
from tests.support.matches import Game, make_challenge, make_player
from tests.support.routes import Visitor, player_routes

# Not marked `once`, so that every route's queries also meet PostgreSQL.
# Two of each count are the session and its player, and a page also asks for the owner's banner.
# Savepoints are not counted.
# Actions are refused here. tests/matches/test_seams.py bounds one that is taken.
MOST_QUERIES = 10
DEARER_ROUTES = {
    "/api/v1/lobby/pair": 26,
    "/api/v1/matches/{id}/accept": 19,
    # One of these counts what it will copy, so that it is charged before any work.
    "/api/v1/matches/{id}/practice": 14,
    "/api/v1/matches/{id}/rematch": 11,
    "/matches/{match_id}/accept/": 21,
    # One of these asks how large the tournament is, to charge for it.
    "/tournaments/{tournament_id}/room/": 12,
    # These look first, with no lock held, whether there is more to do than one transaction should.
    **dict.fromkeys(("/api/v1/tournaments/{tournament_id}/start", "/tournaments/{tournament_id}/start/"), 14),
    # Running and finished matches are read apart, each by an index, and two more tell who is online or resting.
    "/matches/": 14,
    # These add up the player's latest matches. A first look makes the row that the sums are stored in.
    **dict.fromkeys(("/api/v1/me/people", "/people/", "/people/challenge/", "/matches/{match_id}/"), 14),
    # These list the rule sets, read the one that is chosen, and ask whether this is a first match.
    "/matches/new/": 17,
    "/matches/computer/": 12,
    "/league/": 13,
    "/lobby/": 11,
    # Its answer is the page for programmers, which lists tokens, bots, webhooks and their deliveries.
    "/account/bots/{bot_id}/token/": 14,
    "/api/v1/league/join": 17,
    "/api/v1/league/leave": 11,
    "/players/{name}/block/": 12,
    "/clubs/{club_id}/export/": 16,
    "/players/{name}/": 21,
    # Six of these take its locks in order, before anything is changed.
    "/account/bots/{bot_id}/delete/": 37,
    # Each of these ends a match.
    **{f"/api/v1/tournaments/{{tournament_id}}/{act}": 29 for act in ("end", "leave", "result")},
    **{f"/tournaments/{{tournament_id}}/{act}/": 28 for act in ("end", "leave")},
    # These two do something for each of the player's 32 live matches.
    "/account/vacation/start/": 103,
    "/account/data/": 120,
}
OF_A_CHALLENGE = ("/accept", "/accept/", "/decline", "/decline/", "/matches/{match_id}/", "/matches/{id}")


def start(red, blue, **terms):
    match = make_challenge(player=red, opponent=blue.username, side="red", size="small", **terms)
    return Game(challenges.accept(match_id=match.pk, player=blue).pk)


def fill_every_list(ada, ben):
    """More than a page of each thing that a page lists."""
    for _ in range(ROWS_A_PAGE + 1):
        rival = make_player()
        make_challenge(player=rival, size="small", listed=True, side="blue")
        make_challenge(player=rival, opponent="ada", size="small")
        start(ada, rival)
        start(ada, ben, rated=True).pass_turns(2).resign("red")
        Block.objects.create(blocker=ada, blocked=make_player())
    for number in range(8):
        issue_token(user=ada, label=f"token {number}")


def test_no_route_takes_more_queries_than_its_bound(ada, ben, settings):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    fill_every_list(ada, ben)
    live, finished = Game.start(ada, ben).pass_turns(10), Game.start(ada, ben).pass_turns(10)
    finished.resign("red")
    # Accepting is dearest for whoever is then red.
    challenge = make_challenge(player=ben, opponent="ada", size="small", side="blue")
    for game in (live, finished):
        lines = [ChatLine(match_id=game.id, number=n + 1, side="blue", text="Hi") for n in range(LARGEST_PAGE)]
        ChatLine.objects.bulk_create(lines)

    visitor, counts = Visitor(live.seat("red")), {}
    for route in player_routes():
        answers = visitor.ask(route)
        if "id}" in route and "/matches/" in route:
            for other in [finished.id, challenge.pk] if route.endswith(OF_A_CHALLENGE) else [finished.id]:
                answers += visitor.ask(route, id=other, match_id=other)
        counts[route] = max(len(answer.queries) for answer in answers)
    assert set(DEARER_ROUTES) <= set(counts)
    over = {route: count for route, count in counts.items() if count > DEARER_ROUTES.get(route, MOST_QUERIES)}
    assert not over, str(over)
