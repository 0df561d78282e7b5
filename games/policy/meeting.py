"""Whether one player may reach another, and if not, why. A block of a person holds for his bots too."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Literal

from django.db.models import Q

from accounts.models import Block, User
from games.errors import Refusal
from games.policy.abilities import ONLY_IN_THE_CLUB, able_to, can, refusal_for
from games.policy.visibility import club_mates, is_known_to_all, known_to, share_a_club
from games.wording import gettext_noop

# "play" is to start a match with the other player, and "join" is to enter that player's club or tournament.
Purpose = Literal["challenge", "play", "chat", "offer_draw", "nudge", "join"]
# In a match that goes on, a suspended opponent can still be written to.
IN_A_MATCH = ("chat", "offer_draw")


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
        if purpose == "challenge" and asker and not (is_known_to_all(asker) or self.are_club_mates):
            return Refusal("forbidden", ONLY_IN_THE_CLUB)
        if purpose == "offer_draw":
            # Whoever has blocked his opponent may still want to end their match with a draw.
            is_welcome = self.blockers.isdisjoint(_with_owner(other))
        else:
            are_known = (is_known_to_all(other) and (not asker or is_known_to_all(asker))) or self.are_club_mates
            is_welcome = (purpose in (*IN_A_MATCH, "join") or can(other, "play")) and are_known and not self.blockers
        return None if is_welcome else Refusal("forbidden", _reason(purpose, other.shown_name))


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
    reachable = able_to("play") & known_to(asker)
    if asker is None:
        return reachable
    for his_end, other_end in (("blocker", "blocked"), ("blocked", "blocker")):
        others = Block.objects.filter(**{f"{his_end}__in": _with_owner(asker)}).values(other_end)
        reachable &= ~Q(pk__in=others) & ~Q(owner__in=others)
    return reachable if can(asker, "meet_strangers") else reachable & Q(pk__in=club_mates(asker))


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
        "join": gettext_noop("You cannot enter this tournament."),
    }[purpose]


def _with_owner(player: User) -> list[int]:
    return [player.pk, player.owner_id] if player.owner_id else [player.pk]
