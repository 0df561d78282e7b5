"""What a mail and a delivery have in common, so that staff and monitoring can treat them alike."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

# What the other end has not taken: still being retried, or given up.
FAILING = Q(status__in=("queued", "failed"), attempts__gt=0)


class Queued(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        SENT = "sent"
        DROPPED = "dropped"
        FAILED = "failed"

    status = models.CharField(max_length=7, choices=Status, default=Status.QUEUED)
    turn = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    # Set while it is queued.
    due_at = models.DateTimeField(null=True)
    attempts = models.PositiveIntegerField("failed attempts", default=0)
    note = models.CharField(max_length=300, blank=True, help_text="The last error, or why it was dropped.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True
