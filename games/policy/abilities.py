"""The kinds of player, against what each can do. A deleted account can do nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from django.conf import settings
from django.db.models import Q

from accounts.models import User
from games.errors import Refusal
from games.wording import gettext_noop

# A visitor is not logged in. A child has an account of his own, which a parent has locked. A club made a pupil's.
Kind = Literal["visitor", "person", "guest", "child", "pupil", "bot"]
FLAGS: dict[Kind, str] = {"guest": "is_guest", "child": "is_child", "pupil": "made_by_club", "bot": "is_bot"}
KINDS: tuple[Kind, ...] = ("person", *FLAGS)

SUSPENDED = gettext_noop("Your account is suspended.")
NO_GUESTS = gettext_noop("This site takes no guests. Sign up to play.")
NEEDS_AN_ACCOUNT = gettext_noop("That needs an account. Signing up keeps your matches.")
ONLY_IN_THE_CLUB = gettext_noop("Your account plays only within its club, and against the computer.")
ASK_THE_LEADER = gettext_noop("Your club’s leader looks after your account.")
NOT_FOR_A_CHILD = gettext_noop("A child’s account cannot do that.")
USUAL_REASONS = {
    "visitor": NEEDS_AN_ACCOUNT,
    "guest": NEEDS_AN_ACCOUNT,
    "child": NOT_FOR_A_CHILD,
    "pupil": ONLY_IN_THE_CLUB,
}


@dataclass(frozen=True)
class Ability:
    kinds: str
    # Whether a suspended player keeps the ability. Most that he keeps describe the account and permit no act.
    while_suspended: bool = False
    # What a kind that lacks the ability is told, if not the usual reason.
    reasons: Mapping[str, str] = field(default_factory=dict)


ABILITIES = {
    "log_in": Ability("person guest child pupil bot", while_suspended=True),
    # "play" also covers chatting, reporting and being sent notices.
    "play": Ability("person guest child pupil bot"),
    # A visitor who takes up the offer becomes a guest, or is led to sign up.
    "be_offered_matches": Ability("visitor person guest child pupil bot"),
    # If guests are turned off, `refusal_for` denies them this, but they can still "play" the matches that they have.
    "start_matches": Ability("visitor person guest child pupil bot"),
    # Club accounts play no rated matches, because a leader could create them to raise his own rating.
    "play_rated": Ability(
        "person child bot",
        reasons={
            "guest": gettext_noop("A rated match needs an account. Signing up keeps your matches."),
            "pupil": gettext_noop("An account that a club made plays no rated matches."),
        },
    ),
    "play_several_live": Ability("bot", while_suspended=True),
    "pair_quickly": Ability(
        "visitor person guest child",
        reasons={"bot": gettext_noop("Quick pairing is for people. A bot can post a challenge in the lobby.")},
    ),
    # To use the lobby and invitation links.
    "meet_strangers": Ability("visitor person guest child bot", while_suspended=True),
    # To be found by name, to have one's profile and replays seen by anyone, and to see strangers' tournaments.
    "be_public": Ability("visitor person guest bot", while_suspended=True),
    "type_to_friends": Ability("person guest bot", while_suspended=True),
    "type_to_strangers": Ability("person bot", while_suspended=True),
    # To lead a club, and to make or enter an open tournament.
    "organise": Ability("person bot"),
    "be_made_leader": Ability("person"),
    "join_clubs": Ability("person child bot"),
    # The site's league is rated, and is between people.
    "join_league": Ability("person child"),
    "join_club_league": Ability("person child pupil"),
    "own_bots": Ability("person"),
    "see_own_bots": Ability("person bot", while_suspended=True),
    # A webhook would send a child's nickname and chat to any server, unseen by a parent or a leader.
    "use_webhooks": Ability("person guest bot", while_suspended=True, reasons={"pupil": ASK_THE_LEADER}),
    # To open the page for programmers, which shows only those of tokens, bots and webhooks that the player may have.
    "connect_programs": Ability("person guest child bot", while_suspended=True, reasons={"pupil": ASK_THE_LEADER}),
    "get_mail": Ability("person child bot", while_suspended=True),
    # Anyone can become a guest again and again, so a guest triggers no push and is no evidence of an outage.
    "be_trusted": Ability("person child pupil bot", while_suspended=True),
    "have_profile": Ability("person child pupil bot", while_suspended=True),
    "be_listed": Ability("person bot"),
    # People need to know whether a bot would answer a challenge. Only his opponents learn that a person is online.
    "be_shown_online": Ability("bot", while_suspended=True),
    # Whoever has a guest's browser, a bot's token or a pupil's card has that account, and must not get the admin.
    "be_staff": Ability("person", while_suspended=True),
    "sign_up": Ability("visitor guest", while_suspended=True),
    # To change one's password, address, tokens and vacation.
    "manage_account": Ability("person child bot", while_suspended=True, reasons={"pupil": ASK_THE_LEADER}),
    "delete_account": Ability("person guest child bot", while_suspended=True, reasons={"pupil": ASK_THE_LEADER}),
    # A club's leader renames such an account, replaces its card, enters it in tournaments and deletes it.
    "be_led": Ability("pupil", while_suspended=True),
    # A parent chooses who may reach such an account, and lets it join a club.
    "have_parent": Ability("child", while_suspended=True),
    "choose_audience": Ability("person bot", while_suspended=True),
    "become_child": Ability("person"),
}


def kind_of(player: User | None) -> Kind:
    if player is None:
        return "visitor"
    return next((kind for kind, flag in FLAGS.items() if getattr(player, flag)), "person")


def labels_of(player: User | None) -> dict[str, bool]:
    """The kinds that others are told of, as the API names them. That someone is a child is never told."""
    return {label: kind_of(player) == label for label in ("guest", "bot")}


def of_kind(kind: str, path: str = "") -> Q:
    """`kind_of` as a condition. `path` leads from the filtered model to a user."""
    return Q(**{f"{path}{flag}": one == kind for one, flag in FLAGS.items() if kind in (one, "person")})


def refusal_for(player: User | None, ability: str) -> Refusal | None:
    row, kind = ABILITIES[ability], kind_of(player)
    if player and not player.is_active:
        return Refusal("forbidden", gettext_noop("Your login or token has ended."))
    if player and player.suspended_at and not row.while_suspended:
        return Refusal("forbidden", SUSPENDED)
    if kind not in row.kinds.split():
        reason = row.reasons.get(kind) or USUAL_REASONS.get(kind) or gettext_noop("This account cannot do that.")
        return Refusal("forbidden", reason)
    if ability in ("start_matches", "pair_quickly") and kind in ("visitor", "guest") and not settings.GUESTS:
        return Refusal("forbidden", NO_GUESTS)
    return None


def can(player: User | None, ability: str) -> bool:
    return refusal_for(player, ability) is None


def require(player: User | None, *abilities: str) -> None:
    for ability in abilities:
        if refusal := refusal_for(player, ability):
            raise refusal


def able_to(ability: str, path: str = "") -> Q:
    """`can` as a condition."""
    row = ABILITIES[ability]
    able = Q(**{f"{path}is_active": True}) & (Q() if row.while_suspended else Q(**{f"{path}suspended_at": None}))
    if "person" in row.kinds.split():
        return able & Q(**{f"{path}{flag}": False for kind, flag in FLAGS.items() if kind not in row.kinds.split()})
    return able & Q(*(of_kind(kind, path) for kind in row.kinds.split() if kind in FLAGS), _connector=Q.OR)
