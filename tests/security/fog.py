"""Plays a recorded match, and gathers all that the site sends to blue: answers, frames, mail, push and webhooks."""

import ast
import base64
import email
import email.policy
import inspect
import json
import pkgutil
import re
from contextlib import ExitStack
from datetime import timedelta
from functools import cache
from importlib import import_module
from itertools import product

from django.contrib.auth.models import Permission
from django.core import mail
from django.test import Client
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from games import consumers
from games.contests.tournaments import rounds
from games.engine import view_for
from games.engine.legality import retreat_options
from games.engine.record import replay_record
from games.matches.beside_play import chat, draws, notes, nudges
from games.matches.starting import challenges
from games.matches.timing import clocks, vacation
from games.models import Delivery, Mail, Match, Receiver, Report, Season
from games.notices import frames, preferences, triggers
from games.notices.deliveries import receivers
from games.notices.deliveries import sending as deliveries
from games.notices.kinds import KINDS
from games.notices.mail import sending
from games.people.clubs import leaders, membership
from games.staff import moderation, sanctions
from tests.support.clubs import Event, League, make_club
from tests.support.matches import Game, load_record, make_challenge, make_guest, make_player, share_device
from tests.support.notices import drain
from tests.support.receivers import Device
from tests.support.routes import fill, player_routes, routes
from tests.support.sockets import ask, log_in, open_socket, send_action

RECORD = load_record("tag-and-come-back")
STEPS = list(replay_record(RECORD))
# The last action wins, and then the seed is public.
*ACTIONS, WINNING_ACTION = RECORD["actions"]
SEED = bytes.fromhex(RECORD["dice"]["seed"])
ENEMY_NOTES = "my secret plan"
NOT_BLUES_TO_MAKE = {"type": "move", "child": "red1", "path": [[0, 0]]}
NOT_SOCKETS = {"/": "The router's last pattern, which closes whatever reaches it."}
BOARD = "/ws/matches/{match_id}/"
# A socket that is asked for more than its plainest frames.
WITH_CHANGES, WITH_CAUSES = f"{BOARD}?after=0", "/ws/me/?causes=true"
NOT_FRAMES = {"hints": "It goes from one process to the others.", "own": "A socket sends a `change` in its place."}


def start_match(kind="accounts"):
    """Between two accounts, with a guest as blue, or on one device."""
    red = make_player()
    if kind == "one device":
        match = share_device(player=red, size="small")
    else:
        blue = make_guest("Robin") if kind == "guest" else make_player()
        match = challenges.accept(match_id=make_challenge(player=red, side="red", size="small").pk, player=blue)
    game = Game(match.pk).restage(record=RECORD)
    if kind != "one device":
        # On one device both sides' notes are the one account's, and the page has none.
        notes.write_notes(match_id=game.id, player=red, text=ENEMY_NOTES)
    return game


@cache
def hidden_hexes():
    return hexes_hidden_in(RECORD)


def hexes_hidden_in(record):
    """Hexes that red entered unseen, less those that blue has a reason of his own to be told of."""
    changes = [change for _, change in replay_record(record)]
    entered = {tuple(event["at"]) for change in changes for event in change.events["red"] if event["type"] == "step"}
    told = [event for change in changes for event in change.events["blue"]]
    seen = {tuple(event["at"]) for event in told if event["type"] in ("seen", "revealed")}
    own = {tuple(at) for action in record["actions"] if "blue" in action.get("child", "") for at in action["path"]}
    # Where blue was offered a retreat, and took one.
    own.update(at for change in changes for at in retreat_options(view_for(change.state, "blue")))
    field = changes[0].state.field
    # Where the walk of blue's thief would end: on the edge of his own zone.
    own.update(field.hexes_in(field.zones["blue"] & field.around(field.ground & ~field.zones["blue"])))
    # A throw is written like a hex.
    throws = set(map(tuple, record["dice"]["throws"]))
    return entered - seen - own - throws - {*field.homes.values(), *field.posts["red"], *field.posts["blue"]}


def secrets_in(received):
    text = b"\n".join(received).decode("latin-1")
    seed_forms = [SEED.hex(), SEED.hex().upper(), base64.b64encode(SEED).decode()[:40], SEED.decode("latin-1")]
    found = {"the seed" for form in seed_forms if form in text} | ({"notes"} if ENEMY_NOTES in text else set())
    pairs = re.findall(r"""[\[("']\s*(-?\d+)\s*,\s*(-?\d+)\s*[\])"']""", text)
    return found | ({(int(q), int(r)) for q, r in pairs} & hidden_hexes())


def answers_to(visitor, among=None):
    return [answer for route in among or player_routes() for answer in visitor.ask(route)]


