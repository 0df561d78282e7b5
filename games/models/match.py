import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, cast

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop, pgettext

from accounts.models import A_GUEST, User, default_team
from games.bots.levels import LADDER
from games.engine import SIDES, SIZES, Dice, Field, Rules, Side, State, other
from games.errors import Malformed
from games.models.orders import Orders
from games.models.results import ALL_REASONS, Result
from games.models.terms import AGAINST_THE_COMPUTER, CLOCKS, DAY, Clock, MatchKind, Origin, Terms

ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 20
SIDE_CHOICES = [(side, side) for side in SIDES]
COMPUTER_NAMES = {key: level.seat_name for key, level in LADDER.items()}
COMPUTER_LEVELS = tuple(COMPUTER_NAMES)
BALANCE_IS_BEHIND = Q(status="finished", in_balance=None) | Q(annulled=True, in_balance=True)


def new_match_id() -> str:
    """100 random bits: an invitation link is the id."""
    return "".join(secrets.choice(ID_LETTERS) for _ in range(ID_LENGTH))


class Match(models.Model):
    """A challenge, a match in progress or a finished one. It always has two seats."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    origin = models.CharField(max_length=10, choices=Origin)
    tournament = models.ForeignKey("Tournament", models.SET_NULL, null=True, related_name="matches")
    listed = models.BooleanField("in the lobby", default=False)
    # The seconds of the other slow clocks on which the maker of a challenge in the lobby would play.
    other_clocks = models.JSONField(null=True)

    # Read these as `terms`.
    kind = models.CharField(max_length=10, choices=MatchKind, default=MatchKind.PEOPLE)
    size = models.CharField(max_length=8, choices=[(size, size) for size in SIZES])
    rated = models.BooleanField(default=False)
    aids = models.BooleanField("fog aids", default=True)
    clock_seconds = models.PositiveIntegerField("time a turn", null=True, choices=CLOCKS)
    increment_seconds = models.PositiveIntegerField(null=True)
    rules = models.JSONField()
    ruleset = models.JSONField(null=True)

    field = models.JSONField()
    # The throws that a practice match took over from another.
    inherited_throws = models.JSONField(null=True)
    # The seconds in each side's bank when the running turn began.
    banks = models.JSONField(null=True)
    commitment = models.CharField(max_length=64)

    # Secret while the match is live. Even the counts and the time tell how often a side has acted.
    seed = models.CharField(max_length=64, editable=False)
    state = models.JSONField(null=True, editable=False)
    red_version = models.PositiveIntegerField(default=0)
    blue_version = models.PositiveIntegerField(default=0)
    action_count = models.PositiveIntegerField(default=0)
    acted_at = models.DateTimeField(null=True, help_text="When the side to move last acted in this turn.")

    turn = models.PositiveIntegerField(default=0)
    to_move = models.CharField(max_length=4, blank=True, choices=SIDE_CHOICES)
    turn_started_at = models.DateTimeField(null=True)
    # The end of the turn's time. Without a clock, or before the start, it is when the match counts as abandoned.
    deadline = models.DateTimeField(null=True)
    # Holds the turn's time, in place of the deadline, while the side to move is on vacation.
    frozen_time = models.DurationField(null=True)
    computer_due = models.DateTimeField(null=True)
    # Set while the orders of the side to move have yet to be played. It is as secret as they are.
    orders_due = models.DateTimeField(null=True)
    # With no clock: the last turn in which the players were warned that the match will be called off.
    warned_in_turn = models.PositiveIntegerField(default=0)

    draw_offer = models.CharField(max_length=4, blank=True, choices=SIDE_CHOICES)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch_of")
    # Counts the changes that raise nobody's version: chat, draw offers, the clock and the rematch.
    details_version = models.PositiveIntegerField(default=0)
    # The latest of those changes that both players should be told of.
    remarks = models.JSONField(default=list)

    # Read these three as `result`.
    winner = models.CharField(max_length=4, blank=True, choices=SIDE_CHOICES)
    reason = models.CharField(max_length=10, blank=True, choices=[(reason, reason) for reason in ALL_REASONS])
    annulled = models.BooleanField(default=False)

    # Whether the Balance page's sums hold it. It is null until a worker has looked at the finished match.
    in_balance = models.BooleanField(null=True, editable=False)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    # The values that `matches.sql` last read or wrote, so that it writes only those that have been replaced since.
    as_stored: Mapping[str, object] = {}
    _position: tuple[object, State] | None = None

    class Meta:
        verbose_name_plural = "matches"
        permissions = [
            ("see_through_fog", "Can see through the fog of a live match"),
            ("extend_deadline", "Can extend a deadline"),
            ("call_off_match", "Can call off a match"),
            ("annul_match", "Can annul a match"),
            ("verify_match", "Can re-verify a match"),
        ]
        indexes = [
            models.Index(fields=["-created_at", "-id"], name="match_newest"),
            models.Index(fields=["status", "-created_at", "-id"], name="match_by_status"),
            models.Index(fields=["-created_at", "-id"], condition=Q(annulled=True), name="match_annulled"),
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="match_deadline"),
            models.Index(fields=["computer_due"], condition=Q(computer_due__isnull=False), name="match_computer_due"),
            models.Index(fields=["orders_due"], condition=Q(orders_due__isnull=False), name="match_orders_due"),
            models.Index(fields=["-created_at"], condition=Q(listed=True), name="match_lobby"),
            models.Index(fields=["id"], condition=Q(status="playing", clock_seconds__lt=DAY), name="match_live"),
            models.Index(fields=["id"], condition=BALANCE_IS_BEHIND, name="match_for_balance"),
        ]

    def __str__(self) -> str:
        return f"Match {self.id}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.as_stored = {}
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return f"/matches/{self.id}/"

    @property
    def full_url(self) -> str:
        return f"{settings.BASE_URL}{self.get_absolute_url()}"

    @cached_property
    def sides(self) -> dict[Side, "Seat"]:
        """One query, or none after `prefetch_related("seats")`."""
        return {seat.colour: seat for seat in self.seats.all()}

    @property
    def maker(self) -> "Seat":
        return next(seat for seat in self.sides.values() if seat.is_maker)

    @property
    def invitee(self) -> "Seat":
        return self.sides[other(self.maker.colour)]

    @property
    def terms(self) -> Terms:
        return Terms(self.size, self.clock, self.rated, self.aids, self.kind, Rules.from_json(self.rules), self.ruleset)

    @property
    def clock(self) -> Clock:
        return Clock(self.clock_seconds, self.increment_seconds)

    @property
    def same_device(self) -> bool:
        return self.kind == MatchKind.ONE_DEVICE

    @property
    def practice(self) -> bool:
        return self.kind == MatchKind.PRACTICE

    @property
    def is_against_computer(self) -> bool:
        return self.kind in AGAINST_THE_COMPUTER

    @property
    def is_by_correspondence(self) -> bool:
        """Whether two players take their turns whenever they like: on a slow clock, or with none."""
        return self.kind == MatchKind.PEOPLE and not self.clock.is_live

    @property
    def is_open_ended(self) -> bool:
        """Whether two players have no clock between them."""
        return self.kind == MatchKind.PEOPLE and not self.clock

    @property
    def is_in_a_round(self) -> bool:
        """Whether a tournament's other entrants wait for it. In a league, nobody does."""
        return self.tournament_id is not None and not self.is_in_a_league

    @property
    def is_in_a_league(self) -> bool:
        return self.origin == Origin.LEAGUE

    @property
    def takes_orders(self) -> bool:
        return self.is_by_correspondence or self.kind == MatchKind.COMPUTER

    @property
    def acceptor(self) -> "Seat | None":
        """Whoever sent a nonce after seeing the commitment. None if a leader or a tournament paired the match."""
        if not any(seat.is_maker for seat in self.sides.values()):
            return None
        return self.maker if self.is_against_computer else self.invitee

    @property
    def mover(self) -> "Seat":
        return self.sides[cast(Side, self.to_move)]

    @property
    def result(self) -> Result | None:
        return Result(cast(Side, self.winner) or None, self.reason, self.annulled) if self.reason else None

    def is_played_by(self, player: User) -> bool:
        return any(seat.player_id == player.pk for seat in self.sides.values())

    def seat_of(self, player: User, side: Side | None = None) -> "Seat | None":
        """The seat on that side, if it is the player's. With no side given, his only seat."""
        his = [seat for seat in self.sides.values() if seat.player_id == player.pk and side in (None, seat.side)]
        if len(his) > 1:
            raise Malformed("You hold both sides of this match, so you must name one: add ?side=red or ?side=blue.")
        return his[0] if his else None

    def version_of(self, side: Side) -> int:
        return self.red_version if side == "red" else self.blue_version

    def load_state(self) -> State:
        assert self.state is not None, "The match has not started."
        return State.from_json(self.state, *self.field_and_rules)

    @property
    def position(self) -> State:
        """`state` as the engine's object. It is read once and shared, so use `load_state` for a copy to change."""
        if self._position is None or self._position[0] is not self.state:
            self._position = self.state, self.load_state()
        return self._position[1]

    @position.setter
    def position(self, state: State) -> None:
        self.state = state.to_json()
        self._position = self.state, state

    @cached_property
    def field_and_rules(self) -> tuple[Field, Rules]:
        return Field.from_json(self.field), Rules.from_json(self.rules)

    def load_dice(self) -> Dice:
        inherited = tuple((first, second) for first, second in self.inherited_throws or ()) if self.practice else None
        return Dice(bytes.fromhex(self.seed), self.sides["red"].nonce, self.sides["blue"].nonce, inherited)


