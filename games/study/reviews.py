"""Reviews of finished matches: asked for by anyone, made once in the background, and kept."""

import atexit
import logging
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games import limits
from games.bots.thinker import NoAnswer, PlayerFailed, Thinker
from games.coach import REVIEW_VERSION
from games.errors import Refusal
from games.models import Action, Match, Review
from games.models.leases import REVIEWS
from games.study import records
from games.wording import gettext_noop

logger = logging.getLogger(__name__)
MOST_TRIES = 3
LATEST_MATCHES = 20
ASK_AGAIN_SECONDS = 1

# The lowest priority that there is, so that a review only gets the time which moves and the computer leave.
thinker = Thinker(niceness=19)
atexit.register(thinker.stop)


def review_of(match: Match, *, asker: int | str) -> dict[str, Any] | None:
    """None while it is being made. `asker` is a player's id or a visitor's address."""
    if match.status != Match.Status.FINISHED:
        raise Refusal("not_over", gettext_noop("A match can be reviewed only when it is over."))
    if match.started_at is None:
        raise Refusal("not_found", gettext_noop("This match never started, so there is nothing to review."))
    review = Review.objects.filter(match=match).first()
    if review is None:
        limits.spend("reviews", asker)
        Review.objects.bulk_create([Review(match=match, due_at=timezone.now())], ignore_conflicts=True)
    elif review.data is None and review.due_at is None:
        raise Refusal("not_possible", gettext_noop("The coach could not review this match."))
    elif review.data and review.data.get("version") != REVIEW_VERSION:
        limits.spend("reviews", asker)
        Review.objects.filter(match=match, due_at=None).update(data=None, due_at=timezone.now(), tries=0)
        return None
    return review.data if review else None


def current_reviews() -> QuerySet[Review]:
    """Those that today's coach made. An older one is made again when it is next asked for."""
    return Review.objects.filter(data__version=REVIEW_VERSION)


def stored_review(match: Match) -> dict[str, Any] | None:
    return current_reviews().filter(match=match).values_list("data", flat=True).first()


def latest_mistakes(player: User) -> list[tuple[str, str, list[dict[str, Any]]]]:
    """For each of the player's latest matches that has a review: its id, his side, and both sides' mistakes."""
    latest = player.seats.filter(finished_at__isnull=False).order_by("-finished_at", "-pk")[:LATEST_MATCHES]
    sides = list(latest.values_list("match", "side"))
    found = dict(current_reviews().filter(match__in=dict(sides)).values_list("match", "data__mistakes"))
    return [(match_id, side, found[match_id]) for match_id, side in sides if match_id in found]


def make_due_review() -> int:
    """Makes the review that has waited longest, if there is one."""
    if not (claimed := REVIEWS.claim(REVIEWS.due(), 1)):
        return 0
    [review] = claimed
    try:
        # A record leaves out action 0, the start.
        by_orders = review.match.actions.filter(actor=Action.Actor.ORDERS).values_list(F("number") - 1, flat=True)
        data = thinker.ask("games.coach.review:review_of", records.record_of(review.match), set(by_orders))
        REVIEWS.release(claimed, None, data=data)
    except ObjectDoesNotExist:
        # A lost practice match was taken back meanwhile, and its review went with it.
        pass
    except (NoAnswer, PlayerFailed) as fault:
        logger.error("The review of match %s failed: %s", review.pk, fault)
        is_hopeless = isinstance(fault, PlayerFailed) or review.tries + 1 >= MOST_TRIES
        REVIEWS.release(claimed, None if is_hopeless else timezone.now(), tries=review.tries + 1)
    return 1
