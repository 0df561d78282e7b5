"""Making a club, joining it and leaving it."""

import secrets

from django.db import transaction
from django.db.models import F

from accounts.models import User
from games import limits, policy
from games.errors import Malformed, Refusal
from games.matches import locks
from games.matches.access import MATCH_ID
from games.matches.happenings import Paired, announce
from games.matches.starting import challenges, pairing
from games.matches.typed_text import checked_title
from games.models import Club, Match
from games.models.match import new_match_id
from games.models.terms import Origin, Terms
from games.wording import gettext_noop

MOST_CLUBS_LED = 10
MOST_MEMBERS = 200


def no_such_club() -> Refusal:
    return Refusal("not_found", gettext_noop("There is no such club, or you are not a member."))


@transaction.atomic
def create(*, leader: User, name: str) -> Club:
    """Makes a club, or returns the leader's club of that name, so that a form sent twice makes only one."""
    policy.require(leader, "organise")
    User.objects.lock(leader.pk)
    name = checked_title(name)
    if made := leader.led_clubs.filter(name=name).first():
        return made
    if leader.led_clubs.count() >= MOST_CLUBS_LED:
        raise Refusal("not_possible", gettext_noop("You can lead %(most)s clubs at most.", most=MOST_CLUBS_LED))
    club = Club.objects.create(name=name, leader=leader)
    club.memberships.create(player=leader)
    return club


def club_of(club_id: str, member: User) -> Club:
    own = Club.objects.filter(memberships__player=member).select_related("leader")
    if MATCH_ID.fullmatch(club_id) and (club := own.filter(pk=club_id).first()):
        return club
    raise no_such_club()


def led_by(club_id: str, leader: User, *, lock: bool = False) -> Club:
    policy.require(leader, "play")
    if not MATCH_ID.fullmatch(club_id):
        raise no_such_club()
    if lock:
        # The lock comes first, so that a leader who has been dismissed while he waited for it is refused.
        locks.hold(Club.objects.filter(pk=club_id))
    if club := policy.clubs_led_by(leader).filter(pk=club_id).first():
        return club
    raise no_such_club()


def headed_by(club_id: str, leader: User, *, lock: bool = False) -> Club:
    """As `led_by`, for what a co-leader may not do."""
    if (club := led_by(club_id, leader, lock=lock)).leader_id != leader.pk:
        raise Refusal("forbidden", gettext_noop("Only the club’s leader can do that."))
    return club


def members_of(club: Club) -> list[User]:
    members = User.objects.filter(memberships__club=club).annotate(known_as=F("memberships__known_as"))
    return sorted(members, key=lambda member: member.display_name.casefold())


def member_of(club: Club, player_id: int) -> User:
    if member := User.objects.filter(memberships__club=club, pk=player_id).first():
        return member
    raise Refusal("not_found", gettext_noop("That player is not a member of the club."))


def require_room(club: Club, newcomers: int) -> None:
    if club.memberships.count() + newcomers > MOST_MEMBERS:
        raise Refusal("not_possible", gettext_noop("A club can have %(most)s members at most.", most=MOST_MEMBERS))


def with_link(link_key: str) -> Club:
    if MATCH_ID.fullmatch(link_key) and (club := Club.objects.filter(link_key=link_key, is_hidden=False).first()):
        return club
    raise no_such_club()


@transaction.atomic
def join(*, link_key: str, player: User) -> Club:
    """For a child, the caller has asked for the parent's PIN."""
    club = Club.objects.select_for_update(no_key=True).get(pk=with_link(link_key).pk)
    if not club.memberships.filter(player=player).exists():
        policy.require(player, "join_clubs")
        if club.link_key != link_key or policy.refusal_between(player, club.leader, "join"):
            raise no_such_club()
        require_room(club, 1)
        club.memberships.create(player=player)
    return club


@transaction.atomic
def leave(*, club_id: str, player: User) -> None:
    club = Club.objects.select_for_update(no_key=True).get(pk=club_of(club_id, player).pk)
    if policy.can(player, "be_led") or player == club.leader:
        raise Refusal("forbidden", gettext_noop("You cannot leave this club."))
    drop(club, player)


def drop(club: Club, member: User) -> None:
    """Takes a member out of a locked club."""
    pass_on_tournaments(club, member)
    club.memberships.filter(player=member).delete()
    challenges.close_refused(member)


def pass_on_tournaments(club: Club, former_leader: User) -> None:
    """A tournament stops waiting for a maker who is suspended or deleted, so it must not depend on one who has left."""
    locks.in_order(club.tournaments.filter(maker=former_leader)).update(maker=club.leader)


def renew_link(club: Club) -> None:
    club.link_key = new_match_id()
    club.save(update_fields=["link_key"])


@transaction.atomic
def pair_members(*, club_id: str, leader: User, first: int, second: int, terms: Terms) -> Match:
    """Starts a casual match, with the sides drawn by lot. Two who have been paired already get no second."""
    club = led_by(club_id, leader, lock=True)
    if first == second:
        raise Malformed(gettext_noop("Choose two different members."))
    one, another = member_of(club, first), member_of(club, second)
    if policy.refusal_between(one, another, "play"):
        raise Refusal("forbidden", gettext_noop("These two cannot be paired."))
    playing = Match.objects.filter(status=Match.Status.PLAYING, origin=Origin.LEADER)
    if begun := playing.filter(seats__player=one).filter(seats__player=another).first():
        return begun
    limits.spend("challenges", leader.pk)
    red, blue = secrets.SystemRandom().sample([one, another], 2)
    match = pairing.pair(pairing.Entrant(red), pairing.Entrant(blue), terms, Origin.LEADER)
    announce(Paired(match))
    return match
