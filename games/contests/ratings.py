"""Ratings, by openskill's Plackett-Luce model. Each function runs on locked matches."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone
from openskill.models import PlackettLuce

from games.matches.tallies import FIRST_RATED_TURN
from games.models import Match, Rating, Seat
from games.models.players import FIRST_SCORE

MODEL = PlackettLuce()
SCORE_PER_MU = 40
# A win is not rated if the winner leads that opponent by this many wins, so that no account can feed another.
LONGEST_LEAD = 3
LEAD_LASTS = timedelta(days=30)
CHANGE_FIELDS = ["mu_change", "sigma_change", "score_change"]


def score_of(mu: float, sigma: float) -> int:
    """The rating as shown. One deviation is subtracted, so that a lucky newcomer does not top the leaderboard."""
    return round(FIRST_SCORE + SCORE_PER_MU * ((mu - MODEL.mu) - (sigma - MODEL.sigma)))


def rate(*, match: Match) -> None:
    """Applies a finished match's result, once."""
    seats = list(match.sides.values())
    if not (match.result and match.result.counts and _can_count(match)):
        return
    ratings = _locked_ratings(seats)
    # The lead is read under the ratings' locks, so that matches which end together count each other.
    if any(seat.side == match.winner and _lead_of(seat) >= LONGEST_LEAD for seat in seats):
        return
    ranks = [0.0 if match.winner in ("", seat.side) else 1.0 for seat in seats]
    teams = MODEL.rate([[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings], ranks=ranks)
    for seat, rating, (new,) in zip(seats, ratings, teams, strict=True):
        seat.mu_change, seat.sigma_change = new.mu - rating.mu, new.sigma - rating.sigma
        seat.score_change = score_of(new.mu, new.sigma) - rating.score
        seat.save(update_fields=CHANGE_FIELDS)
        _set(rating, new.mu, new.sigma, rating.matches + 1)


def lock_before_ending(matches: Iterable[Match]) -> None:
    """Locks all the ratings before a transaction ends several matches. Match by match, it could deadlock."""
    _locked_ratings([seat for match in matches if _can_count(match) for seat in match.sides.values()])


def _can_count(match: Match) -> bool:
    if not match.rated or match.turn < FIRST_RATED_TURN or match.sides["red"].mu_change is not None:
        return False
    # A match between a player and his own bot, or two of his bots, is not rated, because he controls both sides.
    return len({seat.player and (seat.player.owner_id or seat.player.pk) for seat in match.sides.values()}) > 1


def undo(*, match: Match) -> None:
    """Takes back what the match gave and took. Later matches keep their own changes."""
    seats = [seat for seat in match.sides.values() if seat.mu_change is not None]
    for seat, rating in zip(seats, _locked_ratings(seats), strict=True):
        sigma = min(rating.sigma - (seat.sigma_change or 0), MODEL.sigma)
        _set(rating, rating.mu - (seat.mu_change or 0), sigma, rating.matches - 1)
        seat.mu_change = seat.sigma_change = seat.score_change = None
        seat.save(update_fields=CHANGE_FIELDS)


def _lead_of(seat: Seat) -> int:
    """The player's recent rated wins over this opponent, less his losses."""
    recent = Seat.objects.filter(
        player=seat.player,
        match__seats__player=seat.opponent.player,
        match__finished_at__gt=timezone.now() - LEAD_LASTS,
        mu_change__isnull=False,
    )
    return sum(1 if winner == side else -1 for side, winner in recent.values_list("side", "match__winner") if winner)


def _locked_ratings(seats: list[Seat]) -> list[Rating]:
    first = {"mu": MODEL.mu, "sigma": MODEL.sigma, "score": FIRST_SCORE}
    # Always in the same order, so that two matches that end together cannot deadlock.
    ratings = {
        player_id: Rating.objects.select_for_update().get_or_create(player_id=player_id, defaults=first)[0]
        for player_id in sorted({seat.player_id or 0 for seat in seats})
    }
    return [ratings[seat.player_id or 0] for seat in seats]


def _set(rating: Rating, mu: float, sigma: float, matches: int) -> None:
    rating.mu, rating.sigma, rating.score, rating.matches = mu, sigma, score_of(mu, sigma), matches
    rating.save()
