"""The socket of one side of a match. It sends hints, or with `?after=` the changes themselves."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar

from channels.db import database_sync_to_async
from django.db import transaction
from django.http import QueryDict
from django.utils import translation

from accounts.logins import session_of
from accounts.models import User
from games import limits, policy
from games.api.errors import as_refusal
from games.consumers.identity import seat_of
from games.consumers.sockets import ListConsumer
from games.engine import SIDES, parse_player_action
from games.engine.shapes import as_choice
from games.engine.wire import parse_plan
from games.errors import Malformed
from games.matches import access, play, reading
from games.matches.beside_play import lent_seats
from games.matches.beside_play.feed import Feed
from games.matches.sql import Login
from games.models import Seat
from games.notices import inbox
from games.notices.frames import Frame

logger = logging.getLogger(__name__)
Answer = TypeVar("Answer")
# Frames count against the rate limit in advance, which spares most of them a trip to Redis.
CALLS_PAID_AT_ONCE = 10
LONGEST_COUNT = 9
ONLY_FOR_FEEDS = ("own", "here")


class MatchConsumer(ListConsumer):
    # The highest counts that this socket has sent, by the type of their hint.
    counts: dict[str, int]
    feed: Feed | None = None
    _paid_calls = 0

    def admit(self, player: User, query: QueryDict) -> None:
        match_id, key = self.scope["url_route"]["kwargs"]["match_id"], self.login.session_key
        side, after = query.get("side"), query.get("after")
        if after is not None and not (after.isascii() and after.isdigit() and len(after) <= LONGEST_COUNT):
            raise Malformed("after must be a whole number.")
        if side and key and (lender := lent_seats.lender(session_of(key), match_id, side)):
            policy.require(lender, "play")
            player, self.login = lender, Login(lender.pk, session_key=key, password_hash=lender.password)
        super().admit(player, query)
        match = access.readable_match(match_id=match_id, player=player)
        seat = match.seat_of(player, as_choice(side, "side", SIDES) if match.same_device else None)
        # Someone who may still accept the invitation listens at its open seat, and gets frames only after taking it.
        self.match_id, self.side = match.pk, (seat or match.invitee).colour
        self.address = player.pk, match.pk, self.side
        self.counts = {"version": match.version_of(seat.colour) if seat else 0, "aside": match.details_version}
        self._greeting: Frame = {"type": "version", "version": self.counts["version"]}
        if after and seat and match.started_at:
            # The feed takes one caller at a time, so that its changes go out in order.
            self.feed, self._feeding, self._carriers = Feed(int(after)), asyncio.Lock(), set[asyncio.Task[None]]()
            self._greeting = {"type": "change", **self._change(seat)}

    def greeting(self) -> Frame:
        # It is given away, because an idle socket should keep no whole view.
        greeting, self._greeting = self._greeting, {}
        return greeting

    async def tell(self, frame: Frame) -> None:
        """Sends a frame only if its count is new, because a hint and a sweep may bring the same one."""
        if frame["type"] in ONLY_FOR_FEEDS and not self.feed:
            return
        if frame["type"] == "here":
            await self.say(frame)
        elif self._is_new(frame) and self.feed:
            # The hub must not wait for the database, with other sockets still to be told.
            self._carriers.add(task := asyncio.create_task(self._carry(frame)))
            task.add_done_callback(self._carriers.discard)
        elif self._is_new(frame):
            await self._hint(frame)

    def _is_new(self, hint: Frame) -> bool:
        return bool(hint["type"] == "own" or hint[hint["type"]] > self.counts[hint["type"]])

    async def _hint(self, hint: Frame) -> None:
        self.counts[hint["type"]] = hint[hint["type"]]
        await self.say(hint)

    async def _carry(self, hint: Frame) -> None:
        async with self._feeding:
            if not self._is_new(hint):
                return
            try:
                change = await _in_a_thread(lambda: self._change(self._seat()))
            except Exception as error:
                if as_refusal(error) is None:
                    logger.exception("The change of match %s could not be read", self.match_id)
                # The board then fetches the change, and the answer tells it what is wrong.
                if hint["type"] != "own":
                    await self._hint(hint)
            else:
                await self.say({"type": "change", **change})

    def _change(self, seat: Seat) -> Frame:
        assert self.feed
        with translation.override(self.language):
            change = self.feed.change(seat)
        self.counts = {"version": self.feed.version, "aside": change["aside"]}
        return change

    async def answer(self, frame: Frame) -> Frame:
        kind = frame.get("type")
        if kind not in (("action", "seen", "plan") if self.feed else ("action", "seen")):
            return {**await super().answer(frame), **self.counts}
        if kind == "seen":
            return {"type": "seen", **await _in_a_thread(lambda: self._note_seen(frame))}
        if not self.feed:
            seat = await _in_a_thread(lambda: self._act(frame))
            # Build the view here: in the database thread it would hold the GIL while the hint waits to go out.
            return {"type": "done", "view": reading.seat_view(seat)}
        async with self._feeding:
            if kind == "action":
                return {"type": "done", **await _in_a_thread(lambda: self._change(self._act(frame)))}
            await _in_a_thread(self._pay) if not self._paid_calls else self._pay()
            return {"type": "plan", **self.feed.plan(*parse_plan(frame))}

    def _pay(self) -> None:
        if not self._paid_calls:
            limits.spend("API calls", self.login.player_id, CALLS_PAID_AT_ONCE)
            self._paid_calls = CALLS_PAID_AT_ONCE
        self._paid_calls -= 1

    def _seat(self, *, lock: bool = False) -> Seat:
        return seat_of(self.login, self.match_id, self.side, lock=lock)

    def _act(self, frame: Frame) -> Seat:
        self._pay()
        version, end_if_idle = frame.get("version"), frame.get("end_if_idle", False)
        if version is not None and type(version) is not int:
            raise Malformed("version must be a whole number.")
        if type(end_if_idle) is not bool:
            raise Malformed("end_if_idle must be true or false.")
        with transaction.atomic():
            seat = self._seat(lock=True)
            action = parse_player_action(frame.get("action"), self.side)
            play.act_from_seat(seat=seat, version=version, action=action, end_if_idle=end_if_idle)
        return seat

    def _note_seen(self, frame: Frame) -> Frame:
        self._pay()
        events, chat, present = frame.get("events", 0), frame.get("chat", 0), frame.get("present")
        if any(type(count) is not int or count < 0 for count in (events, chat)):
            raise Malformed("events and chat must be whole numbers from 0 up.")
        if present is not None and type(present) is not bool:
            raise Malformed("present must be true or false.")
        return inbox.note_seen(seat=self._seat(), events=events, chat=chat, present=present)


async def _in_a_thread(work: Callable[[], Answer]) -> Answer:
    answer: Answer = await database_sync_to_async(work, thread_sensitive=False)()
    return answer
