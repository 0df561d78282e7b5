"""A group with a leader, who can make accounts for it."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.models import User
from accounts.names import LONGEST_NAME
from games.models.match import ID_LENGTH, new_match_id

LONGEST_TITLE = 60


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=LONGEST_TITLE)
    # He answers for the club. Only he appoints co-leaders, hands the club over and deletes it.
    leader = models.ForeignKey(User, models.PROTECT, related_name="led_clubs")
    # Whoever has this key may join, so only the leader is shown it.
    link_key = models.CharField(max_length=ID_LENGTH, default=new_match_id, unique=True, editable=False)
    is_hidden = models.BooleanField(default=False, help_text="Staff have turned off its link, so nobody can join.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.id}/"

    @property
    def link(self) -> str:
        return f"{settings.BASE_URL}/clubs/join/{self.link_key}/"


class Membership(models.Model):
    """A player's place in a club. The leader has one too, and an account that a club made has only that club's."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_co_leader = models.BooleanField(default=False)
    # The nickname that this club had given to a child who has since kept his account.
    known_as = models.CharField(max_length=LONGEST_NAME, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return f"Membership {self.pk}"


class Card(models.Model):
    """The only key to an account that a club made. It has a short code to type, and a long one in its QR code."""

    player = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="card")
    short_digest = models.CharField(max_length=64, unique=True, editable=False)
    long_digest = models.CharField(max_length=64, unique=True, editable=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Card {self.pk}"
