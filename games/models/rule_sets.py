"""The rule sets that the owner makes, and what the Balance page is drawn from."""

from dataclasses import replace
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.engine import SIZES, Rules
from games.engine.rule_sets import SHIPPED_SETS, shipped_set

CLASSIC = "classic"
LONGEST_SET_NAME = 30


class RuleSet(models.Model):
    """Edits go into its draft, and players get the edition that was published last.

    A shipped set needs no row, and follows the program until the owner publishes an edition of his own.
    """

    id = models.SlugField(primary_key=True, max_length=LONGEST_SET_NAME + 4)
    name = models.CharField(max_length=LONGEST_SET_NAME)
    is_offered = models.BooleanField(default=True)
    # Each is a `Rules` as JSON. The draft is null if nothing has been changed since the last edition.
    draft = models.JSONField(null=True)
    editions = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def shipped(cls, set_id: str) -> "RuleSet":
        return cls(pk=set_id, name=set_id.title())

    @classmethod
    def find(cls, set_id: str) -> "RuleSet | None":
        stored = cls.objects.filter(pk=set_id).first() if set_id.isascii() and set_id.isprintable() else None
        return stored or (cls.shipped(set_id) if set_id in SHIPPED_SETS else None)

    @classmethod
    def classic_rules(cls, size: str) -> Rules:
        """With the prices that new matches get."""
        return (cls.find(CLASSIC) or cls.shipped(CLASSIC)).rules(size)

    @classmethod
    def every_one(cls) -> list["RuleSet"]:
        """The shipped ones first."""
        stored = {one.pk: one for one in cls.objects.order_by("created_at")}
        return list(({set_id: cls.shipped(set_id) for set_id in SHIPPED_SETS} | stored).values())

    @property
    def is_shipped(self) -> bool:
        return self.pk in SHIPPED_SETS

    @property
    def history(self) -> list[dict[str, Any] | None]:
        """Every edition, the oldest first. None stands for the one that the program ships."""
        return [*[None] * self.is_shipped, *self.editions]

    def rules(self, size: str = "standard") -> Rules:
        return self.rules_of(self.history[-1], size)

    def drafted_rules(self, size: str = "standard") -> Rules:
        return self.rules_of(self.draft, size) if self.draft else self.rules(size)

    def rules_of(self, edition: dict[str, Any] | None, size: str) -> Rules:
        if edition is None:
            return shipped_set(self.pk, size)
        rules = Rules.from_json(edition)
        # Only classic's prices can be changed, and its head start depends on the size.
        return replace(shipped_set(CLASSIC, size), costs=rules.costs) if self.pk == CLASSIC else rules


class Trial(models.Model):
    """The latest simulated matches of a set. It has a due time until all are played."""

    ruleset = models.OneToOneField(RuleSet, models.CASCADE, related_name="trial")
    rules = models.JSONField()
    size = models.CharField(max_length=8, choices=[(size, size) for size in SIZES])
    wanted = models.PositiveIntegerField()
    sums = models.JSONField(default=dict)
    due_at = models.DateTimeField(null=True)
    lease = models.UUIDField(null=True, editable=False)
    failures = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="trial_due")]

    def __str__(self) -> str:
        return f"Trial {self.pk}"

    @property
    def played(self) -> int:
        return int(self.sums.get("matches", 0))


class BalanceSums(models.Model):
    """The sums of all finished matches that had exactly the same rules. They name no match and no player."""

    digest = models.CharField(max_length=32)
    size = models.CharField(max_length=8)
    with_the_computer = models.BooleanField()
    sums = models.JSONField(default=dict)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["digest", "size", "with_the_computer"], name="one_row_of_sums")]

    def __str__(self) -> str:
        return f"Sums {self.pk}"


class Week(models.Model):
    """How much was played from a Monday on, in UTC."""

    monday = models.DateField(primary_key=True)
    matches = models.PositiveIntegerField()
    players = models.PositiveIntegerField()
    counted_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Week of {self.monday}"
