"""What staff can do about a tournament or a club. Each act checks and logs as those of `moderation` do."""

from typing import TypeVar

from django.db import transaction

from accounts.models import User
from games.errors import Refusal
from games.matches.happenings import TournamentChanged, announce
from games.matches.typed_text import checked_title
from games.models import Club, Tournament
from games.notices import triggers
from games.people.clubs import leaders, made_accounts, membership
from games.staff import conduct, moderation

Named = TypeVar("Named", Club, Tournament)
CHANGE = {Tournament: "games.change_tournament", Club: "games.change_club"}
DELETE_CLUB = "games.delete_club"


def require_no_part(actor: User, subject: Club | Tournament) -> None:
    if isinstance(subject, Club):
        if subject.memberships.filter(player=actor).exists():
            raise Refusal("forbidden", "You are in this club. Ask another member of staff.")
        if conduct.live_seats(actor).filter(match__seats__player__memberships__club=subject).exists():
            raise Refusal("forbidden", "You are playing a member of this club. Ask another member of staff.")
    else:
        moderation.require_no_entry(actor, subject)


@transaction.atomic
def rename(*, actor: User, subject: Named, name: str, reason: str = "") -> None:
    subject = _locked(actor, subject, CHANGE[type(subject)])
    subject.name = checked_title(name)
    subject.save(update_fields=["name"])
    triggers.retitled(subject)
    _changed(actor, subject, "Renamed.", reason)


@transaction.atomic
def hide(*, actor: User, subject: Named, is_hidden: bool, reason: str = "") -> None:
    subject = _locked(actor, subject, CHANGE[type(subject)])
    subject.is_hidden = is_hidden
    subject.save(update_fields=["is_hidden"])
    _changed(actor, subject, "Hidden." if is_hidden else "Shown again.", reason)


@transaction.atomic
def hand_over(*, actor: User, club: Club, to: User, reason: str = "") -> None:
    """For a club whose leader has gone. A leader can make the children's cards, so nobody may take one himself."""
    club = _locked(actor, club, CHANGE[Club])
    if actor.answers_for(to):
        raise Refusal("forbidden", "You cannot hand a club to yourself.")
    if to == club.leader:
        raise Refusal("not_possible", "That player leads this club already.")
    leaders.make_leader(club, to)
    membership.renew_link(club)
    conduct.log(actor=actor, subject=club, did=f"Handed over to player {to.pk}.", reason=reason)


@transaction.atomic
def delete_club(*, actor: User, club: Club, reason: str = "") -> None:
    club = _locked(actor, club, DELETE_CLUB)
    conduct.log(actor=actor, subject=club, did="Deleted, with the accounts that it made.", reason=reason)
    made_accounts.empty(club, with_the_club=True)


def _locked(actor: User, subject: Named, permission: str) -> Named:
    conduct.require_permission(actor, permission)
    subject = type(subject).objects.select_for_update(no_key=True).get(pk=subject.pk)
    if isinstance(subject, Tournament) and subject.is_league:
        raise Refusal("not_possible", "A league has no name of its own, and cannot be hidden.")
    require_no_part(actor, subject)
    return subject


def _changed(actor: User, subject: Club | Tournament, did: str, reason: str) -> None:
    if isinstance(subject, Tournament):
        announce(TournamentChanged(subject.pk))
    conduct.log(actor=actor, subject=subject, did=did, reason=reason)
