from tests.support.server_settings import *  # noqa: F403

ASGI_APPLICATION = "tests.security.leaks.application"
