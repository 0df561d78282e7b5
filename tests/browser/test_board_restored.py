"""A board that stays open while the site goes back to a backup."""

import pytest
from django.utils import timezone

from games.models import Installation, Match
from tests.browser.board_games import start_game
from tests.browser.board_page import BoardPage, forgive


@pytest.mark.parametrize("is_noted", [True, False], ids=["restore, and play has gone on", "snapshot of the disk"])
def test_it_shows_the_restored_position(site, visit, is_noted):
    game = start_game()
    backed_up, start = game.match, game.match.position.child("red1").at
    last_action = backed_up.actions.latest("pk").pk
    game.move("red1", (start[0] + 1, start[1]))
    with (page := visit(None, game.seat("red").player)).expect_response("**/api/v1/live"):
        page.goto(f"/matches/{game.id}/")
    board = BoardPage(page).settled().connected()

    site.stop()
    try:
        backed_up.actions.filter(pk__gt=last_action).delete()
        Match.objects.bulk_update([backed_up], [one.name for one in Match._meta.concrete_fields if not one.primary_key])
        if is_noted:
            Installation.objects.update(restored_at=timezone.now())
            game.move("red1", start := (start[0], start[1] + 1))
    finally:
        site.start()

    board.expect_at("red1", start)
    forgive(page, "ERR_CONNECTION|ERR_EMPTY|WebSocket")
