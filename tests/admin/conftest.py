import pytest

from tests.admin.office import client_of, promote
from tests.support.matches import make_player


@pytest.fixture
def boss(db):
    """A superuser who plays in no match."""
    return promote(make_player("boss"))


@pytest.fixture
def office(boss):
    return client_of(boss)


@pytest.fixture(autouse=True)
def _no_rate_limits(settings):
    """These tests read every page, far faster than a person."""
    settings.RATE_LIMITS = {}
