"""Opens every page that a player can meet, in many states. A new route is opened without being listed here."""

import itertools
import re

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.shortcuts import render
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from games.bots.coach.review import review_of
from games.learn.lessons import LESSONS
from games.learn.puzzles.collection import puzzles
from games.matches import challenges, one_device, practice, vacation
from games.models import Match, Review
from games.notices.deliveries import receivers
from games.notices.mail import subscriptions
from games.people import account, complaints
from games.study import records
from tests.support.matches import Game, make_guest, make_player
from tests.support.pages import browser_of
from tests.support.routes import NEVER_CALLED, player_routes

NOT_FOR_PLAYERS = ("/api/", "/healthz", "/metrics")
PARAMETER = re.compile(r"\{(\w+)\}")


def _matches(ada, ben, gone):
    computer = challenges.create_match(player=ada, computer="easy", size="small", side="red")
    challenges.accept(match_id=computer.pk, player=ada)
    closed = challenges.create_match(player=ada, size="small")
    challenges.decline(match_id=closed.pk, player=ada)
    taken = challenges.create_match(player=ben, size="small", side="red")
    challenges.accept(match_id=taken.pk, player=make_player("дан"))
    annulled, resigned = Game.start(ada, gone), Game.start(ada, ben, rated=True).pass_turns(2)
    annulled.resign("red")
    resigned.resign("blue")
    Review.objects.create(match=resigned.match, data=review_of(records.record_of(resigned.match)))
    Match.objects.filter(pk=annulled.id).update(annulled=True)
    return [
        # The first is the one that every route of a match is tried with, and the last is shown to a visitor.
        resigned.id,
        *(computer.pk, closed.pk, taken.pk, annulled.id),
        one_device.start(player=ada, size="small").pk,
        practice.try_from(source=resigned.match, player=ada, turn=2).pk,
        Game.start(ada, ben, rated=True).id,
        Game.start(ben, ada).id,
        challenges.create_match(player=ada, computer="hard", size="small").pk,
        challenges.create_match(player=ada, clock=120, size="small").pk,
        challenges.create_match(player=ada, listed=True, rated=True).pk,
        challenges.create_match(player=ada, opponent=ben.username, size="small").pk,
        challenges.create_match(player=ben, opponent=ada.username, size="small").pk,
        challenges.create_match(player=ben, listed=True, size="small").pk,
    ]


def _webhook(player):
    webhook = receivers.add_webhook(player=player, url=f"{NEVER_CALLED}/1234")
    receivers.turn_off(webhook)
    return webhook


def _world():
    """The readers, and the values for each parameter of a route. No name is in Latin letters."""
    ada, ben, gone = make_player("ада"), make_player("бен"), make_player("гус")
    newcomer, suspended = make_player("ева", confirmed=False), make_player("жак")
    matches = _matches(ada, ben, gone)
    account.delete_account(player=gone)
    vacation.start(player=ben)
    complaints.block(player=ada, other=suspended)
    User.objects.filter(pk=suspended.pk).update(suspended_at=timezone.now())
    issue_token(user=ada, label="бот")
    new_address = EmailAddress.objects.create(user=ada, email="new@example.org")
    readers = {
        "visitor": None,
        "ada": ada,
        "ben": ben,
        "newcomer": newcomer,
        "suspended": suspended,
        "guest": make_guest("зоя"),
    }
    return readers, {
        "match_id": matches,
        "name": [ada.username, ben.username, suspended.username],
        "number": list({puzzle.kind: number for number, puzzle in puzzles().items()}.values()),
        "slug": [LESSONS[-1].slug],
        "token": [subscriptions.unsubscribe_url(ada).split("/")[-2]],
        "token_id": [ada.api_tokens.get().pk],
        "webhook_id": [_webhook(ada).pk],
        "uidb36": [user_pk_to_url_str(newcomer)],
        "key": [EmailConfirmationHMAC(new_address).key, default_token_generator.make_token(newcomer)],
    }


def _addresses(route, values):
    choices = [values.get(found[1], ["x"]) for found in PARAMETER.finditer(route)]
    for chosen in itertools.product(*choices):
        yield PARAMETER.sub("{}", route).format(*chosen)


def _visit(client, method, address):
    """A post is of a form that is wrongly filled in, or of a button. Whatever it does is undone."""
    with transaction.atomic():
        data = {"username": "!"} if method == "post" else {}
        cookies = client.cookies.output(header="", attrs=[])
        response = getattr(client, method)(address, data, follow=True)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response


def _requests(values):
    """Ada, who plays in the matches, asks for everything. The others ask for what may look different to them."""
    for route in (route for route in player_routes() if not route.startswith(NOT_FOR_PLAYERS)):
        for number, address in enumerate(_addresses(route, values)):
            if "match_id" in route and not route.endswith(("match_id}/", "/dice/", "/review/")) and number > 0:
                continue
            yield "ada", "get", address
            if number == 0:
                yield "ada", "post", address
            if route.startswith("/accounts/") or route in ("/", "/lobby/"):
                yield "visitor", "get", address
                yield "visitor", "post", address
    yield "visitor", "get", f"/matches/{values['match_id'][-1]}/"
    for who in ("ben", "newcomer", "suspended", "guest"):
        for address in ("/matches/", "/account/"):
            yield who, "get", address
    for address in ("/accounts/signup/", "/accounts/logout/", "/matches/new/"):
        yield "guest", "get", address
    for address in ("/players/?q=ю", f"/players/бен/report/?match={values['match_id'][0]}", "/matches/next/?after=x"):
        yield "ada", "get", address


def every_page():
    """Who asked for what, and the response, for each answer that is a page."""
    readers, values = _world()
    clients = {who: browser_of(reader) if reader else Client() for who, reader in readers.items()}
    for who, method, address in _requests(values):
        response = _visit(clients[who], method, address)
        assert response.status_code < 500, address
        if response.get("Content-Type", "").startswith("text/html") and response.content:
            yield f"{who}: {method} {address}", response
    yield "a stale form", Client(enforce_csrf_checks=True).post("/accounts/login/")
    for status in (400, 403, 404, 429, 500, 503):
        yield f"error {status}", render(RequestFactory().get("/"), f"{status}.html")
