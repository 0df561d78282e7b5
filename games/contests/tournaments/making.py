"""Making a tournament."""

import secrets
from dataclasses import asdict, dataclass, fields
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import limits, policy
from games.engine import commitment_of
from games.engine.dice import SEED_BYTES
from games.engine.shapes import as_choice
from games.errors import Malformed, Refusal
from games.matches.starting import other_rules
from games.matches.typed_text import checked_title
from games.models import Club, RuleSet, Tournament
from games.models.rule_sets import CLASSIC
from games.models.terms import DEFAULT_CLOCK, Terms
from games.models.tournaments import IN_ROUNDS
from games.wording import gettext_noop

MOST_ROUNDS = 20
ROUND_MINUTES = range(5, 181)
MOST_UNFINISHED = 20
# How far ahead a start may be set, and how long a tournament that nobody starts stays open.
LONGEST_WAIT = timedelta(days=90)


@dataclass(frozen=True)
class Plan:
    """What the maker chooses, under the names of the tournament's columns."""

    name: str
    system: str
    size: str = "standard"
    clock_seconds: int | None = DEFAULT_CLOCK
    increment_seconds: int | None = None
    rounds: int | None = None
    round_minutes: int | None = None
    waits_for_maker: bool = False
    all_at_once: bool = False
    takes_bots: bool = False
    next_round_at: datetime | None = None
    repeats_every: timedelta | None = None
    repeats_from: datetime | None = None
    time_zone: str = ""
    # The id of a rule set.
    ruleset: str = CLASSIC

    @classmethod
    def of(cls, tournament: Tournament) -> "Plan":
        """If its rule set is no longer on offer, the plan is for classic."""
        chosen = {one.name: getattr(tournament, one.name) for one in fields(cls)}
        ruleset = RuleSet.find(tournament.ruleset["id"]) if tournament.ruleset else None
        chosen["ruleset"] = ruleset.pk if ruleset and ruleset.is_offered else CLASSIC
        return cls(**chosen)


@transaction.atomic
def create(*, maker: User, plan: Plan, club: Club | None = None) -> Tournament:
    """The caller has made sure that the maker leads the club."""
    policy.require(maker, "organise")
    limits.spend("new tournaments", maker.pk)
    User.objects.lock(maker.pk)
    if maker.made_tournaments.exclude(status=Tournament.Status.FINISHED).count() >= MOST_UNFINISHED:
        message = gettext_noop("You can run %(most)s tournaments at a time. End one first.", most=MOST_UNFINISHED)
        raise Refusal("not_possible", message)
    return save_new(plan, maker=maker, club=club)


def save_new(plan: Plan, *, maker: User | None = None, club: Club | None = None) -> Tournament:
    seed = secrets.token_bytes(SEED_BYTES)
    columns = other_rules.apply(Terms(plan.size), plan.ruleset).columns()
    chosen = asdict(plan) | {name: columns[name] for name in ("rules", "ruleset")}
    tournament = Tournament(**chosen, maker=maker, club=club, seed=seed.hex(), commitment=commitment_of(seed))
    tournament.name = checked_title(plan.name)
    if not tournament.is_swiss:
        tournament.rounds = None
    _check(tournament)
    tournament.save(force_insert=True)
    return tournament


def _check(new: Tournament) -> None:
    as_choice(new.system, "system", [system.value for system in IN_ROUNDS])
    if not new.terms.clock and new.club is None:
        raise Malformed(gettext_noop("Only a club’s tournament can be played with no clock."))
    if new.rounds is not None and not 1 <= new.rounds <= MOST_ROUNDS:
        raise Malformed(gettext_noop("The number of rounds must be from 1 to %(most)s.", most=MOST_ROUNDS))
    if new.round_minutes is not None and (new.round_minutes not in ROUND_MINUTES or not new.is_live):
        span = {"least": ROUND_MINUTES[0], "most": ROUND_MINUTES[-1]}
        raise Malformed(gettext_noop("Only a live round can have a time limit, of %(least)s to %(most)s min.", **span))
    if new.all_at_once and (new.is_swiss or new.is_live):
        raise Malformed(gettext_noop("Only a round robin with a day or more for a turn can be played all at once."))
    if new.next_round_at and not timezone.now() < new.next_round_at <= timezone.now() + LONGEST_WAIT:
        raise Malformed(gettext_noop("The start must be within the next %(days)s days.", days=LONGEST_WAIT.days))
