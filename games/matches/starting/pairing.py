"""Sets up a match: its terms, its field, its dice and its two seats."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from accounts.models import LOOKS, User
from games.engine import Field, commitment_of, generate_field
from games.engine.dice import SEED_BYTES, as_nonce
from games.engine.rules import WOOD
from games.errors import Malformed
from games.matches import play
from games.matches.starting import live
from games.models import Match, Seat
from games.models.terms import Terms


@dataclass(frozen=True)
class Entrant:
    """A player and what he brings. Without a nonce the server makes one, and without a team he has his usual three."""

    player: User
    nonce: str | None = None
    team: Sequence[str] | None = None


def pair(red: Entrant, blue: Entrant, terms: Terms, origin: str) -> Match:
    """Starts a match that nobody has to offer or accept. The caller has made sure that both want to play it."""
    match = new_match(terms, origin)
    seat_both(match, red, blue)
    with transaction.atomic():
        if match.clock.is_live:
            User.objects.lock(red.player.pk, blue.player.pk)
            live.require_free(red.player)
            live.require_free(blue.player)
        save_new(match)
        play.begin(match=match)
    return match


def seat_both(match: Match, red: Entrant, blue: Entrant) -> None:
    match.sides = {"red": Seat(match=match, side="red"), "blue": Seat(match=match, side="blue")}
    sit(match.sides["red"], red)
    sit(match.sides["blue"], blue)


def new_field(size: str, wood: str = WOOD) -> Field:
    return generate_field(size, secrets.randbits(64), wood)


def new_match(terms: Terms, origin: str, *, seed: bytes = b"", field: Field | None = None) -> Match:
    """An unsaved match with no seats yet. It gets a new field and new dice, unless they are given."""
    seed = seed or secrets.token_bytes(SEED_BYTES)
    field = field or new_field(terms.size, terms.rules.wood if terms.rules else WOOD)
    return Match(
        **terms.columns(), origin=origin, field=field.to_json(), seed=seed.hex(), commitment=commitment_of(seed)
    )


def sit(seat: Seat, entrant: Entrant) -> None:
    looks = list(entrant.player.team if entrant.team is None else entrant.team)
    if len(looks) != 3 or any(look not in LOOKS for look in looks):
        raise Malformed("team must be a list of three, each boy or girl.")
    seat.player, seat.team, seat.nonce_by_server = entrant.player, looks, entrant.nonce is None
    seat.nonce = secrets.token_hex(16) if entrant.nonce is None else as_nonce(entrant.nonce)
    # Drop the flag that was loaded with the open seat, since it says nothing of the player who now takes it.
    vars(seat).pop("is_on_vacation", None)


def save_new(match: Match) -> None:
    match.save(force_insert=True)
    Seat.objects.bulk_create(match.sides.values())
