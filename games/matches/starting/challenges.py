"""Challenges: making, accepting and declining them."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games import limits, policy
from games.engine import SIDES, Side, other
from games.engine.shapes import as_choice
from games.errors import Malformed, Refusal
from games.matches import locks, play
from games.matches.access import get_match, is_open_to, lock_guest, not_found, require_may_enter
from games.matches.happenings import ChallengeAccepted, ChallengeDeclined, ChallengeMade, announce
from games.matches.starting import live, other_rules
from games.matches.starting.pairing import Entrant, new_match, save_new, sit
from games.matches.timing import presence
from games.models import Match, Seat
from games.models.match import COMPUTER_LEVELS
from games.models.terms import (
    BY_INVITATION,
    FROM_THE_LOBBY,
    MatchKind,
    Origin,
    Terms,
    on_a_live_clock,
)
from games.wording import gettext_noop, ngettext_lazy

MOST_OPEN_CHALLENGES = 100
CHALLENGE_LIFE = timedelta(days=14)
# Whoever asks for a live match is waiting at the screen, and would lose one that started hours later.
LIVE_CHALLENGE_LIFE = timedelta(minutes=30)


def create_match(
    maker: Entrant,
    terms: Terms,
    *,
    opponent: User | str | None = None,
    computer: str | None = None,
    origin: str | None = None,
    side: Side | None = None,
) -> Match:
    """A challenge to a player or a player's name, to the computer, or to whoever has the link.

    `origin` is needed only for the lobby and for rematches. Unless `side` is given, the maker's is drawn by lot, and a
    handicap for red goes to the maker.
    """
    player = maker.player
    require_may_enter(player, rated=terms.rated)
    limits.spend("challenges", player.pk)
    _check_opponent(terms, opponent=opponent, computer=computer, listed=origin in FROM_THE_LOBBY)
    if computer and terms.kind == MatchKind.PEOPLE:
        terms = replace(terms, kind=MatchKind.COMPUTER)
    if opponent is None and computer is None:
        policy.require(player, "meet_strangers")
    _check_room(player)
    if side is None:
        side = secrets.choice(SIDES)
        terms = other_rules.with_sides_swapped(terms) if side == "blue" else terms
    match = new_match(terms, Origin.ALONE if computer else origin or (Origin.LINK if opponent is None else Origin.NAME))
    match.listed = origin in FROM_THE_LOBBY
    match.deadline = timezone.now() + (LIVE_CHALLENGE_LIFE if terms.clock.is_live else CHALLENGE_LIFE)
    own = Seat(match=match, side=side, is_maker=True)
    invitee = Seat(match=match, side=other(own.colour), computer=computer or "")
    match.sides = {seat.colour: seat for seat in (own, invitee)}
    sit(own, maker)
    if maker.nonce is None:
        # The nonce is fixed before the other player's arrives, so that the server cannot steer the dice with it.
        own.nonce = match.commitment[:32]
    if computer:
        invitee.nonce, invitee.nonce_by_server = own.nonce, own.nonce_by_server
    elif opponent is not None:
        named = (
            policy.player_named(opponent, reader=player, to_challenge=True) if isinstance(opponent, str) else opponent
        )
        invitee.player = _challengeable(player, named)
        if terms.rated:
            policy.require(invitee.player, "play_rated")
    with transaction.atomic():
        lock_guest(player)
        save_new(match)
        announce(ChallengeMade(match))
    return match


@transaction.atomic
def accept(
    *,
    match_id: str,
    player: User,
    nonce: str | None = None,
    team: Sequence[str] | None = None,
    side: Side | None = None,
) -> Match:
    policy.require(player, "play")
    clashing = lock_for_accepting(get_match(match_id), player)
    lock_guest(player)
    match = get_match(match_id, lock=True)
    seat = match.seat_of(player, side if match.same_device else None)
    if seat is None and not is_open_to(match, player):
        if match.origin in BY_INVITATION and not match.invitee.is_open:
            raise Refusal("taken", gettext_noop("Someone else accepted this challenge first."))
        raise not_found()
    if match.status == Match.Status.FINISHED:
        raise _no_longer_open()
    if seat and seat.is_maker and not match.invitee.computer:
        raise Refusal("forbidden", gettext_noop("You cannot accept your own challenge."))
    if match.status == Match.Status.PLAYING:
        # The same player has accepted twice, as with a double click.
        return match
    require_may_enter(player, rated=match.rated)
    seat = seat or match.invitee
    if rival := seat.opponent.player:
        _require_available(match, rival, player)
    if match.clock.is_live:
        live.require_free(player, is_asking=True)
    sit(seat, Entrant(player, nonce, team or (seat.team if seat.is_maker else None)))
    # Mark the accepting player as present: he is on his way to the board, and needs no push about his first turn.
    seat.present_at = timezone.now()
    seat.save()
    play.begin(match=match)
    announce(ChallengeAccepted(match))
    for challenge in clashing:
        play.call_off(match=challenge)
    return match


def lock_for_accepting(match: Match, player: User, *also: str) -> list[Match]:
    """Locks a challenge and its players. For a live one, returns their other live challenges, which the caller must
    close because a person plays one live match at a time.

    `also` are the ids of more matches to lock.
    """
    if match.status != Match.Status.WAITING or not (match.clock.is_live or also):
        return []
    # Lock the players first, so that two challenges of one player cannot be accepted at the same moment.
    pair = player.pk, match.maker.player_id
    User.objects.lock(*pair)
    made = (
        Seat.objects.filter(player__in=pair, is_maker=True)
        .exclude(policy.able_to("play_several_live", "player__"))
        .values("match")
    )
    waiting = Match.objects.filter(on_a_live_clock(), pk__in=made, status=Match.Status.WAITING)
    locks.hold(Match.objects.filter(pk__in=[match.pk, *also, *waiting.values_list("pk", flat=True)]))
    return list(waiting.exclude(pk=match.pk)) if match.clock.is_live else []


def _require_available(match: Match, maker: User, player: User) -> None:
    policy.require_between(player, maker, "play")
    if match.clock.is_live:
        live.require_free(maker)
        if match.listed and match.seats.filter(presence.has_gone(), is_maker=True).exists():
            raise Refusal(
                "not_possible", gettext_noop("%(name)s cannot play at the moment.", name=match.maker.shown_name)
            )


@transaction.atomic
def decline(*, match_id: str, player: User, side: Side | None = None) -> Match:
    """Declines a challenge, or withdraws it if the player is its maker."""
    match = get_match(match_id, lock=True)
    if match.seat_of(player, side if match.same_device else None) is None:
        if is_open_to(match, player):
            raise Refusal("forbidden", gettext_noop("Only its maker can withdraw an open invitation."))
        raise not_found()
    if match.status == Match.Status.FINISHED:
        raise _no_longer_open()
    if match.status == Match.Status.PLAYING:
        raise Refusal("taken", gettext_noop("This challenge has been accepted, and the match has begun."))
    back_out(match=match, player=player)
    return match


def back_out(*, match: Match, player: User, is_unable: bool = False) -> None:
    """Ends a locked challenge for one of its two players: its maker withdraws it, and the other declines it."""
    play.call_off(match=match)
    if not (match.maker.player and player.answers_for(match.maker.player)):
        announce(ChallengeDeclined(match, is_unable))


def close_refused(player: User) -> None:
    """Ends the challenges of a player and his bots that can no longer be accepted, as after a block."""
    refused = Q(pk__in=[])
    for account in player.with_his_bots():
        out_of_reach = User.objects.exclude(policy.reachable_by(account)).exclude(pk=account.pk)
        barred = Q(
            pk__in=Seat.objects.filter(player__in=out_of_reach, match__status=Match.Status.WAITING).values("match")
        )
        refused |= Q(pk__in=account.seats.values("match")) & (barred if policy.can(account, "play") else Q())
    waiting = Match.objects.filter(refused, status=Match.Status.WAITING)
    for match in waiting.order_by("pk").select_for_update(no_key=True):
        back_out(match=match, player=player, is_unable=not policy.can(player, "play"))


def close_unwelcome(player: User) -> None:
    """Declines the challenges of those who may no longer challenge the player."""
    invited = player.seats.filter(is_maker=False, finished_at=None).values("match")
    for match in (
        Match.objects.filter(pk__in=invited, status=Match.Status.WAITING).order_by("pk").select_for_update(no_key=True)
    ):
        if policy.refusal_between(match.maker.player, player, "challenge"):
            back_out(match=match, player=player)


def _check_opponent(terms: Terms, *, opponent: User | str | None, computer: str | None, listed: bool) -> None:
    if computer is not None:
        as_choice(computer, "computer", COMPUTER_LEVELS)
        if opponent is not None:
            raise Malformed(gettext_noop("Give an opponent or a computer level, not both."))
    elif terms.kind != MatchKind.PEOPLE:
        raise Malformed(gettext_noop("Only a match against the computer can be practice."))
    if listed and (computer is not None or opponent is not None):
        raise Malformed(gettext_noop("Only an open invitation can be listed in the lobby."))


def _challengeable(player: User, opponent: User | None) -> User:
    if opponent is None:
        raise Refusal("not_found", gettext_noop("No player has that name."))
    if opponent == player:
        raise Malformed(gettext_noop("You cannot challenge yourself."))
    policy.require_between(player, opponent, "challenge")
    return opponent


def _check_room(player: User) -> None:
    if (
        Seat.objects.filter(player=player, is_maker=True, match__status=Match.Status.WAITING).count()
        >= MOST_OPEN_CHALLENGES
    ):
        message = ngettext_lazy(
            "You have %(count)s open challenge. Withdraw it to make another.",
            "You have %(count)s open challenges. Withdraw one to make another.",
            MOST_OPEN_CHALLENGES,
        )
        raise limits.RateLimited(message, retry_after=3600)


def _no_longer_open() -> Refusal:
    return Refusal("match_over", gettext_noop("This challenge is no longer open."))
