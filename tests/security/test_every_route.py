"""Walks every route that the site has, as each kind of visitor. A new route is walked without being listed here."""

import re
from collections import defaultdict
from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.db.models import Q
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import ApiToken, User
from accounts.tokens import issue_token
from games.matches.beside_play import chat, notes
from games.models import Card, ChatLine, Entry, Mail, Match, Pairing, Seat
from games.notices import dispatch
from games.notices.deliveries import receivers
from tests.support.clubs import League, put_on_show
from tests.support.matches import Game, make_challenge, make_child, make_player
from tests.support.pages import browser_of
from tests.support.routes import FORM, NEVER_CALLED, routes

pytestmark = pytest.mark.once
NOTES, CHAT = "north by the bushes", "between you and me"
# What a visitor with no account may open.
PUBLIC = re.compile(
    r"/(|healthz|rules/(sets/)?|tutorial/.*|puzzles/.*|lobby/|league/|leaderboard/|players/|players/\w+/|api/v1/(docs|openapi\.json)"
    r"|about/|privacy/|conduct/|robots\.txt"
    r"|bots/|card/|clubs/|tournaments/|matches/(new|computer|one-device)/|api/v1/guests|manifest\.webmanifest|service-worker\.js"
    r"|accounts/(login|code|guest|signup|recover|inactive|confirm-email|confirm-email/x|password/reset|password/reset/.*)/)"
)
# One body that fits every operation, so that a refusal is for who asks and not for what.
BODY = {"text": "hello", "answer": "offer", "child": "red1", "action": {"type": "resign"}, "up_to": 10**9}
BODY |= {"at": [3, 3], "turn": 2, "via": [], "version": 0, "round": 1, "board": 1, "result": "draw"}
BODY |= {"solved": [1], "to": "flag", "goals": [{"child": "red1", "to": "flag"}]}


@pytest.fixture
def victim(game, ada, settings):
    """Ada is red in a live match, and has notes, chat and a token."""
    settings.RATE_LIMITS = {}
    game.move("red1", (9, 2))
    notes.write_notes(match_id=game.id, player=ada, text=NOTES)
    chat.say(match_id=game.id, player=ada, text=CHAT)
    issue_token(user=ada, label="hers")
    receivers.add_webhook(player=ada, url=NEVER_CALLED)
    dispatch.dispatch_notices()
    ada.on_show = put_on_show(game.match, ada)
    return ada


def addresses(game, victim, **instead):
    admin_ids = {"match": game.id, "mail": Mail.objects.first().pk, "apitoken": victim.api_tokens.get().pk}
    admin_ids |= {"club": victim.on_show["club_id"], "tournament": victim.on_show["tournament_id"]}
    for route in routes():
        model = route.split("/")[3] if route.count("/") > 3 else ""
        values = {
            "match_id": game.id,
            "id": game.id,
            "name": victim.username,
            "token_id": victim.api_tokens.get().pk,
            "webhook_id": victim.receivers.get().pk,
            "object_id": admin_ids.get(model, victim.pk),
            "number": 1,
            "app_label": "games",
            **victim.on_show,
            **instead,
        }
        yield route.format_map(defaultdict(lambda: "x", values))


def stored(victim):
    hers = User.objects.filter(pk=victim.pk), ApiToken.objects.filter(user=victim), Seat.objects.filter(player=victim)
    hers += victim.receivers.all(), victim.deliveries.all(), victim.notices.all()
    hers += victim.led_clubs.all(), victim.made_tournaments.all(), Pairing.objects.all(), victim.follows.all()
    hers += (Entry.objects.filter(Q(player=victim) | Q(tournament__maker=victim)),)
    hers += User.objects.filter(made_by_club=True), victim.bots.all(), Card.objects.all()
    return [list(rows.values()) for rows in (*hers, Match.objects.filter(seats__player=victim), ChatLine.objects.all())]


def walk(game, victim, visitor, **instead):
    """Each address and method with its response, and whether it changed anything of the victim's."""
    before, seed = stored(victim), game.match.seed
    client = browser_of(visitor) if visitor else Client()
    cookies = client.cookies
    for address in addresses(game, victim, **instead):
        for method in ("get", "post", "put", "delete") if "/api/" in address else ("get", "post"):
            with transaction.atomic(), CaptureQueriesContext(connection) as queries:
                client.cookies = deepcopy(cookies)
                content = (BODY, "application/json") if "/api/" in address else (FORM,)
                response = client.get(address) if method == "get" else getattr(client, method)(address, *content)
                has_written = any(not query["sql"].startswith(("SELECT", "SAVEPOINT", "RELEASE")) for query in queries)
                changed = has_written and stored(victim) != before
                transaction.set_rollback(True)
            text = response.body = response.getvalue().decode("latin-1")
            assert response.status_code < 500, address
            assert "default-src 'self'" in response["Content-Security-Policy"], address
            assert seed not in text and NOTES not in text, address
            yield address, method, response, changed


