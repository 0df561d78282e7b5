"""A player's choice of who may challenge him and write to him."""

from django.db import transaction

from accounts.models import User
from games.matches import remarks
from games.matches.starting import challenges


@transaction.atomic
def choose(*, player: User, challenged_by: str, written_to_by: str) -> None:
    """For a child, the caller has asked for the parent's PIN."""
    player.challenged_by, player.written_to_by = challenged_by, written_to_by
    player.save(update_fields=["challenged_by", "written_to_by"])
    changed(player)


def changed(player: User) -> None:
    remarks.opponent_changed(player)
    challenges.close_unwelcome(player)
