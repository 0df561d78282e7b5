"""What a leader does with the accounts that his club made. He can do none of it to anyone else's."""

import json
import secrets
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.models import User
from accounts.names import checked_nickname, isolated, keys_of
from games import limits, policy
from games.contests.league import members
from games.contests.league import reading as league
from games.contests.tournaments import reading, rounds
from games.errors import Malformed, Refusal
from games.matches import locks, remarks
from games.matches.happenings import TournamentChanged, announce
from games.models import Club, Match, Membership, Tournament
from games.people import account, export
from games.people.clubs import cards, membership
from games.wording import gettext_noop

DELETED_AT_ONCE = 5


def made_by(club: Club) -> QuerySet[User]:
    return User.objects.filter(policy.able_to("be_led"), memberships__club=club).order_by("nickname", "pk")


def names_in(club: Club) -> set[str]:
    return {key for member in membership.members_of(club) for key in keys_of(member.display_name)}


def free_nickname(typed: str, taken: Collection[str]) -> str:
    """A nickname need only be unique within the club, so a refusal reveals no name from outside it."""
    if not (nickname := checked_nickname(typed)):
        raise ValidationError(gettext("Give a nickname."))
    if not keys_of(nickname).isdisjoint(taken):
        raise ValidationError(gettext("The club has someone called %(name)s already.") % {"name": isolated(nickname)})
    return nickname


@transaction.atomic
def make(*, club_id: str, leader: User, nicknames: Sequence[str], seed: str = "") -> list[cards.PrintedCard]:
    """Makes all of them, or none."""
    club = membership.led_by(club_id, leader, lock=True)
    membership.require_room(club, len(nicknames))
    limits.spend("accounts made by a club", leader.pk, len(nicknames))
    taken, checked = names_in(club), []
    for typed in nicknames:
        checked.append(_checked(typed, taken))
        taken.update(keys_of(checked[-1]))
    return make_unchecked(club, checked, seed)


def make_unchecked(club: Club, nicknames: Sequence[str], seed: str = "") -> list[cards.PrintedCard]:
    # No player can choose a name with a tilde, so these usernames are never taken.
    players = User.objects.bulk_create(
        User(username=f"club~{secrets.token_hex(6)}", made_by_club=True, nickname=name, time_zone=club.leader.time_zone)
        for name in nicknames
    )
    Membership.objects.bulk_create(Membership(club=club, player=player) for player in players)
    return cards.issue_all(players, seed)


@transaction.atomic
def rename(*, club_id: str, leader: User, player_id: int, nickname: str) -> None:
    club = membership.led_by(club_id, leader, lock=True)
    set_nickname(club, made_account(club, player_id), nickname)


def set_nickname(club: Club, player: User, nickname: str) -> None:
    player.nickname = _checked(nickname, names_in(club) - keys_of(player.nickname))
    player.save(update_fields=["nickname"])
    remarks.opponent_changed(player)
    _tell_onlookers(club)


def _tell_onlookers(club: Club) -> None:
    for tournament_id in club.tournaments.values_list("pk", flat=True):
        announce(TournamentChanged(tournament_id))


@transaction.atomic
def replace_cards(*, club_id: str, leader: User, player_ids: Sequence[int], seed: str = "") -> list[cards.PrintedCard]:
    club = membership.led_by(club_id, leader, lock=True)
    made = made_by(club).in_bulk(player_ids)
    return cards.issue_all([made.get(pk) or made_account(club, pk) for pk in dict.fromkeys(player_ids)], seed)


@transaction.atomic
def remove(*, club_id: str, leader: User, player_id: int) -> None:
    """Deletes an account that the club made. Anyone else only leaves, and the club's link changes to keep him out."""
    club = membership.led_by(club_id, leader, lock=True)
    member = membership.member_of(club, player_id)
    if member == leader:
        raise Refusal("forbidden", gettext_noop("You cannot leave this club."))
    if policy.leads(member, club):
        membership.headed_by(club_id, leader)
    if policy.can(member, "be_led"):
        account.delete_account(player=member)
    else:
        membership.drop(club, member)
        membership.renew_link(club)


def delete_all(*, club_id: str, leader: User, with_the_club: bool) -> None:
    empty(membership.headed_by(club_id, leader), with_the_club=with_the_club)


def empty(club: Club, *, with_the_club: bool) -> None:
    """A large club goes in short steps. If they are cut off, what is left can be deleted in the same way."""
    if made_by(club).count() > DELETED_AT_ONCE:
        for tournament in club.tournaments.exclude(status=Tournament.Status.FINISHED) if with_the_club else ():
            rounds.end_as_it_stands(tournament)
        locks.in_short_steps(partial(_delete_one, club))
        if with_the_club:
            locks.in_short_steps(partial(_delete_a_tournament, club))
    _delete_the_rest(club, with_the_club)


def _delete_one(club: Club) -> bool:
    locks.hold(Club.objects.filter(pk=club.pk))
    if player := made_by(club).first():
        account.delete_account(player=player)
    return bool(player)


def _delete_a_tournament(club: Club) -> bool:
    locks.hold(Club.objects.filter(pk=club.pk))
    finished = club.tournaments.filter(status=Tournament.Status.FINISHED).select_for_update()
    if tournament := finished.first():
        locks.hold(tournament.matches.all())
        announce(TournamentChanged(tournament.pk))
        tournament.delete()
    return bool(tournament)


@transaction.atomic
def _delete_the_rest(club: Club, with_the_club: bool) -> None:
    locks.hold(Club.objects.filter(pk=club.pk))
    locks.hold(club.tournaments.all())
    _tell_onlookers(club)
    account.lock_accounts(made_by(club), more_matches=Match.objects.filter(tournament__in=club.tournaments.all()))
    if with_the_club:
        for tournament in club.tournaments.all():
            rounds.finish(tournament)
    for player in made_by(club):
        account.delete_account(player=player)
    if with_the_club:
        club.delete()


def export_in_parts(*, club_id: str, leader: User) -> Iterator[str]:
    """The club's data as JSON text, with nothing of a running match and nobody's private notes."""
    club = membership.led_by(club_id, leader)
    limits.spend("downloads of your data", leader.pk)
    return _parts(club)


def _parts(club: Club) -> Iterator[str]:
    yield f'{{"club": {json.dumps(club.name, ensure_ascii=False)}, "tournaments": ['
    for number, tournament in enumerate(
        list(policy.tournaments_for(club.leader).filter(club=club).order_by("created_at"))
    ):
        yield ", " * bool(number) + json.dumps(reading.whole_of(tournament, club.leader), ensure_ascii=False)
    yield '], "league": ['
    for number in range(1, 1 + sum(members.leagues().filter(club=club).values_list("round", flat=True))):
        yield ", " * (number > 1) + json.dumps(league.whole_of(club, club.leader, number), ensure_ascii=False)
    yield '], "accounts": ['
    for number, player in enumerate(list(made_by(club))):
        yield ", " if number else ""
        yield from export.parts_for_the_leader(player)
    yield "]}"


def made_account(club: Club, player_id: int) -> User:
    member = membership.member_of(club, player_id)
    if not policy.can(member, "be_led"):
        raise Refusal("forbidden", gettext_noop("You can change only the accounts that the club made."))
    return member


def _checked(nickname: str, taken: Collection[str]) -> str:
    try:
        return free_nickname(nickname, taken)
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from None
