"""What players have and what passes between them, apart from the play itself."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.clubs import LONGEST_TITLE
from games.models.match import SIDE_CHOICES, Match

FIRST_SCORE = 1500


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat", db_index=False)
    number = models.PositiveIntegerField()
    side = models.CharField(max_length=4, choices=SIDE_CHOICES)
    text = models.TextField()
    is_phrase = models.BooleanField(default=False, help_text="One of the set phrases, stored in English.")
    key = models.CharField(max_length=64, blank=True, help_text="Chosen by the sender, so that a retry adds no line.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_line_a_number")]

    def __str__(self) -> str:
        return f"Line {self.number}"


def shown_rating(player: User) -> int | None:
    """None until a rated match has counted. Having a row is not enough: it stays when its only match is annulled."""
    return player.rating.score if hasattr(player, "rating") and player.rating.matches else None


class Rating(models.Model):
    """A player's skill, in openskill's terms. `score` is the number that people see."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    score = models.IntegerField(db_index=True)
    matches = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.player}: {self.score}"


class Follow(models.Model):
    """Keeps a player on the follower's page of people. Nobody else is shown it."""

    follower = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["follower", "followed"], name="one_follow_a_pair")]

    def __str__(self) -> str:
        return f"Follow {self.pk}"


class SolvedPuzzle(models.Model):
    player = models.ForeignKey(User, models.CASCADE, related_name="solved_puzzles", db_index=False)
    number = models.PositiveIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="one_tick_a_puzzle")]

    def __str__(self) -> str:
        return f"Puzzle {self.number}"


class StoredTally(models.Model):
    """The sums of a player's matches that ended up to `until`. They can always be made again."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    until = models.DateTimeField(null=True)
    data = models.JSONField(default=dict)
    # Changes whenever the sums are thrown away, so that a count which began before that is not stored.
    edition = models.UUIDField(default=uuid4)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Tally of player {self.pk}"


class Report(models.Model):
    reporter = models.ForeignKey(User, models.PROTECT, related_name="reports_made")
    reported = models.ForeignKey(User, models.PROTECT, related_name="reports_received")
    match = models.ForeignKey(Match, models.PROTECT, null=True, blank=True, related_name="reports")
    # A report of a tournament or a club is about whoever runs it. `title` is its name as the reporter saw it.
    tournament = models.ForeignKey("Tournament", models.SET_NULL, null=True, blank=True, related_name="reports")
    club = models.ForeignKey("Club", models.SET_NULL, null=True, blank=True, related_name="reports")
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        permissions = [("suspend_player", "Can suspend and reinstate a player")]

    def __str__(self) -> str:
        return f"Report {self.pk}"
