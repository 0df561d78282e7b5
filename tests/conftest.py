import gc
import signal
from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test.utils import setup_databases, teardown_databases

from tests.support.clock import SiteClock
from tests.support.databases import copy_migrated_database
from tests.support.limits import forget_rate_limits
from tests.support.matches import Game, make_player
from tests.support.receivers import Listener
from tests.support.servers import Server, shared_database_environment

# As the site's own command does.
gc.set_threshold(20_000)
# A run in the background inherits an ignored Ctrl-C, and would pass that on to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The code under these takes no locks of its own and writes no SQL by hand, so one database is enough for it.
ONCE = ("accounts", "engine", "bots", "learn", "study", "display", "views")
# These take locks, whose queries PostgreSQL checks. Searches, time shifts and a move's own SQL are tested elsewhere.
ALIKE = (
    *(f"tests/admin/test_{name}.py" for name in ("forms", "match_acts", "players", "review", "setup")),
    *("tests/api/", "tests/contests/", "tests/notices/deliveries/", "tests/opponents/"),
    *("tests/crossing/", "tests/notices/test_inbox.py"),
    *(f"tests/matches/test_{name}.py" for name in ("challenges", "one_device", "one_live_match", "orders")),
    *(f"tests/notices/mail/test_{name}.py" for name in ("bounces", "mail_stays_true", "outbox_admin", "slow_play")),
    *(f"tests/people/test_{name}.py" for name in ("bot_accounts", "clubs", "guests")),
)


def pytest_itemcollected(item):
    if item.path.parent.name == "browser":
        item.add_marker("browser")
    elif item.path.parent.name in ONCE:
        item.add_marker("once")
    elif item.nodeid.startswith(ALIKE) and not commits(item):
        item.add_marker("alike")


def commits(item):
    """Such a test races or starts a server, and there the databases differ."""
    is_marked = any(mark.kwargs.get("transaction") for mark in item.iter_markers("django_db"))
    return is_marked or "transactional_db" in item.fixturenames


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    if connection.vendor != "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("postgresql")]
    # Playwright leaves an event loop running, which breaks tests that start their own.
    items.sort(key=lambda item: item.get_closest_marker("browser") is not None)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """pytest's own loop, in a frame so large that all frames below it fit into the same block of memory.

    CPython otherwise maps and unmaps 16 kB for each call that crosses a block's end, a quarter of a scan's time.
    """
    gc.freeze()
    return session.config.pluginmanager.get_plugin("main").pytest_runtestloop(session)


pytest_runtestloop.__code__ = pytest_runtestloop.__code__.replace(co_stacksize=2**17)


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    forget_rate_limits()


@pytest.fixture
def ada(db):
    return make_player("ada")


@pytest.fixture
def ben(db):
    return make_player("ben")


@pytest.fixture
def game(ada, ben):
    """Turn 1 on the open field: ada is red, ben is blue."""
    return Game.start(ada, ben)


@pytest.fixture
def start_server(transactional_db, tmp_path, tmp_path_factory):
    """Starts `stealtheflag serve` on the test database. Keywords are more environment variables."""
    servers, static = [], tmp_path_factory.getbasetemp() / "static"
    static.mkdir(exist_ok=True)

    def start(**environment):
        servers.append(Server(tmp_path / f"server{len(servers)}", {**shared_database_environment(), **environment}))
        # The first server of a run copies and compresses the static files for all.
        (data := servers[-1].folder / "data").mkdir()
        (data / "static").symlink_to(static)
        return servers[-1].start()

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def listener():
    """Takes pushes and webhooks."""
    with Listener() as server:
        yield server


@pytest.fixture
def clock(db):
    """Stops time on a Monday noon, UTC, two weeks before Europe's clocks go forward."""
    with time_machine.travel(datetime(2027, 3, 15, 12, tzinfo=UTC), tick=False) as traveller:
        yield SiteClock(traveller)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """As pytest-django's, which would make no database for a run of browser tests alone."""
    if is_copy := connection.vendor == "sqlite":
        copy_migrated_database(connection.settings_dict["TEST"]["NAME"])
    with django_db_blocker.unblock():
        created = setup_databases(verbosity=0, interactive=False, keepdb=is_copy, serialized_aliases=set())
    yield
    with django_db_blocker.unblock():
        teardown_databases(created, verbosity=0)
