"""A block of a person holds for his bots too, or he could go on through one of them."""

from django.db.models import Q

from accounts.models import Block, User


def either_blocks(one: User, another: User) -> bool:
    ones, others = _with_owner(one), _with_owner(another)
    return Block.objects.filter(
        Q(blocker__in=ones, blocked__in=others) | Q(blocker__in=others, blocked__in=ones)
    ).exists()


def kept_from(player: User, *, path: str = "") -> Q:
    """Everyone of whom `either_blocks` holds with him. `path` leads from the filtered model to a user."""
    own, found = _with_owner(player), Q()
    for his_end, other_end in (("blocker", "blocked"), ("blocked", "blocker")):
        others = Block.objects.filter(**{f"{his_end}__in": own}).values(other_end)
        found |= Q(**{f"{path}pk__in": others}) | Q(**{f"{path}owner__in": others})
    return found


def _with_owner(player: User) -> list[int]:
    return [player.pk, player.owner_id] if player.owner_id else [player.pk]
