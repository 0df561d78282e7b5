"""API tokens. Only a hash is stored; a token is random, so a fast hash is enough."""

import hashlib

from django.dispatch import Signal
from django.utils.http import urlsafe_base64_encode

from accounts.models import ApiToken, User
from accounts.shown_once import new_seed

MOST_TOKENS = 20

# Sent with `user` when an intruder may have had the account, so that whatever the intruder set up can be stopped.
all_tokens_revoked = Signal()


def issue_token(*, user: User, label: str, seed: str = "") -> str:
    token = _token_from(seed or new_seed())
    ApiToken.objects.bulk_create([ApiToken(user=user, label=label, digest=digest_of(token))], ignore_conflicts=True)
    return token


def active_token(seed: str) -> str | None:
    token = _token_from(seed)
    return token if ApiToken.objects.filter(digest=digest_of(token)).exists() else None


def _token_from(seed: str) -> str:
    return f"stf_{urlsafe_base64_encode(hashlib.sha256(seed.encode()).digest())}"


def revoke_token(*, user: User, token_id: int) -> None:
    ApiToken.objects.filter(user=user, pk=token_id).delete()


def revoke_all_tokens(*, user: User) -> None:
    ApiToken.objects.filter(user=user).delete()
    all_tokens_revoked.send(User, user=user)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.strip().encode()).hexdigest()
