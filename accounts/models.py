from collections.abc import Callable
from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.lookalikes import lookalike_key
from accounts.names import LONGEST_NAME, isolated, name_key

LOOKS = ("boy", "girl")
A_GUEST = gettext_noop("A guest")


def default_team() -> list[str]:
    return ["girl", "boy", "girl"]


class NameKeyField(models.CharField[str, str]):
    """Derived from the username on every save, so that the database itself refuses a second spelling of a name."""

    derive = staticmethod(name_key)

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = self.derive(model_instance.username)[: self.max_length]
        setattr(model_instance, self.attname, key)
        return key


class LookalikeKeyField(NameKeyField):
    """It is not unique, because names that looked alike before they were compared stay."""

    derive = staticmethod(lookalike_key)


class Audience(models.TextChoices):
    """Who may challenge a player, or write to him. `games.policy.meeting` says who his people are."""

    ANYONE = "anyone"
    HIS_PEOPLE = "people"
    NOBODY = "nobody"


class PlayerManager(UserManager["User"]):
    def named(self, name: str, *, or_guest: bool = False) -> "User | None":
        """Finds an active player. `or_guest` also finds a guest by his internal username, for reports and blocks."""
        key = name_key(name)
        players = self.filter(is_active=True) if or_guest else self.filter(is_active=True, is_guest=False)
        return players.filter(name_key=key).first() if key.isprintable() else None

    def logging_in_as(self, name: str) -> "User | None":
        """As `named`, and also by a name that is kept only for logging in."""
        key = name_key(name)
        players = self.filter(Q(name_key=key) | Q(login_name=key), is_active=True, is_guest=False)
        return players.order_by("pk").first() if key.isprintable() else None

    def lock(self, *ids: int | None) -> None:
        """Locks these users until the transaction ends, in a fixed order so that two callers cannot deadlock."""
        list(self.filter(pk__in=ids).order_by("pk").select_for_update(no_key=True))


class User(AbstractUser):
    name_key = NameKeyField(max_length=300, unique=True, editable=False)
    lookalike_key = LookalikeKeyField(max_length=300, db_index=True, editable=False, default="")
    # The key of the name that a child or a renamed player signed up with. No other player is shown it.
    login_name = models.CharField(max_length=300, unique=True, null=True, editable=False)  # noqa: DJ001
    # Empty until the browser has told us, and then an IANA name.
    time_zone = models.CharField(max_length=64, blank=True)
    # Empty until the player chooses. Until then pages follow the browser, and mail follows `browser_language`.
    language = models.CharField(max_length=12, blank=True)
    browser_language = models.CharField(max_length=12, blank=True)
    team = models.JSONField(default=default_team)
    # The name, hair, skin and hat of each of the three. It is empty until he has chosen.
    outfits = models.JSONField(default=list, blank=True)
    suspended_at = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True, help_text="Empty if it has no end.")
    suspended_because = models.CharField(max_length=500, blank=True, help_text="Shown to the player.")
    muted_until = models.DateTimeField(null=True, blank=True)
    # A deleted account keeps its row, emptied, so that opponents' matches stay whole.
    deleted_at = models.DateTimeField(null=True, blank=True)
    # A guest has no password or address, only one browser's login or one token. `last_login` is his last visit.
    is_guest = models.BooleanField(default=False)
    # A club account has a login card and a nickname, and is known only inside its club.
    made_by_club = models.BooleanField(default=False)
    nickname = models.CharField(max_length=LONGEST_NAME, blank=True)
    # Its leader has offered it to the child, who can make it a child's account of his own.
    may_be_kept = models.BooleanField(default=False)
    # A child's username is made up by the site. The parent's PIN is hashed as a password is.
    is_child = models.BooleanField(default=False)
    parent_pin = models.CharField(max_length=128, blank=True, editable=False)
    challenged_by = models.CharField(max_length=6, choices=Audience, default=Audience.ANYONE)
    written_to_by = models.CharField(max_length=6, choices=Audience, default=Audience.ANYONE)
    # A bot's owner makes its tokens. A bot that the host made with `createplayer` may have no owner.
    is_bot = models.BooleanField(default=False)
    owner = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="bots")
    online_until = models.DateTimeField(null=True, blank=True, help_text="Kept for bots only.")
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    hides_address_banner = models.BooleanField(default=False)
    hides_presence = models.BooleanField(default=False, help_text="Opponents are not shown that he is online.")

    objects: ClassVar[PlayerManager] = PlayerManager()

    class Meta:
        verbose_name, verbose_name_plural = "user", "users"
        indexes = [
            models.Index(fields=["last_login"], condition=Q(is_guest=True, is_active=True), name="guest_last_visit"),
            models.Index(fields=["online_until"], condition=Q(is_bot=True), name="bot_online"),
            models.Index(fields=["suspended_until"], condition=Q(suspended_until__isnull=False), name="suspension_end"),
        ]

    def answers_for(self, account: "User") -> bool:
        """Whether the account is this user's own, or one of this user's bots."""
        return self.pk in (account.pk, account.owner_id)

    def with_his_bots(self) -> "models.QuerySet[User]":
        return User.objects.filter(Q(pk=self.pk) | Q(owner=self))

    @property
    def is_online(self) -> bool:
        return self.online_until is not None and self.online_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def display_name(self) -> str:
        """Always in English, for the API and for records."""
        return self._name(str)

    @property
    def shown_name(self) -> str:
        """`display_name` in the reader's language, ready to stand in one of its sentences."""
        return self._name(gettext, isolated)

    def hides_nickname_from(self, reader: "User | None") -> bool:
        """Nobody has checked a guest's nickname, so no child reads it. No reader means that it could be anyone."""
        return self.is_guest and bool(self.nickname) and (reader is None or reader.is_child)

    def display_name_to(self, reader: "User | None") -> str:
        return A_GUEST if self.hides_nickname_from(reader) else self.display_name

    def shown_name_to(self, reader: "User | None") -> str:
        return gettext(A_GUEST) if self.hides_nickname_from(reader) else self.shown_name

    def _name(self, translate: Callable[[str], str], quote: Callable[[str], str] = str) -> str:
        if self.is_guest:
            # No username has a space, so neither form of a guest's name can pass for a player's.
            name = gettext_noop("%(nickname)s (guest)") if self.nickname else gettext_noop("Guest %(number)s")
            return translate(name) % {"nickname": quote(self.nickname), "number": 1000 + self.pk % 9000}
        if self.deleted_at:
            return translate(gettext_noop("Deleted player"))
        return quote(self.nickname if self.made_by_club else self.username)


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    label = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="blocked_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"


class AllowedFriend(models.Model):
    """Someone whom a parent has allowed to see a child's profile and matches, and to challenge the child."""

    child = models.ForeignKey(User, models.CASCADE, related_name="allowed_friends", db_index=False)
    friend = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["child", "friend"], name="one_allowance_a_friend")]

    def __str__(self) -> str:
        return f"Allowed friend {self.pk}"
