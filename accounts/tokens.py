"""API tokens. Only a hash is stored; a token is random, so a fast hash is enough."""

import hashlib
import secrets

from accounts.models import ApiToken, User
from config import rows

OWNER_QUERY = (
    f"SELECT {rows.columns(User, 'u')} FROM accounts_user u "
    "JOIN accounts_apitoken t ON t.user_id = u.id WHERE t.digest = %s AND u.is_active"
)


def issue_token(*, user: User, label: str) -> str:
    token = f"stf_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, label=label, digest=digest_of(token))
    return token


def revoke_token(*, user: User, token_id: int) -> None:
    ApiToken.objects.filter(user=user, pk=token_id).delete()


def revoke_all_tokens(*, user: User) -> None:
    ApiToken.objects.filter(user=user).delete()


def user_for_token(token: str) -> User | None:
    return user_for_digest(digest_of(token))


def user_for_digest(digest: str) -> User | None:
    found = rows.fetch(OWNER_QUERY, [digest])
    return rows.load(User, found[0]) if found else None


def digest_of(token: str) -> str:
    return hashlib.sha256(token.strip().encode()).hexdigest()
