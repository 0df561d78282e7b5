"""Quick pairing: one press accepts the open challenge that suits a player best, or else posts one."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Abs, Coalesce

from accounts.models import User
from games import policy
from games.engine.dice import as_nonce
from games.errors import Malformed, Refusal
from games.matches import listing, locks, play
from games.matches.access import get_match, not_found, require_may_enter
from games.matches.starting import challenges, live
from games.matches.starting.pairing import Entrant
from games.matches.timing import presence
from games.models import Match, Rating, Seat
from games.models.players import FIRST_SCORE
from games.models.terms import FROM_THE_LOBBY, SLOW_CLOCKS, Origin, Terms, on_a_live_clock

# Several challenges are tried, because one may be withdrawn or accepted in the lobby at this very moment.
MOST_TRIES = 5
NEAR_SHOWN = 3


@transaction.atomic
def find_opponent(entrant: Entrant, terms: Terms, other_clocks: Sequence[int] = ()) -> Match:
    """Returns the match that has begun, or the player's challenge in the lobby. Asked twice, it gives the same.

    `other_clocks` are the seconds of more slow clocks that would do.
    """
    player, others = entrant.player, _checked(terms, other_clocks)
    require_may_enter(player, rated=terms.rated)
    policy.require(player, "pair_quickly")
    # Requests run one at a time, so that two players who press together find each other.
    locks.queue_for_pairing()
    if begun := _begun_already(entrant, terms):
        return begun
    own = _own_challenge(player, terms)
    if (match := _accept_best(entrant, terms, own, others)) is None:
        own = own or _post(entrant, terms)
        if others:
            _set_other_clocks(own, others)
        match = get_match(own.pk)
    if match.clock.is_live:
        presence.note_arrival(player)
    return match


@transaction.atomic
def widen(entrant: Entrant, *, match_id: str, other_clocks: Sequence[int]) -> Match:
    """Sets the other clocks of the player's challenge in the lobby. Returns it, or the match that they have found."""
    policy.require(entrant.player, "pair_quickly")
    locks.queue_for_pairing()
    own = _made_by(entrant.player, match_id)
    if not own.listed or own.ruleset:
        return own
    others = _checked(own.terms, other_clocks)
    if begun := _accept_best(entrant, own.terms, own, others):
        return begun
    _set_other_clocks(own, others)
    return own


def near(own: Match) -> list[Match]:
    """Other challenges that the maker of this one could take instead, those with the nearest clock first."""
    alike = on_a_live_clock() if own.clock.is_live else ~on_a_live_clock() | Q(clock_seconds=None)
    gap = Abs(Coalesce("clock_seconds", 2 * max(SLOW_CLOCKS)) - (own.clock_seconds or 2 * max(SLOW_CLOCKS)))
    of_people = listing.open_challenges(own.maker.player).filter(policy.able_to("pair_quickly", "seats__player__"))
    return list(of_people.order_by(Case(When(alike, then=0), default=1), gap, "created_at")[:NEAR_SHOWN])


@transaction.atomic
def take_instead(entrant: Entrant, *, own_id: str, match_id: str) -> Match:
    """Accepts a challenge and withdraws the player's own. If someone has accepted that meanwhile, returns it."""
    locks.queue_for_pairing()
    return _accept_in_place_of(_made_by(entrant.player, own_id), get_match(match_id), entrant)


def _made_by(player: User, match_id: str) -> Match:
    match = get_match(match_id)
    if match.origin not in FROM_THE_LOBBY or match.maker.player != player:
        raise not_found()
    return match


def _checked(terms: Terms, other_clocks: Sequence[int]) -> list[int]:
    if other_clocks and not {terms.clock.seconds, *other_clocks} <= set(SLOW_CLOCKS):
        raise Malformed(f"Only slow clocks go together: {', '.join(map(str, SLOW_CLOCKS))} seconds.")
    return sorted(set(other_clocks) - {terms.clock.seconds})


def _set_other_clocks(own: Match, others: list[int]) -> None:
    Match.objects.filter(pk=own.pk, status=Match.Status.WAITING).update(other_clocks=others or None)


def waiting() -> QuerySet[Match]:
    return Match.objects.filter(on_a_live_clock(), listed=True, origin=Origin.QUICK)


