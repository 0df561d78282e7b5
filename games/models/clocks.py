from django.db import models
from django.db.models import Q

from accounts.models import User


class Vacation(models.Model):
    player = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    started_at = models.DateTimeField()
    # While it is active, the moment at which the player's allowance runs out.
    ends_at = models.DateTimeField()
    active = models.BooleanField(default=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player"], condition=Q(active=True), name="one_vacation_at_once")
        ]
        indexes = [models.Index(fields=["ends_at"], condition=Q(active=True), name="vacation_end")]

    def __str__(self) -> str:
        return f"Vacation of {self.player} from {self.started_at:%Y-%m-%d}"


class Pulse(models.Model):
    """One row: when a web process and a worker were last alive. A gap in it is an outage."""

    web_at = models.DateTimeField()
    worker_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Up until {min(self.web_at, self.worker_at)}"


class Presence(models.Model):
    """When a player whose time may soon run out was last heard from. No other player is shown it."""

    # The key has no constraint, so that a write never waits for the player's lock. The worker deletes old rows.
    player = models.OneToOneField(User, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")
    heard_at = models.DateTimeField()
    has_left = models.BooleanField(default=False, help_text="His last page has closed since.")
    # A keyed digest of the network from which his socket came. It is empty if he has had no socket.
    network = models.CharField(max_length=16, blank=True)
    # While he is cut off with others, the moment up to which his clocks have been given the time.
    spared_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Player {self.player_id}, heard at {self.heard_at}"


class Online(models.Model):
    """Until when a player counts as looking at a page of the site. Only those whom he has played are shown it."""

    # The key has no constraint, so that a write never waits for the player's lock. The worker deletes old rows.
    player = models.OneToOneField(User, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")
    until = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Player {self.player_id}, online until {self.until}"