class FormerAddress(models.Model):
    """The id of a practice match that was given up by taking back, and the newest match that has come of it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH)
    match = models.ForeignKey(Match, models.CASCADE, related_name="former_addresses")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Former match {self.id}"


def computer_as_shown(level: str) -> str:
    """A player may be called Fox, but no player's name has a space."""
    return gettext("%(animal)s (computer)") % {"animal": pgettext(*LADDER[level].name)}


class SeatManager(models.Manager["Seat"]):
    def get_queryset(self) -> models.QuerySet["Seat"]:
        return super().get_queryset().select_related("player")


class Seat(models.Model):
    """One side of a match. It has no player if the computer has it, or while an invitation is open."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    # Drawn when the challenge is made, and shown from the start of play.
    side = models.CharField(max_length=4, choices=SIDE_CHOICES)
    player = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats", db_index=False)
    computer = models.CharField(max_length=8, blank=True, choices=[(level, level) for level in COMPUTER_LEVELS])
    is_maker = models.BooleanField(default=False)
    team = models.JSONField(default=default_team)
    nonce = models.CharField(max_length=64, blank=True)
    nonce_by_server = models.BooleanField(default=False)
    notes = models.TextField(blank=True)
    notes_version = models.PositiveIntegerField(default=0)
    # The hexes that the player has pinned, and the goal that the board offers him to walk towards.
    pins = models.JSONField(default=list)
    plan = models.JSONField(null=True)
    # Read this as `standing_orders`.
    orders = models.JSONField(null=True)
    nudged_at = models.DateTimeField(null=True, help_text="When he last nudged his opponent.")
    # How far the player has got, on any device: the numbers of the last event and of the last chat line.
    watched = models.PositiveIntegerField(default=0)
    chat_read = models.PositiveIntegerField(default=0)
    # When a board last said that he is looking at it.
    present_at = models.DateTimeField(null=True)
    # The seconds that his clock has been given in this match for lost connections.
    seconds_spared = models.FloatField(default=0)
    draw_offered_in_turn = models.PositiveIntegerField(default=0)
    # The match's own, so that an index can part a player's few running matches from his thousands of old ones.
    finished_at = models.DateTimeField(null=True)
    # What the match did to the player's rating; null if nothing.
    mu_change = models.FloatField(null=True)
    sigma_change = models.FloatField(null=True)
    score_change = models.IntegerField(null=True)
    # The hats that this match was the first to earn him.
    earned = models.JSONField(null=True)

    objects: ClassVar[SeatManager] = SeatManager()
    # An invitation's page sets this, since its reader has no seat yet.
    reader: User | None = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "side"], name="one_seat_a_side")]
        indexes = [models.Index(fields=["player", "-finished_at", "-id"], name="seat_history")]

    def __str__(self) -> str:
        return f"{self.name} ({self.side})"

    @property
    def colour(self) -> Side:
        """`side`, typed for the engine."""
        return cast(Side, self.side)

    @property
    def opponent(self) -> "Seat":
        return self.match.sides[other(self.colour)]

    @property
    def standing_orders(self) -> Orders:
        return Orders.from_stored(self.orders) if self.orders else Orders()

    @cached_property
    def is_on_vacation(self) -> bool:
        return self.player is not None and self.player.vacations.filter(active=True).exists()

    @property
    def is_open(self) -> bool:
        return self.player_id is None and not self.computer

    @property
    def name(self) -> str:
        """Always in English, for the API and for records."""
        return self._role or (self.player.display_name if self.player else "")

    @property
    def shown_name(self) -> str:
        """`name` in the reader's language."""
        if self.computer:
            return computer_as_shown(self.computer)
        return gettext(self._role) if self._role or not self.player else self.player.shown_name

    @property
    def _role(self) -> str:
        """What the seat is called, where that is not its player's name."""
        if self.player is None:
            return COMPUTER_NAMES[self.computer] if self.computer else gettext_noop("Anyone")
        if self.match.same_device:
            return gettext_noop("Red") if self.side == "red" else gettext_noop("Blue")
        return A_GUEST if self.player.is_guest and self._hides_nickname(self.player) else ""

    def _hides_nickname(self, guest: User) -> bool:
        """Anyone may read the lobby. Otherwise the name is for the opponent, or for whoever is offered his seat."""
        if self.match.listed or not guest.nickname:
            return self.match.listed
        return any(reader and guest.hides_nickname_from(reader) for reader in (self.reader, self.opponent.player))
