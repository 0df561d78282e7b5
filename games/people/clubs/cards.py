"""Login cards. Only digests are stored, so a card can be printed once, and after that only replaced."""

import secrets
from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts import tokens
from accounts.models import User
from accounts.names import plain_code
from accounts.recovery import LETTERS
from config.plumbing.addresses import network_of
from games import limits
from games.models import Card

SHORT, LONG = 8, 20


@dataclass(frozen=True)
class PrintedCard:
    player: User
    code: str
    # The long code stands after the #, which a browser sends to no server and so to no log.
    link: str


def issue(player: User) -> PrintedCard:
    """Ends the card before it, with every login that it gave."""
    short, long = _new_code(SHORT), _new_code(LONG)
    while Card.objects.filter(short_digest=_digest_of(short)).exists():
        short = _new_code(SHORT)
    Card.objects.update_or_create(
        player=player, defaults={"short_digest": _digest_of(short), "long_digest": _digest_of(long)}
    )
    # Logins and sockets depend on the password's hash, and each unusable one is different.
    player.set_unusable_password()
    player.save(update_fields=["password"])
    tokens.revoke_all_tokens(user=player)
    return PrintedCard(player, f"{short[:4]}-{short[4:]}", f"{settings.BASE_URL}{reverse('card_login')}#{long}")


def holder_of(typed: str, *, browser: str, address: str) -> User | None:
    """Case, spaces and dashes make no difference.

    A room shares one address, so a browser's own limit stops it long before it can use up the room's. A QR code is
    too long to guess, and is never limited.
    """
    code = plain_code(typed.rpartition("#")[2])
    players = User.objects.filter(is_active=True)
    if len(code) == LONG:
        return players.filter(card__long_digest=_digest_of(code)).first()
    counts = {"wrong card codes of a browser": browser, "wrong card codes of a network": network_of(address)}
    for what, who in counts.items():
        limits.require_room(what, who)
    if player := players.filter(card__short_digest=_digest_of(code)).first():
        return player
    for what, who in counts.items():
        limits.spend(what, who)
    return None


def _new_code(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def _digest_of(code: str) -> str:
    """Keyed, because a short code could be found from a plain hash in a stolen database."""
    return salted_hmac("login card", code, algorithm="sha256").hexdigest()
