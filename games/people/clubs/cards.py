"""Login cards. Only digests are stored, so a card is shown only in the answer to the form that made it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts import tokens
from accounts.models import User
from accounts.names import plain_code
from accounts.shown_once import code_from, in_groups, new_seed
from config.plumbing.addresses import network_of
from games import limits, policy
from games.models import Card, Installation

SHORT, LONG = 8, 20


@dataclass(frozen=True)
class PrintedCard:
    player: User
    code: str
    # The long code stands after the #, which a browser sends to no server and so to no log.
    link: str


def issue(player: User, seed: str = "") -> PrintedCard:
    return issue_all([player], seed)[0]


def issue_all(players: Sequence[User], seed: str = "") -> list[PrintedCard]:
    """Makes new cards, which void the previous cards and every login made with them."""
    seed = seed or new_seed()
    codes = _codes_of(players, seed)
    Card.objects.bulk_create(
        [Card(player=one, short_digest=_digest_of(short), long_digest=_digest_of(long)) for one, short, long in codes],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["short_digest", "long_digest"],
    )
    # A new unusable password ends every login and socket, because they depend on its hash and each one is random.
    for player in players:
        player.set_unusable_password()
    User.objects.bulk_update(players, ["password"])
    rows = User.objects.filter(pk__in=[player.pk for player in players])
    for player in rows.exclude(api_tokens=None, receivers=None):
        tokens.revoke_all_tokens(user=player)
    return [_printed(*card) for card in codes]


def in_force(players: QuerySet[User], seed: str) -> list[PrintedCard]:
    """The cards that came from this seed, and have not been replaced since."""
    codes = _codes_of(list(players.filter(card__isnull=False).select_related("card")), seed)
    return [_printed(one, short, long) for one, short, long in codes if one.card.long_digest == _digest_of(long)]


def holder_of(typed: str, *, browser: str, address: str) -> User | None:
    """The player whose card has this code. Case, spaces and dashes make no difference.

    Wrong codes are limited by browser and by network, so that one child cannot lock out the whole room. A QR code is
    too long to guess, and is never limited.
    """
    code = plain_code(typed.rpartition("#")[2])
    players = User.objects.filter(policy.able_to("log_in"))
    if len(code) == LONG:
        return players.filter(card__long_digest__in=_digests_of(code)).first()
    counts = {"wrong card codes of a browser": browser, "wrong card codes of a network": network_of(address)}
    for what, who in counts.items():
        limits.require_room(what, who)
    if player := players.filter(card__short_digest__in=_digests_of(code)).first():
        return player
    for what, who in counts.items():
        limits.spend(what, who)
    return None


def _codes_of(players: Sequence[User], seed: str) -> list[tuple[User, str, str]]:
    """Each player with his short and his long code. No short code is that of another's card."""
    keys, shorts, taken = Installation.load().keys, dict[User, str](), dict[str, int]()
    for attempt in count():
        tried = {one: code_from(f"{seed} {one.pk} {attempt}", SHORT) for one in players if one not in shorts}
        if not tried:
            break
        digests = {one: [_digest_of(code, key) for key in keys] for one, code in tried.items()}
        stored = Card.objects.filter(short_digest__in=chain(*digests.values()))
        taken.update(stored.values_list("short_digest", "player"))
        for player, code in tried.items():
            if all(taken.get(digest, player.pk) == player.pk for digest in digests[player]):
                shorts[player], taken[digests[player][0]] = code, player.pk
    return [(player, shorts[player], code_from(f"{seed} {player.pk}", LONG)) for player in players]


def _printed(player: User, short: str, long: str) -> PrintedCard:
    return PrintedCard(player, in_groups(short), f"{settings.BASE_URL}{reverse('card_login')}#{long}")


def _digests_of(code: str) -> list[str]:
    """The code's digest under each key that the site has had, so that a card outlives a change of key."""
    return [_digest_of(code, key) for key in Installation.load().keys]


def _digest_of(code: str, key: str | None = None) -> str:
    """The digest is keyed, because a short code could be found from a plain hash in a stolen database."""
    return salted_hmac("login card", code, key, algorithm="sha256").hexdigest()
