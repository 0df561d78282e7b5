"""A tournament, its entrants and its pairings. Standings are worked out from the pairings, and never stored.

A league is a tournament that does not end. It has seasons in place of rounds.
"""

from functools import cached_property

from django.conf import settings
from django.db import models
from django.db.models import Q, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from games.engine import SIZES, Rules
from games.models.clubs import LONGEST_TITLE, Club
from games.models.match import ID_LENGTH, Match, new_match_id
from games.models.terms import Clock, Terms


def league_path(club_id: str | None) -> str:
    return f"/clubs/{club_id}/league/" if club_id else "/league/"


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"

    class System(models.TextChoices):
        SWISS = "swiss"
        ROUND_ROBIN = "round_robin"
        LEAGUE = "league"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=LONGEST_TITLE)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    system = models.CharField(max_length=11, choices=System)
    # The site's own tournaments have no maker.
    maker = models.ForeignKey(User, models.PROTECT, null=True, related_name="made_tournaments")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments")
    is_hidden = models.BooleanField(default=False, help_text="Staff have closed it to all who are not in it.")

    size = models.CharField(max_length=8, choices=[(size, size) for size in SIZES])
    clock_seconds = models.PositiveIntegerField(null=True)
    increment_seconds = models.PositiveIntegerField(null=True)
    # Copied when it is made, so that every round has the same. A league has none, and follows today's classic.
    rules = models.JSONField(null=True)
    ruleset = models.JSONField(null=True)
    round_minutes = models.PositiveIntegerField(null=True)
    # Unless the maker has chosen it, it is set at the start from the number of entrants.
    rounds = models.PositiveIntegerField(null=True)
    waits_for_maker = models.BooleanField(default=False)
    all_at_once = models.BooleanField(default=False)
    takes_bots = models.BooleanField(default=False)
    repeats_every = models.DurationField(null=True)
    # A series keeps the time of day of `repeats_from` in `time_zone`. If that is empty, most players' zone is used.
    repeats_from = models.DateTimeField(null=True)
    time_zone = models.CharField(max_length=64, blank=True)
    # False for tournaments that began before tie-breaks counted unplayed rounds, so that their standings do not change.
    counts_unplayed_rounds = models.BooleanField(default=True)

    # The dice of every match follow from the seed. It is secret until the end.
    seed = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64)

    round = models.PositiveIntegerField(default=0, help_text="The last that has been paired, or a league's season.")
    round_is_running = models.BooleanField(default=False)
    # The [round, board, red entry, blue entry] of each pair whose match has yet to begin. A large round takes seconds.
    unstarted = models.JSONField(null=True, editable=False)
    round_ends_at = models.DateTimeField(null=True)
    next_round_at = models.DateTimeField(null=True)

    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "-created_at"], name="tournament_by_status")]
        constraints = [
            models.UniqueConstraint(Coalesce("club", Value("")), condition=Q(system="league"), name="one_league_a_club")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return league_path(self.club_id) if self.is_league else f"/tournaments/{self.id}/"

    @property
    def full_url(self) -> str:
        return f"{settings.BASE_URL}{self.get_absolute_url()}"

    @property
    def is_swiss(self) -> bool:
        return self.system == self.System.SWISS

    @property
    def is_league(self) -> bool:
        return self.system == self.System.LEAGUE

    @property
    def is_live(self) -> bool:
        """Whether entrants are expected to stay. No clock counts as live, since it is for a club in one room."""
        return not self.clock.is_slow

    @property
    def clock(self) -> Clock:
        return Clock(self.clock_seconds, self.increment_seconds)

    @property
    def terms(self) -> Terms:
        """The terms of each of its matches."""
        rules = Rules.from_json(self.rules) if self.rules else None
        return Terms(self.size, self.clock, self.is_league and not self.club_id, rules=rules, ruleset=self.ruleset)

    @property
    def revealed_seed(self) -> str | None:
        return self.seed if self.status == self.Status.FINISHED else None


IN_ROUNDS = (Tournament.System.SWISS, Tournament.System.ROUND_ROBIN)


class Season(models.Model):
    """Three months of a league. It has the dice of the matches that begin in it, and the results of those that end."""

    league = models.ForeignKey(Tournament, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    seed = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64)
    is_over = models.BooleanField(default=False)
    # Once it is over: the ids of the entries that were members at its end, and the [id, rank] of the first three.
    members = models.JSONField(default=list)
    podium = models.JSONField(default=list)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["league", "number"], name="one_season_a_number")]

    def __str__(self) -> str:
        return f"Season {self.number}"

    @cached_property
    def revealed_seed(self) -> str | None:
        running = Pairing.objects.filter(tournament=self.league_id, round=self.number, result="")
        return self.seed if self.is_over and not running.exists() else None


class Entry(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(User, models.PROTECT, related_name="entries")
    number = models.PositiveIntegerField()
    # Empty if the entrant's device sent none.
    nonce = models.CharField(max_length=64, blank=True)
    has_withdrawn = models.BooleanField(default=False)
    # In a league: how many matches he wants at a time, and whether he has run out of time and not come back yet.
    matches_wanted = models.PositiveSmallIntegerField(default=0)
    is_resting = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["tournament", "number"], name="one_entry_a_number"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"


class Pairing(models.Model):
    """A bye has no blue entrant and no match."""

    class Result(models.TextChoices):
        RED = "red"
        BLUE = "blue"
        DRAW = "draw"
        # Neither gets a point.
        VOID = "void"
        BYE = "bye"

    class Cause(models.TextChoices):
        """Why the result is not simply that of the play."""

        NO_SHOW = "no_show"
        WITHDRAWAL = "withdrawal"
        TIME_LIMIT = "time_limit"
        CORRECTED = "corrected"
        CALLED_OFF = "called_off"
        ANNULLED = "annulled"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveIntegerField()
    board = models.PositiveIntegerField()
    red = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    blue = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="pairing")
    result = models.CharField(max_length=4, blank=True, choices=Result)
    cause = models.CharField(max_length=10, blank=True, choices=Cause)
    decided_at = models.DateTimeField(null=True)
    # In a league: counts the matches that these two have begun in the season.
    meeting = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "board"], name="one_pairing_a_board")]
        indexes = [
            models.Index(fields=["tournament"], condition=Q(result=""), name="pairing_undecided"),
            models.Index(fields=["tournament", "decided_at"], name="pairing_decided"),
        ]

    def __str__(self) -> str:
        return f"Round {self.round}, board {self.board}"

    @cached_property
    def dice_source(self) -> Tournament | Season:
        return self.tournament.seasons.defer("members").get(number=self.round) if self.meeting else self.tournament

    @property
    def dice_label(self) -> str:
        """The text from which, with the seed of `dice_source`, the match's seed is derived."""
        label = f"{self.round}:{self.red.number}:{self.blue.number if self.blue else 0}"
        return f"{label}:{self.meeting}" if self.meeting else label

    def outcome_for(self, side: str) -> str:
        """The result from one side: `won` or `lost`, or otherwise the stored value."""
        if self.result in (self.Result.RED, self.Result.BLUE):
            return "won" if self.result == side else "lost"
        return self.result