def routes_that_read_matches(answers):
    """Only these can change with a move, so only these are asked again after each."""
    return sorted({answer.route for answer in answers if any("games_match" in sql for sql in answer.queries)})


def frame_types(router):
    """Every {"type": "..."} that is written in the code of the sockets."""
    modules = {import_module(found.name) for found in pkgutil.walk_packages(consumers.__path__, "games.consumers.")}
    modules |= {frames, *(inspect.getmodule(route.callback.consumer_class) for route in router.routes)}
    written = {
        value.value
        for module in modules
        for node in ast.walk(ast.parse(inspect.getsource(module)))
        if isinstance(node, ast.Dict)
        for key, value in zip(node.keys, node.values, strict=True)
        if getattr(key, "value", None) == "type" and isinstance(value, ast.Constant)
    }
    # ASGI's own messages have a dot in their type.
    return {kind for kind in written if "." not in kind} - set(NOT_FRAMES)


def frames_to_blue(server, game, router):
    """The frames on each socket of the router while the match is played, and the answers to blue's own frames."""
    red, blue = game.seat("red").player, game.seat("blue").player
    session, ids = log_in(blue), {"match_id": game.id, "tournament_id": game.id}
    with ExitStack() as stack:

        def connect(route, **login):
            return stack.enter_context(open_socket(server, fill(route, ids), **(login or {"session": session})))

        paths = {*routes(router.routes), WITH_CHANGES, WITH_CAUSES} - set(NOT_SOCKETS)
        listening, blues = {route: connect(route) for route in paths}, [connect(BOARD), connect(WITH_CHANGES)]
        reds = connect(BOARD, token=issue_token(user=red, label="test"))
        heard = {WITH_CHANGES: _read_until(listening[WITH_CHANGES], "change"), "answers": []}
        for number, action in enumerate(ACTIONS):
            side, own, known = game.match.to_move, blues[number % 2], game.match.blue_version
            refusal = send_action(own, known, NOT_BLUES_TO_MAKE)
            answer = send_action(reds if side == "red" else own, game.match.version_of(side), action)
            assert (refusal["type"], answer["type"]) == ("error", "done")
            heard["answers"] += [refusal, answer] if side == "blue" else [refusal]
            heard["answers"] += [ask(own, "seen", events=known), ask(blues[1], "plan", child="blue1", via=[])]
            # Each change is awaited, because two that come close together may share a frame.
            if game.match.blue_version > known:
                heard[WITH_CHANGES] += _read_until(listening[WITH_CHANGES], "change")
        for socket, present in ((blues[0], True), (reds, False), (reds, True)):
            ask(socket, "seen", present=present)
        heard["answers"] += _read_until(listening[WITH_CHANGES], "here")
        chat.say(match_id=game.id, player=red, text="Hello")
        for route, socket in listening.items():
            news_of_the_chat = {BOARD: "aside", WITH_CHANGES: "change"}.get(route)
            heard[route] = heard.get(route, []) + (_read_until(socket, news_of_the_chat) if news_of_the_chat else [])
            socket.send('{"type": "ping"}')
            heard[route] += _read_until(socket, "pong")
    return heard


def _read_until(socket, kind):
    read = [json.loads(socket.recv(timeout=30))]
    while read[-1]["type"] != kind:
        read.append(json.loads(socket.recv(timeout=30)))
    return read


class Mailbox:
    """What one player is mailed, through the site's own outbox."""

    def __init__(self, player, clock, settings):
        settings.EMAIL_BACKEND = "games.notices.mail.backend.EmailBackend"
        settings.MAIL_TRANSPORT = "django.core.mail.backends.locmem.EmailBackend"
        preferences.choose(player=player, switches={"mail": True})
        self.player, self.clock, self.kinds = player, clock, set()

    def wait(self, span=timedelta(minutes=10)):
        self.clock.run(seconds=span.total_seconds())
        drain(sending.Sender())
        self.kinds.update(Mail.objects.filter(address=self.player.email, status="sent").values_list("kind", flat=True))

    def kinds_never_met(self):
        return {*KINDS, Mail.ACCOUNT} - {"test"} - self.kinds

    def parts(self):
        for sent in mail.outbox:
            if self.player.email in "".join(sent.to):
                message = email.message_from_bytes(sent.message().as_bytes(), policy=email.policy.default)
                yield str(message.items()).encode()
                yield from (part.get_payload(decode=True) for part in message.walk() if not part.is_multipart())


