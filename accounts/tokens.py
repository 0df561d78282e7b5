"""API tokens. Only a hash is stored; a token is random, so a fast hash is enough."""

import hashlib
import secrets

from django.dispatch import Signal

from accounts.models import ApiToken, User

# Sent with `user` when someone else may have had the account, so that all he set up in it can be stopped.
all_tokens_revoked = Signal()


def issue_token(*, user: User, label: str) -> str:
    token = f"stf_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, label=label, digest=digest_of(token))
    return token


def revoke_token(*, user: User, token_id: int) -> None:
    ApiToken.objects.filter(user=user, pk=token_id).delete()


def revoke_all_tokens(*, user: User) -> None:
    ApiToken.objects.filter(user=user).delete()
    all_tokens_revoked.send(User, user=user)


def user_for_token(token: str) -> User | None:
    return user_for_digest(digest_of(token))


def user_for_digest(digest: str) -> User | None:
    return User.objects.filter(api_tokens__digest=digest, is_active=True).first()


def digest_of(token: str) -> str:
    return hashlib.sha256(token.strip().encode()).hexdigest()
