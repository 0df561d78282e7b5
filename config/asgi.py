"""What daphne serves: static files, pages, the API and sockets."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter  # noqa: E402

from config.plumbing.edge import at_the_edge  # noqa: E402
from config.plumbing.handler import Handler  # noqa: E402
from config.plumbing.slow_refusals import with_slow_refusals  # noqa: E402
from config.plumbing.staticfiles import with_static_files  # noqa: E402
from games.consumers import socket_application  # noqa: E402
from games.consumers.hub import hub  # noqa: E402
from games.jobs import worker  # noqa: E402

pages = with_static_files(with_slow_refusals(Handler()))
router = at_the_edge(ProtocolTypeRouter({"http": pages, "websocket": socket_application}))
worker.start(worker.WEB_JOBS)


async def application(scope: Any, receive: Any, send: Any) -> None:
    # daphne has no lifespan events, so the first request is the first chance to run on its loop.
    hub.start()
    await router(scope, receive, send)
