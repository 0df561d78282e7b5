"""A live match needs its player at the board, so nobody is given a second while he plays one."""

from django.db.models import F, Q, QuerySet

from accounts.models import User
from games import policy
from games.errors import Refusal
from games.models import Entry, Match, Seat, Tournament
from games.models.terms import on_a_live_clock
from games.wording import gettext_noop


def live_seats() -> QuerySet[Seat]:
    """The seats of every match in progress on a live clock."""
    return Seat.objects.filter(on_a_live_clock("match__"), match__status=Match.Status.PLAYING)


def is_busy() -> Q:
    """A condition on seats: the player is in a live match, or a live tournament may pair him at any moment."""
    playing, expected = live_seats().values("player"), _expected_in_a_round().values("player")
    return ~policy.able_to("play_several_live", "player__") & (Q(player__in=playing) | Q(player__in=expected))


def require_free(player: User, *, is_asking: bool = False) -> None:
    """Refuses a player who is busy with live play. The caller must have locked him. A bot is never busy."""
    if policy.can(player, "play_several_live"):
        return
    name = player.shown_name_to(None)
    if live_seats().filter(player=player).exists():
        raise Refusal(
            "not_possible",
            gettext_noop("You are in a live match. Finish it before you start another.")
            if is_asking
            else gettext_noop("%(name)s is in another live match. Try again when it is over.", name=name),
        )
    if _expected_in_a_round().filter(player=player).exists():
        raise Refusal(
            "not_possible",
            gettext_noop("Your tournament’s next round may begin at any moment, so you cannot start a live match now.")
            if is_asking
            else gettext_noop("%(name)s cannot play at the moment.", name=name),
        )


def _expected_in_a_round() -> QuerySet[Entry]:
    """The entries of live tournaments whose next round begins automatically."""
    running = Tournament.objects.filter(on_a_live_clock(), status=Tournament.Status.RUNNING, waits_for_maker=False)
    return Entry.objects.filter(tournament__in=running.filter(round__lt=F("rounds")), has_withdrawn=False)
