"""What happened in a match. Rows are added, and never changed."""

from django.db import models
from django.utils import timezone

from games.engine.bonuses import THROW_FLAGS
from games.models.match import SIDE_CHOICES, Match


class Turn(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    side = models.CharField(max_length=4, choices=SIDE_CHOICES)
    started_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_turn_a_number")]

    def __str__(self) -> str:
        return f"Turn {self.number}"


class DiceRoll(models.Model):
    """The dice log: one throw a turn."""

    turn = models.OneToOneField(Turn, models.CASCADE, related_name="roll")
    first = models.PositiveSmallIntegerField()
    second = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()
    lucky_luke = models.BooleanField(default=False)
    rapid_runner = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"

    @property
    def flags(self) -> dict[str, bool]:
        return {flag: getattr(self, flag) for flag in THROW_FLAGS}

    @property
    def has_no_ones(self) -> bool:
        return self.lucky_luke


class Action(models.Model):
    """An accepted action, with what each side perceived of it. Number 0 is the start, and is in no record."""

    class Actor(models.TextChoices):
        PLAYER = "player"
        COMPUTER = "computer"
        # The player's orders. His opponent must never learn that.
        ORDERS = "orders"
        # The turn's time ran out.
        CLOCK = "clock"
        # It starts a match, passes a turn in which nothing can be done, and calls a match off for staff.
        SERVER = "server"

    match = models.ForeignKey(Match, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    side = models.CharField(max_length=4, blank=True, choices=SIDE_CHOICES)
    data = models.JSONField()
    actor = models.CharField(max_length=8, choices=Actor, default=Actor.PLAYER)
    created_at = models.DateTimeField(default=timezone.now)
    red_events = models.JSONField(default=list)
    blue_events = models.JSONField(default=list)
    # The number of that side's last event here; null if it perceived nothing.
    red_version = models.PositiveIntegerField(null=True)
    blue_version = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_action_a_number")]

    def __str__(self) -> str:
        return f"Action {self.number}"
