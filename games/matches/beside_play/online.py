"""Who is shown that an opponent is online. Only what a page reports counts, and never a move, so none is betrayed."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import policy
from games.matches import locks
from games.models import Match, Seat
from games.models.clocks import Online

# A page that is being looked at says so every few seconds, and its socket passes that on at the first of these.
NOTED_EVERY, LASTS = timedelta(seconds=30), timedelta(seconds=75)


def note(player_ids: Collection[int]) -> None:
    rows = [Online(pk=player, until=timezone.now() + LASTS) for player in sorted(player_ids)]
    Online.objects.bulk_create(rows, update_conflicts=True, unique_fields=["player"], update_fields=["until"])


@transaction.atomic
def prune() -> None:
    now = timezone.now()
    locks.in_order(Online.objects.exclude(until__range=(now, now + 2 * LASTS))).delete()


def choose(*, player: User, is_shown: bool) -> None:
    player.hides_presence = not is_shown
    player.save(update_fields=["hides_presence"])


def see_each_other(seat: Seat) -> bool:
    """Whether the two players of a running match may be shown that the other is there."""
    player, opponent = seat.player, seat.opponent.player
    is_running = seat.match.status == Match.Status.PLAYING
    return bool(is_running and player and opponent and _visible_to(player).filter(pk=opponent.pk).exists())


def online_among(player: User, opponent_ids: Collection[int]) -> set[int]:
    now = timezone.now()
    people = Online.objects.filter(pk__in=opponent_ids, until__gt=now).values("pk")
    opponents = _visible_to(player).filter(Q(pk__in=people) | Q(online_until__gt=now), pk__in=opponent_ids)
    return set(opponents.values_list("pk", flat=True))


def _visible_to(player: User) -> QuerySet[User]:
    """Whoever hides his own presence is shown nobody's."""
    if player.hides_presence or not policy.can(player, "play"):
        return User.objects.none()
    return User.objects.filter(policy.reachable_by(player), hides_presence=False)
