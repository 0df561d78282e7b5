"""The rematch: a challenge on the same terms, with the sides swapped."""

from dataclasses import replace
from functools import partial

from django.db import transaction

from accounts.models import User
from games.engine import Side
from games.errors import Refusal
from games.matches import remarks
from games.matches.access import lock_guest, own_seat
from games.matches.starting import one_device, other_rules
from games.matches.starting.challenges import accept, create_match
from games.matches.starting.pairing import Entrant
from games.models import Match, Seat
from games.models.terms import BETWEEN_FRIENDS, Origin
from games.wording import gettext_noop


def rematch(*, match_id: str, player: User, nonce: str | None = None, side: Side | None = None) -> Match:
    """Offers a rematch with sides swapped, or accepts the one that the opponent has offered."""
    with transaction.atomic():
        lock_guest(player)
        seat = own_seat(match_id=match_id, player=player, side=side, lock=True)
        offer = _offer_rematch(seat, player, nonce)
    if offer.status == Match.Status.WAITING and offer.maker.player != player:
        return accept(match_id=offer.pk, player=player, nonce=nonce, team=seat.team)
    return offer


def _offer_rematch(seat: Seat, player: User, nonce: str | None) -> Match:
    """The offer that stands already, or else a new one."""
    match, rival = seat.match, seat.opponent
    if match.status != Match.Status.FINISHED or match.started_at is None:
        raise Refusal("not_over", gettext_noop("A rematch can follow only a match that has been played to its end."))
    offer = match.rematch
    if offer and (offer.status == Match.Status.WAITING or offer.started_at):
        return offer
    # A classic rematch gets today's prices. Other rules are what the two agreed on, so they stay.
    maker, terms = Entrant(player, nonce, seat.team), match.terms if match.ruleset else replace(match.terms, rules=None)
    if match.same_device:
        match.rematch = one_device.start(maker, terms)
    else:
        terms = other_rules.with_sides_swapped(terms)
        origin = Origin.FRIENDS if match.origin in BETWEEN_FRIENDS else Origin.REMATCH
        match.rematch = create_match(
            maker, terms, opponent=rival.player, computer=rival.computer or None, origin=origin, side=rival.colour
        )
    remarks.details_changed(match)
    match.save(update_fields=["rematch", "details_version"])
    return match.rematch


def offer_ended(match: Match) -> None:
    """If this was the offer of a rematch, tells the boards of the match before it."""
    if match.started_at is None:
        # After the commit, so that no transaction locks a challenge and then the match before it.
        transaction.on_commit(partial(_tell_rematch_closed, match), robust=True)


@transaction.atomic
def _tell_rematch_closed(offer: Match) -> None:
    for played in Match.objects.filter(rematch=offer).select_for_update(no_key=True):
        remarks.add(played, "rematch_closed", None)
        played.save(update_fields=remarks.FIELDS)
