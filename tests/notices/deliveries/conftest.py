import pytest

from games.notices.deliveries import receivers, sending
from tests.support.notices import drain
from tests.support.receivers import Device


@pytest.fixture
def deliver(listener, clock, settings):
    """`deliver(minutes=3)` lets that time pass, does the worker's job, and returns what was posted."""
    settings.BASE_URL = "https://flag.example.org"

    def collect(**span):
        before = len(listener.posted)
        # First at once, as a running worker would.
        drain(sending.Sender())
        clock.run(**span)
        drain(sending.Sender())
        return listener.posted[before:]

    return collect


@pytest.fixture
def phone(game, ben, listener, deliver):
    """Ben's, with push on. He has left the board, and it is Ada's turn."""
    deliver(minutes=1)
    return Device(f"{listener.url}/push").subscribe(ben)


@pytest.fixture
def pushes(phone, deliver):
    """As `deliver`, but gives what Ben's phone reads. By default a few seconds pass."""
    return lambda **span: [phone.read(one) for one in deliver(**span or {"seconds": 5})]


@pytest.fixture
def hook(game, ben, listener, deliver):
    """Ben's, for a program. It is Ada's turn."""
    deliver(minutes=1)
    return receivers.add_webhook(player=ben, url=f"{listener.url}/hook")
