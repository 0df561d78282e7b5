from accounts.models import Block, User


def either_blocks(one: User, another: User) -> bool:
    pair = (one.pk, another.pk)
    return Block.objects.filter(blocker__in=pair, blocked__in=pair).exists()
