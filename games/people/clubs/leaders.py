"""A club's co-leaders, and handing the club over."""

from django.db import transaction

from accounts.models import User
from games import policy
from games.errors import Refusal
from games.matches import locks
from games.models import Club
from games.notices import triggers
from games.people.clubs import membership
from games.wording import gettext_noop

MOST_CO_LEADERS = 10


def co_leader_ids(club: Club) -> set[int]:
    return set(club.memberships.filter(is_co_leader=True).values_list("player", flat=True))


@transaction.atomic
def appoint(*, club_id: str, leader: User, player_id: int) -> None:
    club = membership.headed_by(club_id, leader, lock=True)
    member, already = membership.member_of(club, player_id), co_leader_ids(club)
    if member.pk in (leader.pk, *already):
        return
    _require_may_lead(member)
    if len(already) >= MOST_CO_LEADERS:
        raise Refusal(
            "not_possible", gettext_noop("A club can have %(most)s co-leaders at most.", most=MOST_CO_LEADERS)
        )
    club.memberships.filter(player=member).update(is_co_leader=True)
    triggers.notify_player(member.pk, "co_leader", club=club.pk, title=club.name)


@transaction.atomic
def dismiss(*, club_id: str, leader: User, player_id: int) -> None:
    """He stays a member. The club gets a new link, because he has seen the old one."""
    club = membership.headed_by(club_id, leader, lock=True)
    member = membership.member_of(club, player_id)
    if club.memberships.filter(player=member, is_co_leader=True).update(is_co_leader=False):
        membership.pass_on_tournaments(club, member)
        membership.renew_link(club)


@transaction.atomic
def hand_over(*, club_id: str, leader: User, player_id: int) -> None:
    """To a co-leader, whose place the old leader takes."""
    club = membership.led_by(club_id, leader, lock=True)
    if club.leader_id == player_id:
        return
    membership.headed_by(club_id, leader)
    if player_id not in co_leader_ids(club):
        raise Refusal("not_possible", gettext_noop("A club can be handed only to one of its co-leaders."))
    make_leader(club, membership.member_of(club, player_id))
    club.memberships.filter(player=leader).update(is_co_leader=True)


def make_leader(club: Club, player: User) -> None:
    """The club is locked. Its old leader becomes a plain member."""
    locks.hold(club.tournaments.all())
    User.objects.lock(player.pk)
    player, former = User.objects.get(pk=player.pk), club.leader
    _require_may_lead(player)
    if player.led_clubs.count() >= membership.MOST_CLUBS_LED:
        raise Refusal("not_possible", gettext_noop("%(name)s cannot lead a club.", name=player.shown_name))
    club.memberships.update_or_create(player=player, defaults={"is_co_leader": False})
    club.leader = player
    club.save(update_fields=["leader"])
    membership.pass_on_tournaments(club, former)
    triggers.notify_player(player.pk, "club_leader", club=club.pk, title=club.name)


def _require_may_lead(player: User) -> None:
    if not policy.can(player, "be_made_leader"):
        raise Refusal("not_possible", gettext_noop("%(name)s cannot lead a club.", name=player.shown_name))