def pair_the_waiting() -> None:
    """Pairs players who both wait on the same terms, as happens if one was away or busy when the other pressed."""
    ready = Seat.objects.filter(match__in=waiting(), is_maker=True).exclude(live.is_busy() | presence.has_gone())
    columns = ("match__clock_seconds", "match__increment_seconds", "match__rated")
    crowded = set(ready.values_list(*columns).annotate(count=Count("pk")).filter(count__gt=1).values_list(*columns))
    for seat in ready.select_related("match").order_by("-match__created_at") if crowded else ():
        terms = seat.match.terms
        if (
            (*terms.clock.columns().values(), terms.rated) in crowded
            and seat.player
            and _best_first(seat.player, terms)
        ):
            with transaction.atomic():
                locks.queue_for_pairing()
                if ready.filter(pk=seat.pk).exists():
                    nonce = None if seat.nonce_by_server else seat.nonce
                    _accept_best(Entrant(seat.player, nonce, seat.team), terms, seat.match)


def _on(terms: Terms, matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(**terms.clock.columns(), rated=terms.rated, aids=terms.aids, ruleset__isnull=True)


def _on_any_slow_clock(terms: Terms, matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(clock_seconds__in=SLOW_CLOCKS, rated=terms.rated, aids=terms.aids, ruleset__isnull=True)


def _own_challenge(player: User, terms: Terms) -> Match | None:
    return _on(terms, Match.objects.filter(listed=True, seats__player=player)).first()


def _begun_already(entrant: Entrant, terms: Terms) -> Match | None:
    """The match that an earlier copy of this request began, found by its nonce, or else the player's live match."""
    begun = Match.objects.filter(status=Match.Status.PLAYING, origin__in=FROM_THE_LOBBY)
    if entrant.nonce:
        alike = _on_any_slow_clock(terms, begun) if terms.clock.is_slow else _on(terms, begun)
        sent_before = alike.filter(seats__player=entrant.player, seats__nonce=as_nonce(entrant.nonce))
        if match := sent_before.first():
            return match
    seat = live.live_seats().filter(player=entrant.player).first() if terms.clock.is_live else None
    return get_match(seat.match_id) if seat else None


def _best_first(player: User, terms: Terms, others: Sequence[int] = ()) -> list[tuple[str, int | None]]:
    """The ids of challenges, each with a clock that suits both. The nearest rating, then the longest wait, is first."""
    own_score = Rating.objects.filter(player=player).values_list("score", flat=True).first() or FIRST_SCORE
    makers_score = Seat.objects.filter(match=OuterRef("pk"), is_maker=True).values("player__rating__score")
    of_people = listing.open_challenges(player).filter(policy.able_to("pair_quickly", "seats__player__"))
    if terms.clock.is_live:
        unheard_of = Seat.objects.filter(presence.is_unheard_of(), match__listed=True, is_maker=True)
        of_people = of_people.exclude(pk__in=unheard_of.values("match"))
    alike = (_on_any_slow_clock if terms.clock.is_slow else _on)(terms, of_people)
    ranked = alike.alias(score=Coalesce(Subquery(makers_score), FIRST_SCORE))
    ranked = ranked.order_by(Abs(F("score") - own_score), "created_at").prefetch_related(None)
    found = []
    for match_id, seconds, his_others in ranked.values_list("pk", "clock_seconds", "other_clocks"):
        shared = [one for one in (seconds, *(his_others or ())) if one in (terms.clock.seconds, *others)]
        found += [(match_id, shared[0])] if shared else []
    return found[:MOST_TRIES]


def _accept_best(entrant: Entrant, terms: Terms, own: Match | None, others: Sequence[int] = ()) -> Match | None:
    for match_id, seconds in _best_first(entrant.player, terms, others):
        try:
            return _accept_in_place_of(own, get_match(match_id), entrant, seconds)
        except Refusal as refusal:
            if refusal.code == "malformed":
                raise
    return None


@transaction.atomic
def _accept_in_place_of(own: Match | None, challenge: Match, entrant: Entrant, seconds: int | None = None) -> Match:
    """Withdraws `own` and accepts `challenge`, or returns `own` if someone has accepted that meanwhile.

    `seconds` is the clock to play on, if quick pairing has chosen one. Its lock keeps the other clocks from changing.
    """
    challenges.lock_for_accepting(challenge, entrant.player, *([own.pk] if own else []))
    if seconds and (begun := _begun_already(entrant, challenge.terms)):
        return begun
    if own:
        own = get_match(own.pk, lock=True)
        if own.status == Match.Status.PLAYING:
            return own
        if own.status == Match.Status.WAITING:
            play.call_off(match=own)
    if seconds and seconds != challenge.clock_seconds:
        Match.objects.filter(pk=challenge.pk, status=Match.Status.WAITING).update(clock_seconds=seconds)
    return challenges.accept(match_id=challenge.pk, player=entrant.player, nonce=entrant.nonce, team=entrant.team)


def _post(entrant: Entrant, terms: Terms) -> Match:
    if terms.clock.is_live:
        live.require_free(entrant.player, is_asking=True)
    return challenges.create_match(entrant, terms, origin=Origin.QUICK)
