"""Sockets: one for a match, and one for a player's list of matches."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.consumers.sockets import ListConsumer, MatchConsumer, NoSuchSocket
from games.services.access import MATCH_ID

routes: Any = [
    re_path(rf"^ws/matches/(?P<match_id>{MATCH_ID.pattern})/$", MatchConsumer.as_asgi()),
    re_path(r"^ws/me/$", ListConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]
socket_application = URLRouter(routes)
