"""Keeps a restore from letting anyone back in: who may log in is taken from the database that it replaces."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import DEFAULT_DB_ALIAS, IntegrityError, connection, connections, transaction
from django.db.models import Max, Model

from accounts.models import AllowedFriend, ApiToken, Block, User
from games import policy
from games.management.secret_keys import read_session
from games.models import Card, Club, Installation, Membership, Pulse, Receiver, Tournament

# The alias of the database that is being replaced.
LATER = "replaced"
# Prefixes of the user fields that control access, protect a child, or hold a name which staff may have changed.
ACCESS = (
    *("password", "recovery", "email", "suspended", "muted", "is_staff", "is_superuser", "is_guest", "is_child"),
    *("parent_pin", "made_by_club", "may_be_kept", "challenged_by", "written_to_by"),
    *("username", "nickname", "login_name", "name_key", "lookalike_key"),
)


def last_sign_of_life(alias: str = DEFAULT_DB_ALIAS) -> datetime | None:
    pulse = Pulse.objects.using(alias).aggregate(at=Max("web_at"))
    newcomer = User.objects.using(alias).aggregate(at=Max("date_joined"))
    return max(filter(None, (pulse["at"], newcomer["at"])), default=None)


def replaced_is_newer() -> bool:
    """Whether the replaced database is this site's, and has seen what happened after the backup."""
    backed_up_at, replaced_at = last_sign_of_life(), last_sign_of_life(LATER)
    if not backed_up_at or not replaced_at or replaced_at < backed_up_at or not _accounts_in_both():
        return False
    return not Installation.objects.using(LATER).filter(gap_from__lt=backed_up_at, gap_until__gt=backed_up_at).exists()


def carry_over() -> set[int]:
    """Copies who may log in from the replaced database, and returns their ids. Accounts deleted since are skipped."""
    fields = [field.name for field in User._meta.concrete_fields if field.name.startswith(ACCESS)]
    same, both = set(), _accounts_in_both()
    for later in User.objects.using(LATER).values("pk", *fields):
        if (pk := later.pop("pk")) in both:
            with suppress(IntegrityError), transaction.atomic():
                User.objects.filter(pk=pk).update(**later)
                same.add(pk)
    clubs, columns = set(), ("pk", "name", "is_hidden", "link_key", "leader")
    for club_id, name, is_hidden, link_key, leader in Club.objects.using(LATER).values_list(*columns):
        led = {"leader": leader} if leader in same else {}
        if Club.objects.filter(pk=club_id).update(name=name, is_hidden=is_hidden, link_key=link_key, **led):
            clubs.add(club_id)
    for tournament_id, name, is_hidden in Tournament.objects.using(LATER).values_list("pk", "name", "is_hidden"):
        Tournament.objects.filter(pk=tournament_id).update(name=name, is_hidden=is_hidden)
    groups, permissions = User.groups.through, User.user_permissions.through

    _mirror(ApiToken, lambda token: token.user_id in same)
    _mirror(Card, lambda card: card.player_id in same)
    _mirror(EmailAddress, lambda address: address.user_id in same)
    _mirror(Session, lambda login: int((read_session(login, settings.SECRET_KEY) or {}).get(SESSION_KEY, 0)) in same)
    _mirror(Receiver, lambda receiver: receiver.player_id in same and receiver.channel == "webhook")
    _mirror(Block, lambda block: {block.blocker_id, block.blocked_id} <= same)
    _mirror(AllowedFriend, lambda allowed: {allowed.child_id, allowed.friend_id} <= same)
    # A pupil who was moved to a club that the backup lacks stays in his old one, because he must have a leader.
    moved = Membership.objects.using(LATER).filter(policy.able_to("be_led", "player__")).values_list("player", "club")
    settled = same - {pupil for pupil, club in moved if club not in clubs}
    _mirror(Membership, lambda member: member.player_id in settled and member.club_id in clubs)
    for roles in (groups, permissions):
        _mirror(roles, lambda role: role.user_id in same, only_remove=True)
    _advance_sequences()
    return same


def _accounts_in_both() -> set[int]:
    def accounts(alias: str) -> set[tuple[int, datetime]]:
        return set(User.objects.using(alias).filter(policy.able_to("log_in")).values_list("pk", "date_joined"))

    return {pk for pk, _ in accounts(DEFAULT_DB_ALIAS) & accounts(LATER)}


def _mirror(model: type[Model], is_meant: Callable[[Any], bool], *, only_remove: bool = False) -> None:
    later = {row.pk: row for row in model._base_manager.using(LATER).all() if is_meant(row)}
    for row in model._base_manager.all():
        if row.pk not in later and is_meant(row):
            row.delete()
    for row in () if only_remove else later.values():
        # Skip a row that clashes: a deleted account that the backup brings back may hold the same address.
        with suppress(IntegrityError), transaction.atomic():
            row.save(using=DEFAULT_DB_ALIAS)


def _advance_sequences() -> None:
    """Advances the id sequences, so that a link mailed after the backup cannot come to mean another player."""
    with connections[LATER].cursor() as later, connection.cursor() as restored:
        for table, last in later.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
            restored.execute("UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = %s", [last, table])
