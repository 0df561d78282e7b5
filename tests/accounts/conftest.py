import pytest

from tests.support.limits import forget_rate_limits


@pytest.fixture(autouse=True)
def fresh_rate_limits(db):
    forget_rate_limits()
