"""Opens every page that a player can meet, in many states. A new route is opened without being listed here."""

import itertools
import re
from datetime import timedelta
from unittest.mock import patch

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.shortcuts import render
from django.test import Client, RequestFactory
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from games.coach.review import review_of
from games.contests.league import pairing, seasons
from games.learn.lessons import LESSONS
from games.learn.puzzles.collection import puzzles
from games.matches.starting import challenges, practice
from games.matches.timing import vacation
from games.models import Match, Rating, Review, Season
from games.notices.deliveries import receivers
from games.notices.mail import subscriptions
from games.people import account, bot_accounts, complaints
from games.study import records
from tests.support.clubs import Event, League, make_club
from tests.support.matches import PIN, Game, make_challenge, make_child, make_guest, make_player, share_device
from tests.support.pages import browser_of
from tests.support.routes import NEVER_CALLED, player_routes

NOT_FOR_PLAYERS = ("/api/", "/healthz", "/metrics")
PARAMETER = re.compile(r"\{(\w+)\}")


def _matches(ada, ben, gone):
    computer = make_challenge(player=ada, computer="easy", size="small", side="red")
    challenges.accept(match_id=computer.pk, player=ada)
    closed = make_challenge(player=ada, size="small")
    challenges.decline(match_id=closed.pk, player=ada)
    taken = make_challenge(player=ben, size="small", side="red")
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
        share_device(player=ada, size="small").pk,
        practice.try_from(source=resigned.match, player=ada, turn=2).pk,
        Game.start(ada, ben, rated=True).id,
        Game.start(ben, ada).id,
        make_challenge(player=ada, computer="hard", size="small").pk,
        make_challenge(player=ada, clock=120, size="small").pk,
        make_challenge(player=ada, listed=True, rated=True).pk,
        make_challenge(player=ada, opponent=ben.username, size="small").pk,
        make_challenge(player=ben, opponent=ada.username, size="small").pk,
        make_challenge(player=ben, listed=True, size="small").pk,
    ]


def _webhook(player):
    webhook = receivers.add_webhook(player=player, url=f"{NEVER_CALLED}/1234")
    receivers.turn_off(webhook)
    return webhook


def _club_and_tournaments(ada, ben):
    """The first tournament is running, and ada plays in it."""
    club, cards = make_club("Мия", "Лев", leader=ada)
    children = [card.player for card in cards]
    running = Event([ada, *children], club=club, clock_seconds=120, round_minutes=20).start()
    finished = Event([ada, ben], maker=ben, system="round_robin").start().play_round()
    values = {"club_id": [club.pk], "link_key": [club.link_key], "member_id": [children[0].pk, ada.pk]}
    bot = bot_accounts.make(owner=ada, name="робот")[0]
    bot_accounts.note_online(bot)
    Rating.objects.create(player=bot, mu=25, sigma=8, score=1500, matches=1)
    values["bot_id"] = [bot.pk]
    ids = [running.id, finished.id, Event([ben], maker=ada).id]
    return children[0], running.games()[0].id, {**values, "tournament_id": ids, "round_number": [1], "board": [1]}


def _leagues(ada, ben, child):
    """The site's has a past season, and a match of ada's."""
    league = League([ada, ben, make_player("ким")], matches=2)
    League([ada, child], club=child.memberships.get().club)
    pairing.pair_now(league.now)
    league.lose(ben)
    league.now.entries.filter(player=ben).update(is_resting=True)
    Season.objects.filter(league=league.now).update(ends_at=timezone.now() + timedelta(microseconds=1))
    with patch.object(seasons, "SETTLED", timedelta(seconds=-1)):
        seasons.move_on(league.now)


def _world():
    """The readers, and the values for each parameter of a route. No name is in Latin letters."""
    ada, ben, gone = make_player("ада"), make_player("бен"), make_player("гус")
    newcomer, suspended = make_player("ева", confirmed=False), make_player("жак")
    matches = _matches(ada, ben, gone)
    child, paired, of_clubs = _club_and_tournaments(ada, ben)
    matches.insert(1, paired)
    _leagues(ada, ben, child)
    account.delete_account(player=gone)
    vacation.start(player=ben)
    complaints.block(player=ada, other=suspended)
    User.objects.filter(pk=suspended.pk).update(suspended_at=timezone.now())
    issue_token(user=ada, label="бот")
    new_address = EmailAddress.objects.create(user=ada, email="new@example.org")
    User.objects.filter(pk=child.pk).update(may_be_kept=True)
    own_child = make_child("тим")
    User.objects.filter(pk=own_child.pk).update(username="тимоша")
    own_child.allowed_friends.create(friend=ada)
    readers = {
        "visitor": None,
        "ada": ada,
        "ben": ben,
        "newcomer": newcomer,
        "suspended": suspended,
        "child": child,
        "own child": own_child,
        "guest": make_guest("зоя"),
    }
    return readers, {
        **of_clubs,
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


def _visit(client, method, address, data=None):
    """A post is of a form that is wrongly filled in, or of a button. Whatever it does is undone."""
    with transaction.atomic():
        data = data or ({"username": "!"} if method == "post" else {})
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
    club = f"/clubs/{values['club_id'][0]}/"
    yield "ada", "get", f"/matches/{values['match_id'][1]}/together/"
    yield "ada", "get", f"/tournaments/new/?club={values['club_id'][0]}"
    yield "ada", "post", f"{club}add/", {"names": "Оля"}
    yield "ada", "post", f"{club}add/", {"names": "Оля\nЯна\nАнна Мария", "first": "0-0-0"}
    yield "ada", "post", f"{club}add/", {"pasted": "Оля К", "line0": "Оля"}
    yield "ben", "get", f"/clubs/join/{values['link_key'][0]}/"
    yield "ben", "get", "/account/delete/"
    for address in (club, "/matches/new/", f"/tournaments/{values['tournament_id'][0]}/"):
        yield "child", "get", address
    yield "child", "get", "/account/keep/"
    yield "child", "get", "/account/three/"
    yield "own child", "get", "/account/parent/"
    yield "own child", "post", "/account/parent/", {"act": "unlock", "pin": PIN}
    for who in ("ben", "newcomer", "suspended", "guest", "child", "own child"):
        for address in ("/matches/", "/account/"):
            yield who, "get", address
    for address in ("/accounts/signup/", "/accounts/logout/", "/matches/new/"):
        yield "guest", "get", address
    in_a_league = Match.objects.filter(origin="league").first()
    for address in (
        "/league/?season=1",
        "/matches/?result=drawn&since=x",
        f"/matches/{in_a_league.pk}/dice/",
    ):
        yield "ben", "get", address
    for address in ("/players/?q=ю", f"/players/бен/report/?match={values['match_id'][0]}", "/matches/next/?after=x"):
        yield "ada", "get", address


def every_page():
    """Who asked for what, and the response, for each answer that is a page."""
    readers, values = _world()
    clients = {who: browser_of(reader) if reader else Client() for who, reader in readers.items()}
    for who, method, address, *data in _requests(values):
        response = _visit(clients[who], method, address, *data)
        assert response.status_code < 500, address
        if response.get("Content-Type", "").startswith("text/html") and response.content:
            yield f"{who}: {method} {address}", response
    yield "a mailed code", Client().post("/accounts/code/", {"login": "бен"}, follow=True)
    yield "a stale form", Client(enforce_csrf_checks=True).post("/accounts/login/")
    for status in (400, 403, 404, 429, 500, 503):
        yield f"error {status}", render(RequestFactory().get("/"), f"{status}.html")
