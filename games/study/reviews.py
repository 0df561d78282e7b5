"""Reviews of finished matches: asked for by anyone, made once in the background, and kept."""

import atexit
import logging
from typing import Any

from django.db.models import F
from django.utils import timezone

from games import limits
from games.bots.thinker import NoAnswer, PlayerFailed, Thinker
from games.errors import Refusal
from games.models import Action, Match, Review
from games.models.leases import REVIEWS
from games.study import records
from games.wording import gettext_noop

logger = logging.getLogger(__name__)
MOST_TRIES = 3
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
    return review.data if review else None


def stored_review(match: Match) -> dict[str, Any] | None:
    return Review.objects.filter(match=match).values_list("data", flat=True).first()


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
    except (NoAnswer, PlayerFailed) as fault:
        logger.error("The review of match %s failed: %s", review.pk, fault)
        is_hopeless = isinstance(fault, PlayerFailed) or review.tries + 1 >= MOST_TRIES
        REVIEWS.release(claimed, None if is_hopeless else timezone.now(), tries=review.tries + 1)
    return 1
