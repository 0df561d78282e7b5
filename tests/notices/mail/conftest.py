import pytest

from games.notices.mail import sending
from tests.support.notices import drain
from tests.support.smtp import MailServer


@pytest.fixture
def smtp(settings):
    """A mail server, which this process's outbox sends to."""
    server = MailServer().start()
    settings.EMAIL_BACKEND = "games.notices.mail.backend.EmailBackend"
    settings.MAIL_TRANSPORT = "config.plumbing.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.BASE_URL = "https://flag.example.org"
    yield server
    server.stop()


@pytest.fixture
def post(smtp, clock):
    """`post(minutes=3)` lets that time pass, does the worker's mail job, and returns the mail that arrived."""

    def collect(**span):
        clock.run(**span)
        before = len(smtp.inbox)
        while drain(sending.Sender()):
            pass
        return sorted(smtp.inbox[before:], key=lambda mail: mail.subject)

    return collect


@pytest.fixture
def bens_turn(game):
    """Turn 2 has just begun, and nothing else is there to tell."""
    game.end_turn()
    return game
