"""All that the site holds about a person, and what becomes of each part.

The download, a guest's hand-over, deleting an account, clearing a guest and the privacy page all go through `HOLDINGS`.
A test fails on a foreign key to `User` that none of them names.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import AllowedFriend, Block, User
from games.display import Text
from games.display.spans import span
from games.matches import tallies
from games.matches.timing import presence
from games.models import Card, Follow, Match, Rating, Seat, SolvedPuzzle, StoredTally
from games.models.clocks import Online, Presence
from games.notices import outbox
from games.notices import personal_data as notices
from games.people import progress

Facts = dict[str, Any]
# Every other column of an erased account goes back to its default, so a new column is erased without being listed.
COLUMNS_KEPT = ("id", "date_joined", "suspended_at", "made_by_club", "is_bot", "owner")
SETTINGS = (
    *("last_login", "time_zone", "language", "team", "hides_presence", "login_name", "is_child", "challenged_by"),
    *("written_to_by", "suspended_at", "suspended_until", "suspended_because", "muted_until", "outfits"),
)
GUESTS_ARE_IDLE_AFTER = timedelta(days=30)
UNTIL_DELETED = _("Until the account is deleted.")
UNTIL_REMOVED = _("Until you remove them, or the account is deleted.")
FOR_GOOD = _("For good. Once the account is deleted, they say “Deleted player”.")


@dataclass(frozen=True)
class Holding:
    """One kind of personal data. By default it is not exported, not handed over from a guest, and not erased."""

    # These two stand on the privacy page. `kept` may use the periods of `stored_and_kept`.
    what: Text
    kept: Text
    # Its foreign keys to `User`.
    links: str = ""
    export: Callable[[User], Facts] = lambda player: {}
    # Whether a club's leader gets this part too, in the export of the accounts that the club made.
    for_the_leader: bool = False
    # Takes the guest, the account that he has logged in to, and the matches that go with him.
    hand_over: Callable[[User, User, QuerySet[Match]], object] = lambda guest, player, matches: None
    erase: Callable[[User], object] = lambda player: None


def _account(player: User) -> Facts:
    named = {name: getattr(player, name) for name in SETTINGS}
    return {"name": player.display_name, "guest": player.is_guest, "joined": player.date_joined, **named}


def _hand_over_follows(guest: User, player: User, matches: QuerySet[Match]) -> None:
    followed = guest.follows.exclude(followed=player).values_list("followed", flat=True)
    Follow.objects.bulk_create([Follow(follower=player, followed_id=pk) for pk in followed], ignore_conflicts=True)


def _hand_over_puzzles(guest: User, player: User, matches: QuerySet[Match]) -> None:
    solved = [SolvedPuzzle(player=player, number=number) for number in progress.solved_by(guest)]
    SolvedPuzzle.objects.bulk_create(solved, ignore_conflicts=True)


def _hand_over_seats(guest: User, player: User, matches: QuerySet[Match]) -> None:
    Seat.objects.filter(player=guest, match__in=matches).update(player=player)


def _erase_roles(player: User) -> None:
    player.groups.clear()
    player.user_permissions.clear()


def _hand_over_blocks(guest: User, player: User, matches: QuerySet[Match]) -> None:
    blocks = [Block(blocker=player, blocked_id=other) for other in guest.blocks.values_list("blocked", flat=True)]
    blocks += [Block(blocker_id=other, blocked=player) for other in guest.blocked_by.values_list("blocker", flat=True)]
    Block.objects.bulk_create([one for one in blocks if one.blocker_id != one.blocked_id], ignore_conflicts=True)


def _hand_over_reports(guest: User, player: User, matches: QuerySet[Match]) -> None:
    guest.reports_made.exclude(reported=player).update(reporter=player)
    guest.reports_received.exclude(reporter=player).update(reported=player)


def _reports(player: User) -> Facts:
    made = player.reports_made.select_related("reported")
    return {
        "reports": [
            {"about": one.title or one.reported.display_name_to(player), "text": one.text, "at": one.created_at}
            for one in made
        ]
    }


# The order matters: mail is erased before the addresses that find it, and seats move last as they define `matches`.
HOLDINGS = (
    Holding(
        _("Your name, settings and last login, and hashes of your password, recovery code and parent’s PIN"),
        _(
            "Until the account is deleted. A guest’s is cleared %(guests)s after the last visit, "
            "but the nickname stays in opponents’ matches."
        ),
        export=_account,
        for_the_leader=True,
    ),
    Holding(
        _("Notices and mail to you, and where you want them sent"),
        _("Notices and mail for %(notices)s. Your choices until you change them, or the account is deleted."),
        "Notice.player NoticePreferences.player Receiver.player Delivery.player Mail.player",
        export=notices.export,
        hand_over=notices.hand_over,
        erase=notices.forget_player,
    ),
    Holding(
        _("Your email address, if you give one"),
        UNTIL_DELETED,
        "EmailAddress.user",
        export=lambda player: {"addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified"))},
        erase=lambda player: EmailAddress.objects.filter(user=player).delete(),
    ),
    Holding(
        _("Hashes of your API tokens, or of your login card"),
        UNTIL_REMOVED,
        "ApiToken.user Card.player",
        export=lambda player: {"api_tokens": list(player.api_tokens.values("label", "created_at"))},
        erase=lambda player: (player.api_tokens.all().delete(), Card.objects.filter(player=player).delete()),
    ),
    Holding(
        _("Your bots"),
        UNTIL_REMOVED,
        "User.owner",
        export=lambda player: {"bots": list(player.bots.filter(is_active=True).values_list("username", flat=True))},
    ),
    Holding(
        _("The players whom you block"),
        UNTIL_REMOVED,
        "Block.blocker Block.blocked",
        export=lambda player: {
            "blocked": [one.blocked.display_name_to(player) for one in player.blocks.select_related("blocked")]
        },
        hand_over=_hand_over_blocks,
        erase=lambda player: Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete(),
    ),
    Holding(
        _("The players whom you follow"),
        UNTIL_REMOVED,
        "Follow.follower Follow.followed",
        export=lambda player: {
            "follows": [one.followed.display_name for one in player.follows.select_related("followed")]
        },
        hand_over=_hand_over_follows,
        erase=lambda player: Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete(),
    ),
    Holding(
        _("The players whom a parent has allowed"),
        UNTIL_REMOVED,
        "AllowedFriend.child AllowedFriend.friend",
        export=lambda player: {
            "allowed": [one.friend.display_name for one in player.allowed_friends.select_related("friend")]
        },
        erase=lambda player: AllowedFriend.objects.filter(Q(child=player) | Q(friend=player)).delete(),
    ),
    Holding(
        _("The puzzles that you have solved"),
        UNTIL_DELETED,
        "SolvedPuzzle.player",
        export=lambda player: {"puzzles_solved": progress.solved_by(player)},
        for_the_leader=True,
        hand_over=_hand_over_puzzles,
        erase=lambda player: player.solved_puzzles.all().delete(),
    ),
    Holding(
        _("The sums of your results and dice"),
        UNTIL_DELETED,
        "StoredTally.player",
        hand_over=lambda guest, player, matches: tallies.forget(
            [player.pk, *Seat.objects.filter(match__in=matches).values_list("player", flat=True)]
        ),
        erase=lambda player: StoredTally.objects.filter(player=player).delete(),
    ),
    Holding(
        _("Reports by you or about you"),
        FOR_GOOD,
        "Report.reporter Report.reported",
        _reports,
        hand_over=_hand_over_reports,
    ),
    Holding(
        _("Your rating"),
        _("For good, but it is shown to nobody once the account is deleted."),
        "Rating.player",
        lambda player: {
            "rating": Rating.objects.filter(player=player).values("score", "mu", "sigma", "matches").first()
        },
    ),
    Holding(
        _("Your vacations"),
        UNTIL_DELETED,
        "Vacation.player",
        export=lambda player: {"vacations": list(player.vacations.values("started_at", "ends_at", "active"))},
        erase=lambda player: player.vacations.all().delete(),
    ),
    Holding(
        _("When you last had a page open"),
        _("About %(presence)s."),
        "Presence.player Online.player",
        erase=lambda player: [rows.objects.filter(player=player).delete() for rows in (Presence, Online)],
    ),
    Holding(
        _("The clubs that you are in"),
        _("Until you leave them, or the account is deleted."),
        "Membership.player Club.leader",
        export=lambda player: {"clubs": list(player.memberships.values_list("club__name", flat=True))},
        for_the_leader=True,
        erase=lambda player: player.memberships.all().delete(),
    ),
    Holding(
        _("Your places in tournaments and leagues"),
        FOR_GOOD,
        "Entry.player Tournament.maker",
        lambda player: {"tournaments": list(player.entries.values("tournament", "nonce", name=F("tournament__name")))},
        for_the_leader=True,
    ),
    Holding(
        _("Staff roles, and the log of what the staff have done"),
        _("Roles until the account is deleted. The log for good."),
        "User_groups.user User_user_permissions.user LogEntry.user",
        erase=_erase_roles,
    ),
    Holding(
        _("Your matches, with their moves and chat, and your private notes"),
        _(
            "For good, because they are your opponents’ too. Once the account is deleted, "
            "your notes are gone, and they say “Deleted player”."
        ),
        "Seat.player",
        hand_over=_hand_over_seats,
        erase=lambda player: player.seats.update(notes="", pins=[], plan=None, orders=None, present_at=None),
    ),
    Holding(
        _("Cookies and your browser’s storage, for your login, your choices and what you have not yet sent"),
        _("A login for %(logins)s after your last visit. The rest stays in your browser until you clear it."),
    ),
    Holding(
        _("Your network address, to count requests against the limits"),
        _("In memory, for %(limits)s at most."),
    ),
)
ACCESS_LOG = Holding(
    _("The server’s log of each request, with its network address and the account’s number"),
    _("For as long as the server keeps its logs."),
)
BACKUPS = Holding(
    _("Backups of the site, which hold what was stored when they were made"),
    _("The site deletes its own after %(backups)s, once it has a newer one."),
)


def stored_and_kept() -> list[tuple[Text, str]]:
    """For the privacy page. Each period comes from the code or the setting that enforces it."""
    periods = {
        "guests": GUESTS_ARE_IDLE_AFTER,
        "backups": timedelta(days=settings.BACKUP_DAYS),
        "notices": outbox.KEPT_FOR,
        "presence": presence.SOON,
        "logins": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "limits": timedelta(seconds=max((seconds for _most, seconds in settings.RATE_LIMITS.values()), default=3600)),
    }
    in_words = {name: span(period) for name, period in periods.items()}
    in_use = (*HOLDINGS, *[ACCESS_LOG] * settings.ACCESS_LOG, *[BACKUPS] * settings.BACKUPS)
    return [(one.what, str(one.kept) % in_words) for one in in_use]


def export(player: User, *, for_the_leader: bool = False) -> Facts:
    parts = (holding.export(player) for holding in HOLDINGS if holding.for_the_leader or not for_the_leader)
    return {key: value for part in parts for key, value in part.items()}


def hand_over(guest: User, player: User, matches: QuerySet[Match]) -> None:
    for holding in HOLDINGS:
        holding.hand_over(guest, player, matches)


def erase(player: User, *, keep: tuple[str, ...] = ()) -> None:
    """Empties a locked account. Its row stays, so that opponents' matches stay whole. `keep` names more columns."""
    for holding in HOLDINGS:
        holding.erase(player)
    for column in User._meta.concrete_fields:
        if column.name not in (*COLUMNS_KEPT, *keep):
            setattr(player, column.attname, column.get_default())
    # No player can choose a name with a tilde.
    player.username, player.is_active, player.deleted_at = f"deleted~{player.pk}", False, timezone.now()
    player.set_unusable_password()
    player.save()
