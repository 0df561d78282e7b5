"""Quick pairing: one press accepts the open challenge that suits a player best, or else posts one."""

from django.db import transaction
from django.db.models import Count, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Abs, Coalesce

from accounts.models import User
from games import policy
from games.engine.dice import as_nonce
from games.errors import Refusal
from games.matches import listing, locks, play
from games.matches.access import get_match, require_may_enter
from games.matches.starting import challenges, live
from games.matches.starting.pairing import Entrant
from games.matches.timing import presence
from games.models import Match, Rating, Seat
from games.models.players import FIRST_SCORE
from games.models.terms import FROM_THE_LOBBY, Origin, Terms, on_a_live_clock

# Several challenges are tried, because one may be withdrawn or accepted in the lobby at this very moment.
MOST_TRIES = 5


@transaction.atomic
def find_opponent(entrant: Entrant, terms: Terms) -> Match:
    """Returns the match that has begun, or the player's challenge in the lobby. Asked twice, it gives the same."""
    player = entrant.player
    require_may_enter(player, rated=terms.rated)
    policy.require(player, "pair_quickly")
    # Requests run one at a time, so that two players who press together find each other.
    locks.queue_for_pairing()
    if begun := _begun_already(entrant, terms):
        return begun
    own = _own_challenge(player, terms)
    match = _accept_best(entrant, terms, own) or get_match((own or _post(entrant, terms)).pk)
    if match.clock.is_live:
        presence.note_arrival(player)
    return match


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
    return matches.filter(**terms.clock.columns(), rated=terms.rated, aids=terms.aids)


def _own_challenge(player: User, terms: Terms) -> Match | None:
    return _on(terms, Match.objects.filter(listed=True, seats__player=player)).first()


def _begun_already(entrant: Entrant, terms: Terms) -> Match | None:
    """The match that an earlier copy of this request began, found by its nonce, or else the player's live match."""
    begun = Match.objects.filter(status=Match.Status.PLAYING, origin__in=FROM_THE_LOBBY)
    if entrant.nonce:
        sent_before = _on(terms, begun).filter(seats__player=entrant.player, seats__nonce=as_nonce(entrant.nonce))
        if match := sent_before.first():
            return match
    seat = live.live_seats().filter(player=entrant.player).first() if terms.clock.is_live else None
    return get_match(seat.match_id) if seat else None


def _best_first(player: User, terms: Terms) -> list[Match]:
    """The nearest rating comes first, and among equals whoever has waited longest."""
    own_score = Rating.objects.filter(player=player).values_list("score", flat=True).first() or FIRST_SCORE
    makers_score = Seat.objects.filter(match=OuterRef("pk"), is_maker=True).values("player__rating__score")
    of_people = listing.open_challenges(player).filter(policy.able_to("pair_quickly", "seats__player__"))
    if terms.clock.is_live:
        unheard_of = Seat.objects.filter(presence.is_unheard_of(), match__listed=True, is_maker=True)
        of_people = of_people.exclude(pk__in=unheard_of.values("match"))
    open_ones = _on(terms, of_people).alias(score=Coalesce(Subquery(makers_score), FIRST_SCORE))
    return list(open_ones.order_by(Abs(F("score") - own_score), "created_at")[:MOST_TRIES])


def _accept_best(entrant: Entrant, terms: Terms, own: Match | None) -> Match | None:
    for challenge in _best_first(entrant.player, terms):
        try:
            return _accept_in_place_of(own, challenge, entrant, terms)
        except Refusal as refusal:
            if refusal.code == "malformed":
                raise
    return None


@transaction.atomic
def _accept_in_place_of(own: Match | None, challenge: Match, entrant: Entrant, terms: Terms) -> Match:
    """Withdraws `own` and accepts `challenge`, or returns `own` if someone has accepted that meanwhile."""
    challenges.lock_for_accepting(challenge, entrant.player, *([own.pk] if own else []))
    if begun := _begun_already(entrant, terms):
        return begun
    if own:
        own = get_match(own.pk, lock=True)
        if own.status == Match.Status.PLAYING:
            return own
        if own.status == Match.Status.WAITING:
            play.call_off(match=own)
    return challenges.accept(match_id=challenge.pk, player=entrant.player, nonce=entrant.nonce, team=entrant.team)


def _post(entrant: Entrant, terms: Terms) -> Match:
    if terms.clock.is_live:
        live.require_free(entrant.player, is_asking=True)
    return challenges.create_match(entrant, terms, origin=Origin.QUICK)
