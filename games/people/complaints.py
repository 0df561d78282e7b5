"""Blocking another player, and reporting a player, a tournament or a club."""

from django.db import transaction

from accounts.models import Block, User
from games import limits, policy
from games.errors import Malformed
from games.matches import access
from games.matches.starting import challenges
from games.matches.typed_text import checked_text
from games.models import Club, Report, Tournament
from games.notices import triggers
from games.wording import gettext_noop

LONGEST_REPORT = 2000


@transaction.atomic
def block(*, player: User, other: User) -> None:
    """Ends the challenges between the two. Matches under way go on, without chat."""
    if other == player:
        raise Malformed(gettext_noop("You cannot block yourself."))
    Block.objects.get_or_create(blocker=player, blocked=other)
    player.follows.filter(followed=other).delete()
    challenges.close_refused(player)


def unblock(*, player: User, other: User) -> None:
    Block.objects.filter(blocker=player, blocked=other).delete()


def report(*, player: User, other: User, text: str, match_id: str | None = None) -> Report:
    """A report about a match lets staff read its chat, so it must be one between these two."""
    match = access.get_match(match_id) if match_id else None
    if match and not match.is_played_by(player):
        raise access.not_found()
    if match and not match.is_played_by(other):
        raise Malformed(gettext_noop("%(name)s did not play in that match.", name=other.shown_name_to(player)))
    return _file(player, other, text, match=match)


def report_tournament(*, player: User, tournament: Tournament, text: str) -> Report:
    """The caller has made sure that the player may see it. The same holds for a club."""
    if tournament.maker is None:
        raise Malformed(gettext_noop("The site itself runs this tournament."))
    return _file(player, tournament.maker, text, tournament=tournament, title=tournament.name)


def report_club(*, player: User, club: Club, text: str) -> Report:
    return _file(player, club.leader, text, club=club, title=club.name)


@transaction.atomic
def _file(player: User, other: User, text: str, **about: object) -> Report:
    policy.require(player, "play")
    if other == player:
        raise Malformed(gettext_noop("You cannot report yourself."))
    report = {"reporter": player, "reported": other, "text": checked_text(text, "A report", LONGEST_REPORT), **about}
    if sent_before := Report.objects.filter(**report, closed_at=None).first():
        return sent_before
    limits.spend("reports", player.pk)
    filed = Report.objects.create(**report)
    triggers.reported(filed)
    return filed
