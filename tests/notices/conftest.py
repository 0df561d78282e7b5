import pytest


@pytest.fixture
def game(clock, game):
    """Started on the controlled clock."""
    return game
