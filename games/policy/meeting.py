"""Whether one player may reach another, and if not, why. A block of a person holds for his bots too."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Literal

from django.db.models import Q

from accounts.models import Audience, Block, User
from games.errors import Refusal
from games.models import Follow, Match
from games.models.terms import BETWEEN_FRIENDS, MatchKind
from games.policy.abilities import ONLY_IN_THE_CLUB, able_to, can, refusal_for
from games.policy.visibility import club_mates, has_played, share_a_club, trusts
from games.wording import gettext_noop

# "play" is to start a match that both have asked for, "join" is to enter the other's club or tournament, and "notify"
# is to cause him a notice.
Purpose = Literal["challenge", "play", "chat", "offer_draw", "nudge", "notify", "join"]
# In a match that goes on, a suspended opponent can still be written to.
IN_A_MATCH = ("chat", "offer_draw", "notify")
MUTED = gettext_noop("The staff have turned off your chat for a while.")


class _Two:
    """What stands between two players. Each fact is read only if it is needed, and only once."""

    def __init__(self, asker: User | None, other: User) -> None:
        self.asker, self.other = asker, other

    @cached_property
    def are_club_mates(self) -> bool:
        return self.asker is not None and share_a_club(self.asker, self.other)

    @cached_property
    def blockers(self) -> set[int]:
        """Those on either side who have blocked someone on the other."""
        if self.asker is None:
            return set()
        his, theirs = _with_owner(self.asker), _with_owner(self.other)
        between = Q(blocker__in=theirs, blocked__in=his) | Q(blocker__in=his, blocked__in=theirs)
        return set(Block.objects.filter(between).values_list("blocker", flat=True))

    def refusal(self, purpose: Purpose) -> Refusal | None:
        asker, other = self.asker, self.other
        if asker and (own := refusal_for(asker, "play")):
            return own
        if not other.is_active and purpose != "join":
            return Refusal("not_possible", gettext_noop("Your opponent's account no longer exists."))
        if purpose == "challenge" and asker and not (can(asker, "meet_strangers") or self.are_club_mates):
            return Refusal("forbidden", ONLY_IN_THE_CLUB)
        if purpose == "chat" and asker and asker.is_muted:
            return Refusal("forbidden", MUTED)
        if purpose == "offer_draw":
            # Whoever has blocked his opponent may still want to end their match with a draw.
            is_welcome = self.blockers.isdisjoint(_with_owner(other))
        else:
            may_meet = all(map(_meets_strangers, (asker, other))) or self.are_club_mates
            is_welcome = (purpose in (*IN_A_MATCH, "join") or can(other, "play")) and may_meet and not self.blockers
        if purpose == "challenge" and other.challenged_by != Audience.ANYONE:
            is_welcome = is_welcome and User.objects.filter(_takes_challenges_of(asker), pk=other.pk).exists()
        if purpose == "chat" and Audience.NOBODY in (other.written_to_by, asker and asker.written_to_by):
            is_welcome = False
        return None if is_welcome else Refusal("forbidden", _reason(purpose, other.shown_name_to(asker)))


def refusal_between(asker: User | None, other: User, purpose: Purpose) -> Refusal | None:
    """Why `asker` may not reach `other`, or None. The message never reveals a block, a suspension or a club."""
    return _Two(asker, other).refusal(purpose)


def refused_among(asker: User, other: User, purposes: Iterable[Purpose]) -> dict[str, bool]:
    two = _Two(asker, other)
    return {purpose: two.refusal(purpose) is not None for purpose in purposes}


def require_between(asker: User, other: User, purpose: Purpose) -> None:
    if refusal := refusal_between(asker, other, purpose):
        raise refusal


def reachable_by(asker: User | None) -> Q:
    """`refusal_between(asker, user, "play")` as a condition on users. The asker's own standing is not checked."""
    if asker is None:
        return able_to("play") & able_to("meet_strangers")
    mates = Q(pk__in=club_mates(asker))
    reachable = able_to("play") & (able_to("meet_strangers") | mates if can(asker, "meet_strangers") else mates)
    for his_end, other_end in (("blocker", "blocked"), ("blocked", "blocker")):
        others = Block.objects.filter(**{f"{his_end}__in": _with_owner(asker)}).values(other_end)
        reachable &= ~Q(pk__in=others) & ~Q(owner__in=others)
    return reachable


def challengeable_by(asker: User | None) -> Q:
    """As `reachable_by`, for the purpose "challenge"."""
    return reachable_by(asker) & _takes_challenges_of(asker)


def _takes_challenges_of(asker: User | None) -> Q:
    """A player's people are those whom he has played or follows, and his clubs. A child's parent has the last word."""
    if asker is None:
        return Q(challenged_by=Audience.ANYONE)
    is_child = able_to("have_parent")
    follows_him = Q(pk__in=Follow.objects.filter(followed=asker).values("follower")) & ~is_child
    people = Q(challenged_by=Audience.HIS_PEOPLE) & (has_played(asker) | follows_him | trusts(asker))
    return Q(challenged_by=Audience.ANYONE) | people | (is_child & trusts(asker))


def may_type_freely(match: Match) -> bool:
    """Whether the chat takes any text. If not, both sides have only the set phrases."""
    has_strangers = match.kind == MatchKind.PEOPLE and match.origin not in BETWEEN_FRIENDS
    for seat in match.sides.values():
        if seat.player and can(seat.player, "log_in"):
            if not can(seat.player, "type_to_strangers" if has_strangers else "type_to_friends"):
                return False
            is_choosy = has_strangers and seat.player.written_to_by == Audience.HIS_PEOPLE
            if is_choosy and not seat.player.follows.filter(followed=seat.opponent.player_id).exists():
                return False
    return True


def _meets_strangers(player: User | None) -> bool:
    return can(player, "meet_strangers") or bool(player and not player.is_active)


def kept_apart(player_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these people of whom one has blocked the other."""
    blocks = Block.objects.filter(blocker__in=player_ids).values_list("blocker", "blocked")
    return set(map(frozenset, blocks))


def _reason(purpose: Purpose, name: str) -> str:
    return {
        "challenge": gettext_noop("You cannot challenge %(name)s.", name=name),
        "play": gettext_noop("%(name)s cannot play at the moment.", name=name),
        "chat": gettext_noop("Chat is closed between you and this player."),
        "offer_draw": gettext_noop("You cannot offer this player a draw."),
        "nudge": gettext_noop("You cannot nudge this player."),
        "notify": "",
        "join": gettext_noop("You cannot enter this tournament."),
    }[purpose]


def _with_owner(player: User) -> list[int]:
    return [player.pk, player.owner_id] if player.owner_id else [player.pk]
