from typing import Any, ClassVar

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.names import name_key

LOOKS = ("boy", "girl")


def default_team() -> list[str]:
    return ["girl", "boy", "girl"]


class NameKeyField(models.CharField[str, str]):
    """Is set from the name on every write, so that the database itself refuses a second spelling of a name."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = name_key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class PlayerManager(UserManager["User"]):
    def named(self, name: str) -> "User | None":
        key = name_key(name)
        return self.filter(name_key=key, is_active=True).first() if key.isprintable() else None


class User(AbstractUser):
    name_key = NameKeyField(max_length=300, unique=True, editable=False)
    # Empty until the browser has told us, and then an IANA name.
    time_zone = models.CharField(max_length=64, blank=True)
    team = models.JSONField(default=default_team)
    suspended_at = models.DateTimeField(null=True, blank=True)
    # A deleted account keeps its row, emptied, so that opponents' matches stay whole.
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    @property
    def display_name(self) -> str:
        """Always in English, for the API and for records."""
        return gettext_noop("Deleted player") if self.deleted_at else self.username

    @property
    def shown_name(self) -> str:
        """`display_name` in the reader's language."""
        return gettext(self.display_name) if self.deleted_at else self.username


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
