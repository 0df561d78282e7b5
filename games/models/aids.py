from django.db import models

from games.models.match import Seat


class Checkpoint(models.Model):
    """What a side could tell of its enemies at the end of a turn. Any row can be worked out again from the events."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="checkpoints", db_index=False)
    turn = models.PositiveIntegerField()
    # The numbers of the action that ended the turn, and of the side's event for it.
    action = models.PositiveIntegerField()
    event = models.PositiveIntegerField()
    tracker = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "turn"], name="one_checkpoint_a_turn")]

    def __str__(self) -> str:
        return f"Checkpoint of turn {self.turn}"
