"""Challenges: making, accepting and declining them."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.blocks import either_blocks
from accounts.models import LOOKS, User
from games.engine import SIDES, SIZES, Abort, Malformed, Outcome, Refusal, Side, commitment_of, generate_field, other
from games.engine.defaults import default_rules
from games.engine.dice import SEED_BYTES, as_nonce
from games.engine.shapes import as_choice
from games.models import Match, Seat
from games.models.match import CLOCKS, COMPUTER_LEVELS, DEFAULT_CLOCK, LIVE_CLOCK
from games.services import limits, listing, notifications, play, push, remarks
from games.services.access import get_match, is_open_to, not_found, own_seat, require_good_standing

MOST_OPEN_CHALLENGES = 100
CHALLENGE_LIFE = timedelta(days=14)
# Whoever asks for a live match is waiting at the screen, and would lose one that started hours later.
LIVE_CHALLENGE_LIFE = timedelta(minutes=30)


def create_match(
    *,
    player: User,
    opponent: str | None = None,
    computer: str | None = None,
    size: str = "standard",
    nonce: str | None = None,
    team: Sequence[str] | None = None,
    clock: int = DEFAULT_CLOCK,
    rated: bool = False,
    listed: bool = False,
    side: Side | None = None,
) -> Match:
    """A challenge to a player by name, to the computer, or to whoever has the link. `side` is for rematches."""
    require_good_standing(player)
    limits.spend("challenges", player.pk)
    _check_terms(opponent=opponent, computer=computer, size=size, clock=clock, rated=rated, listed=listed)
    seed = secrets.token_bytes(SEED_BYTES)
    match = Match(
        size=size,
        rated=rated,
        by_invitation=opponent is None and computer is None,
        listed=listed,
        clock_seconds=None if computer else clock,
        rules=default_rules(size).to_json(),
        seed=seed.hex(),
        commitment=commitment_of(seed),
        deadline=timezone.now() + (LIVE_CHALLENGE_LIFE if clock == LIVE_CLOCK else CHALLENGE_LIFE),
    )
    maker = Seat(match=match, side=side or secrets.choice(SIDES), player=player, is_maker=True)
    guest = Seat(match=match, side=other(maker.colour), computer=computer or "")
    _sit(maker, player, nonce, team)
    if nonce is None:
        # Fixed before the accepting player's nonce arrives, so that the server cannot pick one to suit it.
        maker.nonce = match.commitment[:32]
    if computer:
        guest.nonce, guest.nonce_by_server = maker.nonce, maker.nonce_by_server
    elif opponent is not None:
        guest.player = _challengeable(player, opponent)
    _check_room(player)
    match.field = generate_field(size, secrets.randbits(64)).to_json()
    with transaction.atomic():
        match.save(force_insert=True)
        Seat.objects.bulk_create([maker, guest])
        if guest.player:
            notifications.challenged(match)
        push.lists_changed(match)
    return match


@transaction.atomic
def accept(*, match_id: str, player: User, nonce: str | None = None, team: Sequence[str] | None = None) -> Match:
    require_good_standing(player)
    clashing = _lock_live_challenges(get_match(match_id), player)
    match = get_match(match_id, lock=True)
    seat = match.seat_of(player)
    if seat is None and not is_open_to(match, player):
        if match.by_invitation and not match.guest.is_open:
            raise Refusal("taken", "Someone else accepted this challenge first.")
        raise not_found()
    if match.status == Match.Status.FINISHED:
        raise Refusal("match_over", "This challenge is no longer open.")
    if seat and seat.is_maker and not match.guest.computer:
        raise Refusal("forbidden", "You cannot accept your own challenge.")
    if match.status == Match.Status.PLAYING:
        # The same player again: a double click.
        return match
    seat = seat or match.guest
    if rival := seat.opponent.player:
        _require_available(match, rival, player)
    _sit(seat, player, nonce, team or (seat.team if seat.is_maker else None))
    seat.save()
    play.begin(match=match)
    notifications.accepted(match)
    for challenge in clashing:
        call_off(match=challenge)
    return match


def _lock_live_challenges(match: Match, player: User) -> list[Match]:
    """If this is a two-minute challenge, the others that its two players have made: nobody plays two such at once."""
    if match.clock_seconds != LIVE_CLOCK:
        return []
    # The players first, so that two of one maker's challenges are accepted one after the other.
    pair = list(
        User.objects.filter(pk__in=(player.pk, match.maker.player_id)).order_by("pk").select_for_update(no_key=True)
    )
    made = Seat.objects.filter(player__in=pair, is_maker=True).values("match")
    waiting = Match.objects.filter(pk__in=made, status=Match.Status.WAITING, clock_seconds=LIVE_CLOCK)
    return [other for other in waiting.order_by("pk").select_for_update(no_key=True) if other != match]


def _require_available(match: Match, maker: User, player: User) -> None:
    if maker.suspended_at or not maker.is_active or either_blocks(maker, player):
        raise Refusal("forbidden", f"{maker.display_name} cannot play at the moment.")
    if match.clock_seconds == LIVE_CLOCK and listing.live_seats().filter(player=maker).exists():
        raise Refusal("not_possible", f"{maker.display_name} is in another live match. Try again when it is over.")


@transaction.atomic
def decline(*, match_id: str, player: User) -> Match:
    """By its maker, this withdraws the challenge."""
    match = get_match(match_id, lock=True)
    if match.seat_of(player) is None:
        if is_open_to(match, player):
            raise Refusal("forbidden", "Only its maker can withdraw an open invitation.")
        raise not_found()
    if match.status == Match.Status.FINISHED:
        raise Refusal("match_over", "This challenge is no longer open.")
    if match.status == Match.Status.PLAYING:
        raise Refusal("taken", "This challenge has been accepted, and the match has begun.")
    call_off(match=match)
    return match


def call_off(*, match: Match) -> None:
    """Ends a locked challenge or live match with no result."""
    if match.status == Match.Status.PLAYING:
        play.perform(match=match, side=None, action=Abort(), automatic=True)
    else:
        push.aside_changed(match)
        play.close(match=match, outcome=Outcome(None, "abort"))
        # Afterwards, so that no transaction locks a challenge and then the match before it.
        transaction.on_commit(partial(_tell_rematch_closed, match), robust=True)


@transaction.atomic
def _tell_rematch_closed(offer: Match) -> None:
    for played in Match.objects.filter(rematch=offer).select_for_update(no_key=True):
        remarks.add(played, "rematch_closed", None)
        played.save(update_fields=remarks.FIELDS)


def rematch(*, match_id: str, player: User, nonce: str | None = None) -> Match:
    """Offers a rematch with sides swapped, or accepts the one that the opponent has offered."""
    with transaction.atomic():
        seat = own_seat(match_id=match_id, player=player, lock=True)
        offer = _offer_rematch(seat, player, nonce)
    if offer.status == Match.Status.WAITING and offer.maker.player != player:
        return accept(match_id=offer.pk, player=player, nonce=nonce, team=seat.team)
    return offer


def _offer_rematch(seat: Seat, player: User, nonce: str | None) -> Match:
    """The offer that stands already, or else a new one."""
    match, rival = seat.match, seat.opponent
    if match.status != Match.Status.FINISHED or match.started_at is None:
        raise Refusal("not_over", "A rematch can follow only a match that has been played to its end.")
    offer = match.rematch
    if offer and (offer.status == Match.Status.WAITING or offer.started_at):
        return offer
    if rival.player and not rival.player.is_active:
        raise Refusal("not_possible", "Your opponent's account no longer exists.")
    match.rematch = create_match(
        player=player,
        opponent=rival.player.username if rival.player else None,
        computer=rival.computer or None,
        size=match.size,
        nonce=nonce,
        team=seat.team,
        clock=match.clock_seconds or DEFAULT_CLOCK,
        rated=match.rated,
        side=rival.colour,
    )
    push.aside_changed(match)
    match.save(update_fields=["rematch", "aside_count"])
    return match.rematch


def _check_terms(
    *, opponent: str | None, computer: str | None, size: str, clock: int, rated: bool, listed: bool
) -> None:
    as_choice(size, "size", SIZES)
    if clock not in CLOCKS:
        raise Malformed(f"clock must be one of {', '.join(map(str, CLOCKS))} seconds.")
    if computer is not None:
        as_choice(computer, "computer", COMPUTER_LEVELS)
        if opponent is not None:
            raise Malformed("Give an opponent or a computer level, not both.")
        if rated:
            raise Malformed("A match against the computer cannot be rated.")
    if listed and (computer is not None or opponent is not None):
        raise Malformed("Only an open invitation can be listed in the lobby.")


def _challengeable(player: User, name: str) -> User:
    opponent = User.objects.named(name)
    if opponent is None:
        raise Refusal("not_found", "No player has that name.")
    if opponent == player:
        raise Malformed("You cannot challenge yourself.")
    if opponent.suspended_at or either_blocks(player, opponent):
        raise Refusal("forbidden", f"You cannot challenge {opponent.username}.")
    return opponent


def _check_room(player: User) -> None:
    if (
        Seat.objects.filter(player=player, is_maker=True, match__status=Match.Status.WAITING).count()
        >= MOST_OPEN_CHALLENGES
    ):
        message = f"You have {MOST_OPEN_CHALLENGES} open challenges. Withdraw one to make another."
        raise limits.RateLimited(message, retry_after=3600)


def _sit(seat: Seat, player: User, nonce: str | None, team: Sequence[str] | None) -> None:
    looks = list(player.team if team is None else team)
    if len(looks) != 3 or any(look not in LOOKS for look in looks):
        raise Malformed("team must be a list of three, each boy or girl.")
    seat.player, seat.team = player, looks
    seat.nonce, seat.nonce_by_server = secrets.token_hex(16) if nonce is None else as_nonce(nonce), nonce is None
