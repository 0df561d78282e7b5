"""Deleting an account."""

from functools import partial

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts.models import User
from games import policy
from games.contests import ratings
from games.contests.tournaments import results
from games.engine import Resign
from games.errors import Refusal
from games.matches import locks, play, remarks
from games.matches.starting import challenges
from games.models import Match, Notice, Receiver, Vacation
from games.notices import personal_data as notices
from games.people import personal_data
from games.people.clubs import membership
from games.wording import gettext_noop


def lock_accounts(players: QuerySet[User], *, more_matches: QuerySet[Match] | None = None) -> None:
    """Locks all that deleting these accounts will change, in the order of `matches.locks`."""
    ids = list(players.order_by("pk").select_for_update(no_key=True, of=["self"]).values_list("pk", flat=True))
    locks.hold(Vacation.objects.filter(player__in=ids))
    theirs = remarks.on_show(*ids)
    locks.hold(theirs if more_matches is None else theirs | more_matches)
    ratings.lock_before_ending(theirs.filter(status=Match.Status.PLAYING, rated=True).prefetch_related("seats"))
    locks.hold(Notice.objects.filter(player__in=ids))
    locks.hold(Receiver.objects.filter(player__in=ids))


def delete_account(*, player: User) -> None:
    """Gives up running matches and empties the account. Its row stays, so that opponents keep their history."""
    if not connection.in_atomic_block:
        _require_no_club(player)
        for account in player.with_his_bots():
            locks.in_short_steps(partial(_thin_out, account))
    _delete(player)


def _thin_out(player: User) -> bool:
    """One step towards leaving `_delete` little to do. False once it has."""
    if surplus := _unfinished(player).values_list("pk", flat=True)[locks.MATCHES_A_STEP :].first():
        for match in _unfinished(player).filter(pk=surplus).select_for_update(no_key=True):
            _give_up(match, player)
        return True
    return notices.forget_old_news(player)


@transaction.atomic
def _delete(player: User) -> None:
    for club in policy.clubs_led_by(player).exclude(leader=player).order_by("pk").select_for_update(no_key=True):
        membership.pass_on_tournaments(club, player)
    lock_accounts(player.with_his_bots())
    player = User.objects.get(pk=player.pk)
    _require_no_club(player)
    for bot in player.bots.filter(policy.able_to("log_in")):
        _delete(bot)
    remarks.opponent_changed(player)
    for match in _unfinished(player).select_for_update(no_key=True):
        _give_up(match, player)
    personal_data.erase(player)


def _require_no_club(player: User) -> None:
    if player.led_clubs.exists():
        raise Refusal("not_possible", gettext_noop("You lead a club. First hand it over to a co-leader, or delete it."))


def _unfinished(player: User) -> QuerySet[Match]:
    return (
        Match.objects.filter(pk__in=player.seats.filter(finished_at=None).values("match"))
        .exclude(status=Match.Status.FINISHED)
        .order_by("pk")
    )


def _give_up(match: Match, player: User) -> None:
    seat = None if match.same_device else match.seat_of(player)
    if seat and match.is_in_a_round:
        results.forfeit(match, seat.colour)
    elif seat and match.status == Match.Status.PLAYING:
        play.act_from_seat(seat=seat, version=None, action=Resign(seat.colour))
    elif match.status == Match.Status.WAITING:
        challenges.back_out(match=match, player=player, is_unable=True)
    else:
        play.call_off(match=match)
