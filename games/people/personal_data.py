"""All that the site holds about a person, and what becomes of each part.

The download, a guest's hand-over, deleting an account and clearing a guest all go through `HOLDINGS`. A test fails on a
foreign key to `User` that none of them names.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, User
from games.matches import tallies
from games.models import Card, Follow, Match, Rating, Seat, SolvedPuzzle, StoredTally
from games.models.clocks import Online, Presence
from games.notices import personal_data as notices
from games.people import progress

Facts = dict[str, Any]
# Every other column of an erased account goes back to its default, so a new column is erased without being listed.
COLUMNS_KEPT = ("id", "date_joined", "suspended_at", "made_by_club", "is_bot", "owner")


@dataclass(frozen=True)
class Holding:
    """One kind of personal data. By default it is not exported, not handed over from a guest, and not erased."""

    what: str
    # Its foreign keys to `User`.
    links: str = ""
    export: Callable[[User], Facts] = lambda player: {}
    # Whether a club's leader gets this part too, in the export of the accounts that the club made.
    for_the_leader: bool = False
    # Takes the guest, the account that he has logged in to, and the matches that go with him.
    hand_over: Callable[[User, User, QuerySet[Match]], object] = lambda guest, player, matches: None
    erase: Callable[[User], object] = lambda player: None


def _account(player: User) -> Facts:
    named = {name: getattr(player, name) for name in ("last_login", "time_zone", "language", "team", "hides_presence")}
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
    return {"reports": [{"about": one.reported.display_name, "text": one.text, "at": one.created_at} for one in made]}


# The order matters: mail is erased before the addresses that find it, and seats move last as they define `matches`.
HOLDINGS = (
    Holding("The account's name, settings and dates", export=_account, for_the_leader=True),
    Holding(
        "Notices, mail, webhooks and push subscriptions, and the choices about them",
        "Notice.player NoticePreferences.player Receiver.player Delivery.player Mail.player",
        export=notices.export,
        hand_over=notices.hand_over,
        erase=notices.forget_player,
    ),
    Holding(
        "Email addresses",
        "EmailAddress.user",
        export=lambda player: {"addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified"))},
        erase=lambda player: EmailAddress.objects.filter(user=player).delete(),
    ),
    Holding(
        "The hashes of API tokens and of a login card",
        "ApiToken.user Card.player",
        export=lambda player: {"api_tokens": list(player.api_tokens.values("label", "created_at"))},
        erase=lambda player: (player.api_tokens.all().delete(), Card.objects.filter(player=player).delete()),
    ),
    Holding(
        "Bots, which are deleted with their owner",
        "User.owner",
        export=lambda player: {"bots": list(player.bots.filter(is_active=True).values_list("username", flat=True))},
    ),
    Holding(
        "Blocks",
        "Block.blocker Block.blocked",
        export=lambda player: {
            "blocked": [one.blocked.display_name for one in player.blocks.select_related("blocked")]
        },
        hand_over=_hand_over_blocks,
        erase=lambda player: Block.objects.filter(Q(blocker=player) | Q(blocked=player)).delete(),
    ),
    Holding(
        "Whom he follows",
        "Follow.follower Follow.followed",
        export=lambda player: {
            "follows": [one.followed.display_name for one in player.follows.select_related("followed")]
        },
        hand_over=_hand_over_follows,
        erase=lambda player: Follow.objects.filter(Q(follower=player) | Q(followed=player)).delete(),
    ),
    Holding(
        "The puzzles that he has solved",
        "SolvedPuzzle.player",
        export=lambda player: {"puzzles_solved": progress.solved_by(player)},
        for_the_leader=True,
        hand_over=_hand_over_puzzles,
        erase=lambda player: player.solved_puzzles.all().delete(),
    ),
    Holding(
        "The sums of his matches, which are made again from those",
        "StoredTally.player",
        hand_over=lambda guest, player, matches: tallies.forget(
            [player.pk, *Seat.objects.filter(match__in=matches).values_list("player", flat=True)]
        ),
        erase=lambda player: StoredTally.objects.filter(player=player).delete(),
    ),
    Holding("Reports, which staff keep", "Report.reporter Report.reported", _reports, hand_over=_hand_over_reports),
    Holding(
        "The rating, which an annulment may still have to correct",
        "Rating.player",
        lambda player: {
            "rating": Rating.objects.filter(player=player).values("score", "mu", "sigma", "matches").first()
        },
    ),
    Holding(
        "Vacations",
        "Vacation.player",
        export=lambda player: {"vacations": list(player.vacations.values("started_at", "ends_at", "active"))},
        erase=lambda player: player.vacations.all().delete(),
    ),
    Holding(
        "When a page was last heard or looked at, for a few hours",
        "Presence.player Online.player",
        erase=lambda player: [rows.objects.filter(player=player).delete() for rows in (Presence, Online)],
    ),
    Holding(
        "Clubs. A leader must delete his before his account",
        "Membership.player Club.leader",
        export=lambda player: {"clubs": list(player.memberships.values_list("club__name", flat=True))},
        for_the_leader=True,
        erase=lambda player: player.memberships.all().delete(),
    ),
    Holding(
        "Tournaments and leagues, whose standings stay whole",
        "Entry.player Tournament.maker",
        lambda player: {"tournaments": list(player.entries.values("tournament", "nonce", name=F("tournament__name")))},
        for_the_leader=True,
    ),
    Holding(
        "Staff roles, and the staff log, which holds only ids",
        "User_groups.user User_user_permissions.user LogEntry.user",
        erase=_erase_roles,
    ),
    Holding(
        "Matches with their chat, which opponents keep; notes, pins, goals and orders. `export.py` streams them",
        "Seat.player",
        hand_over=_hand_over_seats,
        erase=lambda player: player.seats.update(notes="", pins=[], plan=None, orders=None, present_at=None),
    ),
)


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
