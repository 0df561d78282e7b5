"""Sockets to a real server."""

import json

from django.conf import settings
from django.test import Client
from websockets.sync.client import connect


def open_socket(server, path, *, token=None, session=None, **options):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if session:
        headers["Cookie"] = f"{settings.SESSION_COOKIE_NAME}={session}"
    return connect(f"ws://127.0.0.1:{server.port}{path}", additional_headers=headers, proxy=None, **options)


def log_in(player):
    """A session's key."""
    client = Client()
    client.force_login(player)
    return client.session.session_key


def next_frame(socket, *kinds):
    """The next frame of one of these types, or of any."""
    while True:
        frame = json.loads(socket.recv(timeout=30))
        if not kinds or frame["type"] in kinds:
            return frame


def send_action(socket, version, action):
    socket.send(json.dumps({"type": "action", "id": 7, "version": version, "action": action}))
    return next_frame(socket, "done", "error")
