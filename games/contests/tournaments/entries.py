"""Entering a tournament, and leaving it."""

from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from accounts.models import User
from games import limits, policy
from games.contests.tournaments import access, results
from games.engine.dice import as_nonce
from games.errors import Refusal
from games.matches.happenings import TournamentChanged, announce
from games.models import Entry, Membership, Pairing, Tournament
from games.wording import gettext_noop

MOST_IN_A_SWISS, MOST_IN_A_ROUND_ROBIN, MOST_AT_ONCE = 500, 64, 20


def most_entrants(tournament: Tournament) -> int:
    if tournament.is_swiss:
        return MOST_IN_A_SWISS
    return MOST_AT_ONCE if tournament.all_at_once else MOST_IN_A_ROUND_ROBIN


def takes_newcomers(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.OPEN or (tournament.is_swiss and has_rounds_to_come(tournament))


def has_rounds_to_come(tournament: Tournament) -> bool:
    return tournament.status == Tournament.Status.RUNNING and tournament.round < (tournament.rounds or 0)


def refusal_to_enter(player: User | None, tournament: Tournament) -> Refusal | None:
    """As far as it depends on who he is."""
    if policy.kind_of(player) == "bot" and not tournament.takes_bots:
        return Refusal("forbidden", gettext_noop("Bots cannot enter this tournament."))
    if tournament.club_id or not tournament.maker:
        return policy.refusal_for(player, "play" if tournament.club_id else "organise")
    return policy.refusal_for(player, "organise") or policy.refusal_between(player, tournament.maker, "join")


@transaction.atomic
def join(*, tournament_id: str, player: User, nonce: str | None = None) -> Tournament:
    """Also brings back an entrant who has withdrawn. His first nonce stays."""
    policy.require(player, "play")
    limits.spend("changes of entry", player.pk)
    tournament = access.visible(tournament_id, player, lock=True)
    if refusal := refusal_to_enter(player, tournament):
        raise refusal
    _enter(tournament, [player], nonce)
    return tournament


@transaction.atomic
def choose_club_entrants(
    *, tournament_id: str, player: User, entering: Iterable[int], leaving: Iterable[int], nonce: str | None = None
) -> Tournament:
    """The leader enters and withdraws the accounts that the club made. Other members decide for themselves."""
    tournament = access.run_by(tournament_id, player)
    made = User.objects.filter(
        policy.able_to("be_led"), policy.able_to("play"), memberships__club=tournament.club_id or ""
    )
    for entry in tournament.entries.filter(player__in=made.filter(pk__in=list(leaving))):
        withdraw(entry)
    _enter(tournament, list(made.filter(pk__in=list(entering)).order_by("pk")), nonce)
    return tournament


def _enter(tournament: Tournament, players: Sequence[User], nonce: str | None) -> None:
    nonce = "" if nonce is None else as_nonce(nonce)
    has_withdrawn = dict(tournament.entries.filter(player__in=players).values_list("player", "has_withdrawn"))
    newcomers, any_is_back = [one for one in players if one.pk not in has_withdrawn], any(has_withdrawn.values())
    if not (newcomers or any_is_back):
        return
    access.require_unfinished(tournament)
    if (any_is_back and not has_rounds_to_come(tournament)) or (newcomers and not takes_newcomers(tournament)):
        raise Refusal("not_possible", gettext_noop("It is too late to enter this tournament."))
    if any_is_back:
        tournament.entries.filter(player__in=players).update(has_withdrawn=False)
    so_far = tournament.entries.aggregate(count=Count("pk"), last=Max("number", default=0))
    if newcomers and so_far["count"] + len(newcomers) > (most := most_entrants(tournament)):
        raise Refusal("not_possible", gettext_noop("This tournament is full, with %(most)s entrants.", most=most))
    Entry.objects.bulk_create(
        Entry(tournament=tournament, player=player, number=number, nonce=nonce)
        for number, player in enumerate(newcomers, so_far["last"] + 1)
    )
    announce(TournamentChanged(tournament.pk))


def leave(*, tournament_id: str, player: User) -> Tournament:
    """For someone who is not in it, this takes no lock and tells nobody."""
    limits.spend("changes of entry", player.pk)
    tournament = access.visible(tournament_id, player)
    if tournament.entries.filter(player=player, has_withdrawn=False).exists():
        with transaction.atomic():
            tournament = access.visible(tournament_id, player, lock=True)
            if entry := tournament.entries.filter(player=player).first():
                withdraw(entry)
    return tournament


def withdraw(entry: Entry) -> None:
    """His tournament is locked. Once it has begun, he keeps his points and loses the matches that he is playing."""
    if entry.tournament.status == Tournament.Status.OPEN:
        entry.delete()
    elif entry.tournament.status == Tournament.Status.RUNNING:
        # The matches are locked before the entry, in the same order as for a no-show.
        results.forfeit_matches_of(entry)
        entry.has_withdrawn = True
        entry.save(update_fields=["has_withdrawn"])
    announce(TournamentChanged(entry.tournament_id))


def withdraw_no_show(pairing: Pairing) -> Entry | None:
    """Withdraws whoever missed the first turn at once, so that he can come back before the next round is paired."""
    if pairing.cause != Pairing.Cause.NO_SHOW or not has_rounds_to_come(pairing.tournament):
        return None
    absent = pairing.blue if pairing.result == Pairing.Result.RED else pairing.red
    return absent if absent and Entry.objects.filter(pk=absent.pk).update(has_withdrawn=True) else None


def can_play() -> Q:
    """A condition on entries: the player has not been suspended or deleted, and has not left the tournament's club."""
    membership = Membership.objects.filter(club=OuterRef("tournament__club"), player=OuterRef("player"))
    return policy.able_to("play", "player__") & (Q(tournament__club__isnull=True) | Q(Exists(membership)))


def unable_to_play() -> QuerySet[Entry]:
    """Those who are still in a tournament, and should not be."""
    unfinished = (Tournament.Status.OPEN, Tournament.Status.RUNNING)
    entered = Entry.objects.filter(has_withdrawn=False, tournament__status__in=unfinished)
    return entered.filter(~can_play())
