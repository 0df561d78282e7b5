"""What every socket says and answers, and the sockets that only say that a list has changed."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

import orjson
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db import InterfaceError, OperationalError
from django.http import QueryDict
from django.utils import translation
from django.utils.crypto import salted_hmac

from accounts.languages import language_of
from accounts.models import User
from config.plumbing.addresses import network_of
from games import limits, policy
from games.api.errors import as_refusal, parse_object, status_of
from games.consumers.hub import LOGIN_ENDED, hub
from games.consumers.identity import identify
from games.display.refusals import translate
from games.errors import Malformed, Refusal
from games.matches import access
from games.matches.beside_play import online
from games.matches.sql import NO_LOGIN, Login
from games.notices.frames import LIST_FRAME, LOBBY, Address, Frame, onlookers_of
from games.people import bot_accounts
from games.wording import gettext_noop

LONGEST_ID = 64
FAULT = 1011


class Socket(AsyncWebsocketConsumer):
    # This alias names no layer on purpose: the hub listens to the real one for all of this process's sockets.
    channel_layer_alias = "none"

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' `dispatch` queues on one shared thread to close old connections, which each call here does itself.
        await getattr(self, message["type"].replace(".", "_"))(message)


class NoSuchSocket(Socket):
    async def connect(self) -> None:
        await self.close()


class ListConsumer(Socket):
    """A logged-in player's socket."""

    login: Login
    address: Address
    is_open = has_pinged = False
    network = ""
    language = settings.LANGUAGE_CODE
    # Set if a bot holds this socket, which then shows the bot as online.
    bot: User | None = None
    # Whether the client has asked why each frame is sent.
    wants_causes = False
    _next_note_at = 0.0

    async def __call__(self, *connection: Any) -> None:
        try:
            await super().__call__(*connection)
        except Exception:
            # Channels calls `disconnect` only after an orderly close, so call it here to leave the hub.
            await self.disconnect(FAULT)
            raise

    async def connect(self) -> None:
        try:
            await database_sync_to_async(self._admit, thread_sensitive=False)()
        except Exception as error:
            if as_refusal(error) is None:
                raise
            await self.close()
            return
        await self.accept()
        await self.say(self.greeting())
        # A change since the greeting was read is delivered by the hub's next sweep.
        self.is_open = True
        hub.add(self)

    async def disconnect(self, code: int) -> None:
        if self.is_open:
            hub.remove(self)
            await self._note_bot(bot_accounts.note_offline)

    async def _note_bot(self, note: Callable[[User], None]) -> None:
        if self.bot:
            # A bot's online mark expires by itself, so a database outage need not close the socket.
            with suppress(OperationalError, InterfaceError):
                await database_sync_to_async(note, thread_sensitive=False)(self.bot)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        # Each socket runs in its own context, so activating a language here affects no other.
        translation.activate(self.language)
        hub.hear(self)
        frame: Frame = {}
        try:
            content = text_data.encode() if text_data else bytes_data or b""
            if len(content) > settings.LARGEST_FRAME:
                raise Refusal(
                    "too_large", gettext_noop("A frame can hold %(size)s KB.", size=settings.LARGEST_FRAME // 1024)
                )
            frame = parse_object(content)
            answer = await self.answer(frame)
        except Exception as error:
            if (refusal := as_refusal(error)) is None:
                raise
            answer = {"type": "error", "status": status_of(refusal), **refusal.to_json(translate)}
        if isinstance(frame.get("id"), int | str) and len(str(frame["id"])) <= LONGEST_ID:
            answer["id"] = frame["id"]
        await self.say(answer)
        if answer.get("code") == "unauthorized":
            await self.close(LOGIN_ENDED)

    async def say(self, frame: Frame) -> None:
        try:
            text = orjson.dumps(frame).decode()
        except orjson.JSONEncodeError:
            # An answer may repeat what a client sent, and orjson refuses huge numbers and half of a surrogate pair.
            text = json.dumps(frame)
        await self.send(text)

    async def tell(self, frame: Frame) -> None:
        await self.say(frame if self.wants_causes else LIST_FRAME)

    def greeting(self) -> Frame:
        return LIST_FRAME

    async def answer(self, frame: Frame) -> Frame:
        if frame.get("type") != "ping":
            raise Malformed("This socket does not know that type of frame.")
        self.has_pinged = True
        if frame.get("attended") is True and self.network and time.monotonic() >= self._next_note_at:
            self._next_note_at = time.monotonic() + online.NOTED_EVERY.total_seconds()
            hub.note_attended(self)
        await self._note_bot(bot_accounts.note_online)
        return {"type": "pong"}

    def admit(self, player: User, query: QueryDict) -> None:
        limits.spend("API calls", player.pk)
        self.address, self.wants_causes = (player.pk, "", ""), query.get("causes") == "true"

    def _admit(self) -> None:
        handshake = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        player, self.login = identify(handshake)
        access.require_same_player(player, handshake.GET.get("player"))
        self.language = language_of(player, handshake)
        self.admit(player, handshake.GET)
        if not policy.can(player, "be_shown_online"):
            self.network = salted_hmac("network", self._client_network(), algorithm="sha256").hexdigest()[:16]
        elif not self.address[1]:
            self.bot, player.online_until = player, None
            bot_accounts.note_online(player)

    def _client_network(self) -> str:
        return network_of((self.scope["client"] or [""])[0])


class LobbyConsumer(ListConsumer):
    """Says only that the lobby has changed, so it needs no login."""

    def _admit(self) -> None:
        limits.spend("lobby sockets", self._client_network())
        self.login, self.address = NO_LOGIN, LOBBY


class TournamentConsumer(LobbyConsumer):
    """Says only that the entrants, pairings or results have changed."""

    def _admit(self) -> None:
        super()._admit()
        self.address = onlookers_of(self.scope["url_route"]["kwargs"]["tournament_id"])
