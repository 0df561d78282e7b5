"""Everything that the site sends to one player, searched for what he must not know."""

import base64
import email
import email.policy
import json
import re

import httpx
from django.conf import settings
from django.test import Client

from accounts.tokens import issue_token
from games.engine import view_for
from games.engine.legality import retreat_options
from games.engine.record import replay_record
from games.matches import notes
from games.models import Mail
from tests.support.matches import Game, load_record, make_player
from tests.support.servers import wait_for
from tests.support.sockets import log_in, open_socket, send_action

RECORD = load_record("tag-and-come-back")
SEED = bytes.fromhex(RECORD["dice"]["seed"])
ENEMY_NOTES = "my secret plan"


def addresses(game, opponent):
    api, page = f"/api/v1/matches/{game.id}", f"/matches/{game.id}"
    return [
        *(api + tail for tail in ("", "/events", "/record", "/chat", "/notes")),
        *(page + tail for tail in ("/", "/dice/", "/replay/", "/record.json", "/thumbnail.png")),
        *("/api/v1/matches", "/matches/", "/account/data/", f"/players/{opponent.username}/"),
    ]


def hidden_hexes(steps):
    """Hexes that red entered unseen, less those that blue has a reason of his own to be told of."""
    entered = {tuple(event["at"]) for _, change in steps for event in change.events["red"] if event["type"] == "step"}
    seen = {tuple(at) for expected in RECORD["expect"] for _, at in expected["blue"]}
    own = {tuple(at) for action in RECORD["actions"] if "blue" in action.get("child", "") for at in action["path"]}
    # Where blue was offered a retreat, and took one.
    own.update(at for _, change in steps for at in retreat_options(view_for(change.state, "blue")))
    field = steps[0][1].state.field
    # A throw is written like a hex.
    throws = set(map(tuple, RECORD["dice"]["throws"]))
    return entered - seen - own - throws - {*field.homes.values(), *field.posts["red"], *field.posts["blue"]}


def secrets_in(received, hidden):
    text = b"\n".join(received).decode("latin-1")
    seed_forms = [SEED.hex(), SEED.hex().upper(), base64.b64encode(SEED).decode()[:40], SEED.decode("latin-1")]
    found = {"the seed" for form in seed_forms if form in text} | ({"notes"} if ENEMY_NOTES in text else set())
    pairs = re.findall(r"""[\[("']\s*(-?\d+)\s*,\s*(-?\d+)\s*[\])"']""", text)
    return found | ({(int(q), int(r)) for q, r in pairs} & hidden)


def mail_to(server, address):
    for path in (server.folder / "data" / "mail").glob("*.eml"):
        message = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        if address in message["To"]:
            yield str(message.items()).encode()
            yield from (part.get_payload(decode=True) for part in message.walk() if not part.is_multipart())


def test_no_byte_sent_to_a_player_holds_a_hidden_position_or_the_seed(start_server):
    red, blue = make_player(), make_player()
    server = start_server(STF_TURN_EMAIL_DELAY=0, STF_RATE_LIMITS="off")
    game = Game.start(red, blue, record=RECORD)
    notes.write_notes(match_id=game.id, player=red, text=ENEMY_NOTES)
    steps, session, path = list(replay_record(RECORD)), log_in(blue), f"/ws/matches/{game.id}/"
    browser = httpx.Client(base_url=server.url, cookies={settings.SESSION_COOKIE_NAME: session}, timeout=60)
    received, frames = [], []

    def look_at_everything():
        for address in addresses(game, red):
            response = browser.get(address)
            assert response.status_code < 500
            received.extend([str(response.headers.raw).encode(), response.content])

    with (
        open_socket(server, path, session=session) as listening,
        open_socket(server, path, session=session) as blues,
        open_socket(server, path, token=issue_token(user=red, label="test")) as reds,
    ):
        # The last action wins, and then the seed is public.
        for action in RECORD["actions"][:-1]:
            side = game.match.to_move
            answer = send_action(reds if side == "red" else blues, game.view(side)["version"], action)
            assert answer["type"] == "done"
            if side == "blue":
                received.append(json.dumps(answer).encode())
                continue
            look_at_everything()
            if action["type"] == "end_turn":
                turn_mail = Mail.objects.filter(player=blue, kind="turn", turn=game.match.turn, status="sent")
                wait_for(turn_mail.exists, "the turn mail")
        listening.send('{"type": "ping"}')
        while "pong" not in (frame := listening.recv(timeout=30)):
            frames.append(frame)

    mail, hidden = list(mail_to(server, blue.email)), hidden_hexes(steps)
    assert len(hidden) >= 10 and sum(part.startswith(b"\x89PNG") for part in mail) >= 5
    assert secrets_in([*received, *mail, *map(str.encode, frames)], hidden) == set()
    # One frame on connecting, and one for each action that blue perceived: none betrays an unseen move.
    assert len(frames) == sum(bool(change.events["blue"]) for _, change in steps[:-1]) < len(steps) - 1

    game.act(RECORD["actions"][-1])
    look_at_everything()
    assert secrets_in(received, hidden) == {"the seed", *hidden}, "The search must find them once they are sent."


def test_an_unseen_move_changes_not_one_byte_of_anything_that_the_opponent_can_fetch(clock, ada, ben, settings):
    settings.RATE_LIMITS = {}
    record = load_record("flag-returns-under-a-raider")
    game = Game.start(ada, ben, record=record)

    def everything(seat):
        browser = Client()
        browser.force_login(seat.player)
        pages = {address: browser.get(address).getvalue() for address in addresses(game, seat.opponent.player)}
        # These differ for every request and every login.
        return {address: re.sub(rb"\b[a-zA-Z0-9]{64}\b", b"", content) for address, content in pages.items()}

    unseen = 0
    for action, (_, change) in zip(record["actions"], list(replay_record(record))[1:], strict=True):
        watcher = game.match.mover.opponent
        clock.run(minutes=7)
        before = None if change.events[watcher.side] else everything(watcher)
        game.act(action)
        if before:
            unseen += 1
            assert everything(watcher) == before
    assert unseen == 8
