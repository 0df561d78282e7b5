"""Sockets: one for a match, and one for a player's list of matches."""

import json
from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.urls import re_path

from accounts.models import User
from accounts.tokens import user_for_token
from games.api.errors import as_refusal, parse_object, status_of
from games.engine import Malformed, Refusal
from games.services import access, play, push, reading

Frame = dict[str, Any]


class PlayerConsumer(AsyncWebsocketConsumer):
    """A logged-in player's socket, subscribed to one group."""

    player: User
    group = ""

    def group_name(self) -> str:
        return push.player_group(self.player.pk)

    def greeting(self) -> Frame:
        return {"type": "matches"}

    def answer(self, frame: Frame) -> Frame:
        if frame.get("type") != "ping":
            raise Malformed("This socket does not know that type of frame.")
        return {"type": "pong"}

    async def connect(self) -> None:
        try:
            self.player = await database_sync_to_async(self._identify)()
            self.group = self.group_name()
            # Subscribed before the greeting is read, so that no change can fall between the two.
            await self.channel_layer.group_add(self.group, self.channel_name)
            greeting = await database_sync_to_async(self.greeting)()
        except Refusal:
            await self.close()
            return
        await self.accept()
        await self.send(json.dumps(greeting))

    async def disconnect(self, code: int) -> None:
        if self.group:
            await self.channel_layer.group_discard(self.group, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        frame: Frame = {}
        try:
            frame = parse_object(text_data or bytes_data or "")
            answer = await database_sync_to_async(self.answer, thread_sensitive=False)(frame)
        except Exception as error:
            if (refusal := as_refusal(error)) is None:
                raise
            answer = {"type": "error", "status": status_of(refusal), **refusal.to_json()}
        if isinstance(frame.get("id"), int | str):
            answer["id"] = frame["id"]
        await self.send(json.dumps(answer))

    async def push(self, message: Frame) -> None:
        await self.send(json.dumps(message["frame"]))

    def _identify(self) -> User:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get("origin")
        if origin and origin != settings.BASE_URL and urlsplit(origin).netloc != headers.get("host"):
            raise Refusal("forbidden", "Another site may not open this socket.")
        scheme, _, token = headers.get("authorization", "").partition(" ")
        player = user_for_token(token) if scheme.lower() == "bearer" else self.scope.get("user")
        if not isinstance(player, User):
            raise Refusal("unauthorized", "Log in first.")
        access.require_good_standing(player)
        return player


class MatchConsumer(PlayerConsumer):
    @property
    def match_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["match_id"])

    def group_name(self) -> str:
        return push.match_group(self.match_id, self.player.pk)

    def greeting(self) -> Frame:
        return {"type": "version", "version": self._progress()["version"]}

    def answer(self, frame: Frame) -> Frame:
        if frame.get("type") != "action":
            return {**super().answer(frame), **self._progress()}
        version = frame.get("version")
        if version is not None and type(version) is not int:
            raise Malformed("version must be a whole number.")
        seat = play.act(match_id=self.match_id, player=self.player, version=version, action=frame.get("action"))
        return {"type": "done", "view": reading.seat_view(seat)}

    def _progress(self) -> Frame:
        match = access.readable_match(match_id=self.match_id, player=self.player)
        seat = match.seat_of(self.player)
        return {"version": match.version_of(seat.colour) if seat else 0, "aside": match.aside_count}


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


_routes: Any = [
    re_path(rf"^ws/matches/(?P<match_id>{access.MATCH_ID.pattern})/$", MatchConsumer.as_asgi()),
    re_path(r"^ws/me/$", PlayerConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
socket_application = AuthMiddlewareStack(URLRouter(_routes))
