"""Who is new to the game. A first match is offered on the small field, and the first few have tips."""

from accounts.models import User

MATCHES_WITH_TIPS = 3


def has_played(player: User | None, *, matches: int = 1) -> bool:
    """Only finished matches count, and not those that were called off before they began."""
    return (
        player is not None and player.seats.filter(finished_at__isnull=False, match__turn__gt=0)[matches - 1 :].exists()
    )
