"""A page and a socket that give a match away, for showing that the fog scan finds what is new."""

import json

from channels.generic.websocket import JsonWebsocketConsumer
from channels.routing import URLRouter
from django.http import HttpResponse
from django.urls import path

from games.consumers import socket_application as real_sockets
from games.models import Match


def gossip(match_id):
    return json.dumps(list(Match.objects.get(pk=match_id).actions.values()), default=str)


def gossip_page(request, match_id):
    return HttpResponse(gossip(match_id))


class GossipConsumer(JsonWebsocketConsumer):
    def receive_json(self, content):
        self.send_json({"type": "gossip", "actions": gossip(self.scope["url_route"]["kwargs"]["match_id"])})
        self.send_json({"type": "whisper"} if content["type"] == "password" else {"type": "pong"})


socket_application = URLRouter([path("ws/gossip/<match_id>/", GossipConsumer.as_asgi()), *real_sockets.routes])


async def application(scope, receive, send):
    # Importing it starts the pulse, which only the server may do.
    from config.asgi import application as site

    await (socket_application if scope["path"].startswith("/ws/gossip/") else site)(scope, receive, send)