def is_turned_away(response):
    sent_back = response.status_code == 302 and re.search("login|^/admin/($|auth/group/)", response["Location"])
    return sent_back or response.status_code in (401, 403, 404, 405)


def test_a_visitor_with_no_account_opens_only_public_pages(game, victim):
    opened = set()
    for address, _, response, changed in walk(game, victim, None):
        assert not changed and CHAT not in response.body, address
        if response.status_code < 300:
            opened.add(address)
    assert [address for address in opened if not PUBLIC.fullmatch(address)] == []
    assert {"/", "/rules/", "/accounts/login/"} <= opened


@pytest.mark.parametrize(
    "standing",
    [{"is_guest": True}, {"is_child": True}, {}, {"is_staff": True}],
    ids=["guest", "child", "stranger", "staff with no permissions"],
)
def test_someone_else_learns_and_changes_nothing_of_a_live_match(game, victim, standing):
    asked = 0
    for address, method, response, changed in walk(game, victim, make_player(**standing)):
        assert not changed and CHAT not in response.body, (method, address)
        assert "Мия".encode() not in response.body.encode("latin-1"), (method, address)
        if any(hers in address for hers in (game.id, victim.on_show["club_id"], victim.on_show["tournament_id"])):
            asked += 1
            assert is_turned_away(response), (method, address)
            assert response.status_code != 403 or address.startswith("/admin/"), "403 would say that it exists"
        elif re.match(r"/admin/\w+/\w+/" if "is_staff" in standing else "/admin/(?!log)", address):
            assert is_turned_away(response), (method, address)
    assert asked > 50


@pytest.mark.parametrize("visitor", [None, "stranger", "child"])
def test_a_stranger_finds_a_child_only_in_the_league_and_the_lobby_under_a_made_up_name(game, victim, visitor):
    child = make_child("Mia_Smith_10")
    played = Game.start(child, victim, rated=True).pass_turns(2)
    played.resign("blue")
    League([child])
    make_challenge(player=child, listed=True)
    named = set()
    reader = visitor and (make_child() if visitor == "child" else make_player())
    # The visitor tries the made-up name, and the stranger the real one.
    name = "Mia_Smith_10" if visitor == "stranger" else child.username
    for address, method, response, _ in walk(game, victim, reader, name=name, id=played.id, match_id=played.id):
        if name in address or played.id in address:
            assert is_turned_away(response), (method, address)
        elif child.username in response.body:
            named.add(address.removeprefix("/api/v1").strip("/").partition("/")[0])
        assert name in address or "mia_smith" not in response.body.lower(), (method, address)
    assert named == {"league", "lobby"}


def test_an_admin_has_no_more_than_a_stranger_outside_the_admin(game, victim):
    for address, method, response, changed in walk(game, victim, make_player(is_staff=True, is_superuser=True)):
        if not address.startswith("/admin/"):
            assert not changed and (game.id not in address or is_turned_away(response)), (method, address)


@pytest.mark.parametrize("is_admin", [False, True])
def test_the_opponent_changes_the_match_only_by_playing_it(game, victim, ben, is_admin):
    User.objects.filter(pk=ben.pk).update(is_staff=is_admin, is_superuser=is_admin)
    changes = {address.replace(game.id, "ID") for address, _, _, changed in walk(game, victim, ben) if changed}
    assert changes == {f"/api/v1/matches/ID/{what}" for what in ("actions", "chat", "draw", "give-time")}


def test_a_closed_site_shows_a_visitor_only_the_ways_in(game, victim, settings):
    settings.CLOSED, settings.GUESTS = True, False
    opened = {address for address, _, response, _ in walk(game, victim, None) if response.status_code < 300}
    ways_in = r"/(about/|privacy/|conduct/|robots.txt|card/|healthz|manifest.*|"
    ways_in += r"service-worker.js|api/v1/(docs|openapi.json)|accounts/(?!signup).*)"
    assert [address for address in opened if not re.fullmatch(ways_in, address)] == []
    assert {"/card/", "/accounts/login/"} <= opened
    assert browser_of(victim).get("/leaderboard/").status_code == 200


def test_a_suspended_player_changes_nothing_and_gets_nothing_from_the_api(game, victim, ben):
    User.objects.filter(pk=ben.pk).update(suspended_at=timezone.now())
    for address, method, response, changed in walk(game, victim, ben):
        assert not changed, (method, address)
        if re.match("/api/v1/(matches|lobby)", address):
            assert response.status_code in (403, 405), (method, address)
