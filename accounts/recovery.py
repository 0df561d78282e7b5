"""A recovery code does for a player with no address what a reset link does for the others. Only its hash is stored."""

import secrets

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts import tokens
from accounts.models import User
from accounts.names import plain_code

# Without 0, 1, I, L and O, which are easily copied wrongly. Sixteen of these hold 79 bits.
LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
GROUPS, GROUP_LENGTH = 4, 4


def issue_code(*, user: User) -> str:
    """The code before it stops working."""
    code = "-".join("".join(secrets.choice(LETTERS) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS))
    _store(user, _digest_of(code))
    return code


def void_code(*, user: User) -> None:
    _store(user, "")


@transaction.atomic
def spend_code(*, user: User, typed: str) -> bool:
    """A right code is used up, and ends the API tokens and unconfirmed addresses that an intruder may have left."""
    if not User.objects.filter(pk=user.pk, recovery_digest=_digest_of(typed)).update(recovery_digest=""):
        return False
    tokens.revoke_all_tokens(user=user)
    if EmailAddress.objects.filter(user=user, verified=False, email=user.email).exists():
        user.email = ""
        user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user, verified=False).delete()
    return True


def _digest_of(code: str) -> str:
    """Letter case, spaces and dashes make no difference."""
    return tokens.digest_of(plain_code(code))


def _store(user: User, digest: str) -> None:
    user.recovery_digest = digest
    user.save(update_fields=["recovery_digest"])
