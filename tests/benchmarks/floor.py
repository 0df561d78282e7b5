"""The floor: the least that a Django site can do for a move. It locks a row, inserts one, updates one and pushes.

It runs under daphne with the middleware of a new Django project, and has no login, no rules and no view to build.
"""

import asyncio
import json
import os

import django
import environ
from django.conf import settings

database = environ.Env.db_url_config(os.environ["DATABASE_URL"])
redis_host = {"address": os.environ["REDIS_URL"], "socket_timeout": 1, "socket_connect_timeout": 1}
settings.configure(
    SECRET_KEY="floor",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    DATABASES={"default": {**database, "OPTIONS": {"pool": {"min_size": 2, "max_size": 16}}}},
    CHANNEL_LAYERS={
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [redis_host]}}
    },
)
django.setup()

from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncWebsocketConsumer  # noqa: E402
from channels.layers import get_channel_layer  # noqa: E402
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.core.asgi import get_asgi_application  # noqa: E402
from django.db import connection, models, transaction  # noqa: E402
from django.http import JsonResponse  # noqa: E402
from django.urls import path  # noqa: E402
from django.views.decorators.csrf import csrf_exempt  # noqa: E402


class Board(models.Model):
    version = models.IntegerField(default=0)
    state = models.JSONField(default=dict)

    class Meta:
        app_label = "floor"

    def __str__(self):
        return f"Board {self.pk}"


class Move(models.Model):
    board = models.ForeignKey(Board, models.CASCADE)
    data = models.JSONField()

    class Meta:
        app_label = "floor"

    def __str__(self):
        return f"Move {self.pk}"


def store(board_id, side, action, loop):
    with transaction.atomic():
        board = Board.objects.select_for_update().get(pk=board_id)
        Move.objects.create(board=board, data=action)
        board.version, board.state = board.version + 1, action
        board.save(update_fields=["version", "state"])
    opponent = "blue" if side == "red" else "red"
    message = {"type": "push", "version": board.version}
    asyncio.run_coroutine_threadsafe(get_channel_layer().group_send(f"{board_id}.{opponent}", message), loop)
    return {"version": board.version}


@csrf_exempt
def act(request, board_id, side):
    return JsonResponse(store(board_id, side, json.loads(request.body)["action"], Seat.loop))


class Seat(AsyncWebsocketConsumer):
    loop = None

    async def connect(self):
        Seat.loop = asyncio.get_running_loop()
        self.place = self.scope["url_route"]["kwargs"]
        await self.channel_layer.group_add("{board_id}.{side}".format(**self.place), self.channel_name)
        await self.accept()
        await self.push({"version": 0})

    async def receive(self, text_data):
        view = await database_sync_to_async(store)(**self.place, action=json.loads(text_data)["action"], loop=self.loop)
        await self.send(json.dumps({"type": "done", "view": view}))

    async def push(self, message):
        await self.send(json.dumps({"type": "version", "version": message["version"]}))


if "floor_board" not in connection.introspection.table_names():
    with connection.schema_editor() as editor:
        editor.create_model(Board)
        editor.create_model(Move)
    Board.objects.bulk_create(Board() for _ in range(100))
connection.close()

urlpatterns = [path("<int:board_id>/<side>", act), path("healthz", lambda request: JsonResponse({}))]
sockets = URLRouter([path("<int:board_id>/<side>", Seat.as_asgi())])
application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": sockets})
