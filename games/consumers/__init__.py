"""Sockets: one for a match, one for a player's list of matches, one for the lobby and one for a tournament."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.consumers.match_socket import MatchConsumer
from games.consumers.sockets import ListConsumer, LobbyConsumer, NoSuchSocket, TournamentConsumer
from games.matches.access import MATCH_ID

consumers: dict[str, Any] = {
    rf"^ws/matches/(?P<match_id>{MATCH_ID.pattern})/$": MatchConsumer,
    r"^ws/me/$": ListConsumer,
    r"^ws/lobby/$": LobbyConsumer,
    rf"^ws/tournaments/(?P<tournament_id>{MATCH_ID.pattern})/$": TournamentConsumer,
    "": NoSuchSocket,
}
socket_application = URLRouter([re_path(pattern, consumer.as_asgi()) for pattern, consumer in consumers.items()])