class EveryChannel(Mailbox):
    """Also what he is pushed, and what a webhook of each form is sent."""

    def __init__(self, player, clock, settings, listener):
        super().__init__(player, clock, settings)
        self.listener, self.phone = listener, Device(f"{listener.url}/push").subscribe(player)
        for form in sorted(set(Receiver.Form.values) - {"push"}):
            receivers.add_webhook(player=player, url=f"{listener.url}/{form}", form=form)

    def wait(self, span=timedelta(minutes=10)):
        super().wait(span)
        drain(deliveries.Sender())
        self.clock.run(seconds=5)
        drain(deliveries.Sender())

    def deliveries_never_met(self):
        met = Delivery.objects.filter(status="sent").values_list("receiver__form", "kind")
        # A suspended player is sent nothing but mail.
        return set(product(Receiver.Form.values, KINDS.keys() - {"suspended"})) - set(met)

    def parts(self):
        yield from super().parts()
        for posted in self.listener.posted:
            yield str(posted.headers).encode()
            yield json.dumps(self.phone.read(posted)).encode() if posted.path == "/push" else posted.body


def cause_other_notices(game, mailbox):
    """On blue's turn, brings about each kind of notice that playing alone does not."""
    red, blue = game.seat("red").player, game.seat("blue").player
    for receiver in blue.receivers.all():
        receivers.send_test(player=blue, receiver=receiver)
    receivers.turn_off(receivers.add_webhook(player=blue, url=f"{mailbox.listener.url}/json/spare"))
    triggers.notify_player(blue.pk, "restored", check="tokens")
    triggers.notify_player(blue.pk, "mail_refused", confirmed=False)
    cause_notices_of_the_account(blue, mailbox)
    chat.say(match_id=game.id, player=red, text="Hello")
    clocks.give_time(match_id=game.id, player=red)
    challenges.decline(match_id=make_challenge(player=blue, opponent=red.username).pk, player=red)
    draws.answer_draw(match_id=game.id, player=red, answer="offer")
    mailbox.wait()
    make_challenge(player=red, opponent=blue.username, size="small")
    mailbox.wait()
    other = Game(make_challenge(player=blue, opponent=red.username, size="small", side="blue").pk)
    challenges.accept(match_id=other.id, player=red)
    mailbox.wait()
    other.pass_turns(2).resign("red")
    mailbox.wait()
    moderation.annul(actor=make_player(is_staff=True, is_superuser=True), match=other.match)
    mailbox.wait()
    cause_tournament_notices(red, blue, mailbox)
    silent = Game.start(red, blue, clock=None).pass_turns(1)
    nudges.nudge(match_id=silent.id, player=red)
    mailbox.wait()
    Match.objects.filter(pk=silent.id).update(deadline=timezone.now())
    mailbox.wait()
    rogue = make_player()
    Game.start(rogue, blue)
    make_challenge(player=blue, opponent=rogue.username)
    sanctions.suspend(actor=make_player(is_staff=True, is_superuser=True), player=rogue)
    mailbox.wait()
    Client().post("/accounts/password/reset/", {"email": blue.email})
    mailbox.wait(game.match.deadline - timezone.now() - timedelta(hours=2))
    make_challenge(player=blue, size="small", clock=120)
    mailbox.wait(timedelta(minutes=31))
    allowance = vacation.allowance_left(blue)
    League([blue, red]).advance().lose(red)
    vacation.start(player=blue)
    swiss = Event([blue, make_player(), make_player()], rounds=1).start()
    mailbox.wait()
    rounds.end_early(tournament_id=swiss.id, player=swiss.maker)
    Season.objects.update(ends_at=timezone.now())
    mailbox.wait()
    League().advance()
    mailbox.wait(allowance + timedelta(minutes=1))


def cause_notices_of_the_account(player, mailbox):
    club, _ = make_club()
    membership.join(link_key=club.link_key, player=player)
    for act in (leaders.appoint, leaders.hand_over):
        act(club_id=club.pk, leader=club.leader, player_id=player.pk)
    player.user_permissions.add(Permission.objects.get(codename="view_report"))
    Report.objects.create(reporter=club.leader, reported=make_player(), text="Rude")
    # The states are set by hand, because the real acts would also change the player's matches.
    for kind, state in (
        ("muted", {"muted_until": timezone.now() + timedelta(days=1)}),
        ("renamed", {}),
        ("reported", {}),
        ("suspended", {"suspended_at": timezone.now()}),
        ("reinstated", {"suspended_at": None, "muted_until": None}),
    ):
        User.objects.filter(pk=player.pk).update(**state)
        triggers.notify_player(player.pk, kind)
        mailbox.wait()
    player.user_permissions.clear()


def cause_tournament_notices(red, blue, mailbox):
    event = Event([blue, red, make_player()], system="round_robin").start()
    mailbox.wait()
    event.play_round()
    mailbox.wait()
    rounds.end_early(tournament_id=event.id, player=event.maker)
    mailbox.wait()
    # Blue misses his first turn.
    Event([blue, red], rounds=2, clock_seconds=120).start()
    mailbox.wait()
