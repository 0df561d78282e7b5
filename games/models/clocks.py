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
