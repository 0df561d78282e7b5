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
