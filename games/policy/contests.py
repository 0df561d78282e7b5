"""Who leads a club, who runs a tournament, and who may see one."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.models import Club, Tournament
from games.models.tournaments import IN_ROUNDS
from games.policy.abilities import able_to, can

# A tournament's name is free text on a public page, so it is not listed while its maker's account is younger than this.
NEW_FOR = timedelta(days=7)


def clubs_led_by(player: User) -> QuerySet[Club]:
    helping = player.memberships.filter(is_co_leader=True).values("club")
    return Club.objects.filter(Q(leader=player) | Q(pk__in=helping))


def leads(player: User | None, club: Club | None) -> bool:
    if not (player and club):
        return False
    return club.leader_id == player.pk or club.memberships.filter(player=player, is_co_leader=True).exists()


def runs(player: User | None, tournament: Tournament) -> bool:
    """Every leader of a club runs its tournaments, whoever made them."""
    return leads(player, tournament.club) if tournament.club_id else bool(player and tournament.maker_id == player.pk)


def tournaments_for(reader: User | None) -> QuerySet[Tournament]:
    """The tournaments in rounds whose pages the reader may open. A hidden one is only for those who are in it."""
    seen = Q(club=None) if can(reader, "be_public") else Q(pk__in=[])
    if reader is None:
        return Tournament.objects.filter(seen, is_hidden=False, system__in=IN_ROUNDS)
    seen |= Q(club__in=reader.memberships.values("club"))
    own = _own(reader)
    return Tournament.objects.filter((seen & (Q(is_hidden=False) | own)) | (Q(club=None) & own), system__in=IN_ROUNDS)


def listed_tournaments(reader: User | None) -> QuerySet[Tournament]:
    """Those of `tournaments_for` that need no link to be found."""
    now = timezone.now()
    is_settled = Q(maker__date_joined__lte=now - NEW_FOR) | Q(maker__is_staff=True)
    may_speak = able_to("log_in", "maker__") & Q(maker__suspended_at=None) & ~Q(maker__muted_until__gt=now)
    is_history = Q(status=Tournament.Status.FINISHED, maker__is_active=False, maker__suspended_at=None)
    listed = Q(maker=None) | Q(club__isnull=False) | (is_settled & (may_speak | is_history))
    if reader and reader.is_bot:
        # A bot finds the tournaments that invite it by the list alone, and shows their names to nobody.
        listed |= Q(takes_bots=True) & may_speak
    return tournaments_for(reader).filter(listed | _own(reader) if reader else listed)


def is_listed(tournament: Tournament) -> bool:
    return listed_tournaments(None).filter(pk=tournament.pk).exists()


def _own(reader: User) -> Q:
    return Q(maker=reader) | Q(pk__in=reader.entries.values("tournament"))
