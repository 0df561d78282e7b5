"""Joining a league, leaving it, and resting from it."""

from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Max, QuerySet

from accounts.models import User
from games import limits, policy
from games.contests.league import seasons, table
from games.contests.tournaments import results
from games.engine.dice import as_nonce
from games.errors import Malformed, Refusal
from games.models import Club, Entry, Match, Tournament
from games.models.terms import SLOW_CLOCKS, Terms
from games.wording import gettext_noop

MATCHES_AT_A_TIME = range(1, 9)
USUAL_MATCHES = 2
MOST_MEMBERS = 10_000
SITE_TERMS = Terms()


def leagues() -> QuerySet[Tournament]:
    return Tournament.objects.filter(system=Tournament.System.LEAGUE)


def league_of(club: Club | None, *, lock: bool = False) -> Tournament | None:
    """The club's league, or with no club the site's. The caller has made sure that the player is in the club."""
    return (leagues().select_for_update(no_key=True) if lock else leagues()).filter(club=club).first()


def is_running(league: Tournament | None) -> bool:
    return league is not None and league.status == Tournament.Status.RUNNING


def refusal_to_join(player: User | None, club: Club | None) -> Refusal | None:
    return policy.refusal_for(player, "join_club_league" if club else "join_league")


@transaction.atomic
def start(*, club: Club | None, terms: Terms) -> Tournament:
    """Returns the league, locked. One that is running already stays as it is."""
    if terms.clock.seconds not in SLOW_CLOCKS:
        raise Malformed("A league needs a clock of a day or more.")
    if (league := league_of(club, lock=True)) is None:
        league = Tournament(name="League", system=Tournament.System.LEAGUE, club=club)
        try:
            with transaction.atomic():
                league.save(force_insert=True)
        except IntegrityError:
            # Someone else has started it at the same moment.
            return leagues().select_for_update(no_key=True).get(club=club)
    if not is_running(league):
        league.size, league.clock_seconds = terms.size, terms.clock.seconds
        seasons.open_league(league)
    return league


@transaction.atomic
def join(*, club: Club | None, player: User, matches: int, nonce: str | None = None) -> Tournament:
    """Also changes a member's number of matches, and ends his rest. The site's league starts with its first member."""
    if refusal := refusal_to_join(player, club):
        raise refusal
    if matches not in MATCHES_AT_A_TIME:
        raise Malformed(f"matches must be from {MATCHES_AT_A_TIME[0]} to {MATCHES_AT_A_TIME[-1]}.")
    limits.spend("changes of entry", player.pk)
    league = _running(club) if club else start(club=None, terms=SITE_TERMS)
    changes: dict[str, Any] = {"matches_wanted": matches, "has_withdrawn": False, "is_resting": False}
    changes |= {"nonce": as_nonce(nonce)} if nonce else {}
    if not league.entries.filter(player=player, has_withdrawn=False).update(**changes):
        if league.entries.filter(has_withdrawn=False).count() >= MOST_MEMBERS:
            raise Refusal("not_possible", gettext_noop("The league is full."))
        _enter(league, player, changes)
    return league


def change(*, club: Club | None, player: User, matches: int | None, nonce: str | None = None) -> None:
    """Sets a member's number of matches, or with no number ends his rest. Unlike `join`, it does nothing else."""
    limits.spend("changes of entry", player.pk)
    changes: dict[str, Any] = {"matches_wanted": matches} if matches else {"is_resting": False}
    changes |= {"nonce": as_nonce(nonce)} if nonce else {}
    if not _own_entry(club, player).update(**changes):
        raise Refusal("not_possible", gettext_noop("You are no longer in the league, so nothing was changed."))


@transaction.atomic
def enter_children(*, club: Club, nonce: str | None = None) -> int:
    """For the club's leader. Enters the accounts that the club made, ends their rests, and says how many there are."""
    league = _running(club)
    children = User.objects.filter(policy.able_to("be_led"), policy.able_to("play"), memberships__club=club)
    league.entries.filter(player__in=children).update(has_withdrawn=False, is_resting=False)
    for child in children.exclude(entries__tournament=league).order_by("pk"):
        _enter(league, child, {"matches_wanted": USUAL_MATCHES, "nonce": as_nonce(nonce) if nonce else ""})
    return children.count()


def leave(*, club: Club | None, player: User) -> None:
    """His matches go on, and his results are kept for if he comes back."""
    limits.spend("changes of entry", player.pk)
    _own_entry(club, player).update(has_withdrawn=True)


def rest_the_absent(match: Match) -> Entry | None:
    """For a match that has just ended. Returns the member whose time ran out, unless he was resting already."""
    if not (match.is_in_a_league and results.was_ended_by_the_clock(match)):
        return None
    absent = table.members().filter(tournament=match.tournament_id, player=match.sides[match.position.to_move].player)
    entry = absent.select_related("tournament").first()
    return entry if entry and Entry.objects.filter(pk=entry.pk, is_resting=False).update(is_resting=True) else None


def entries_of(player: User, *, is_resting: bool) -> QuerySet[Entry]:
    return table.members().filter(player=player, is_resting=is_resting).select_related("tournament")


def _own_entry(club: Club | None, player: User) -> QuerySet[Entry]:
    return player.entries.filter(tournament__in=leagues().filter(club=club), has_withdrawn=False)


def _running(club: Club) -> Tournament:
    if (league := league_of(club, lock=True)) is None or not is_running(league):
        raise Refusal("not_possible", gettext_noop("The club has no league at the moment."))
    return league


def _enter(league: Tournament, player: User, fields: dict[str, Any]) -> None:
    if not league.entries.filter(player=player).update(**fields):
        number = league.entries.aggregate(last=Max("number", default=0))["last"] + 1
        league.entries.create(player=player, number=number, **fields)
