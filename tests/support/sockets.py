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


def ask(socket, kind, **body):
    """The answer to a frame. What comes before it is dropped."""
    socket.send(json.dumps({"type": kind, "id": 7, **body}))
    return next(frame for frame in iter(lambda: next_frame(socket), None) if frame.get("id") == 7)


def send_action(socket, version, action):
    return ask(socket, "action", version=version, action=action)
