"""A player of any kind in the policy's table. A new kind needs nothing here."""

from accounts import children
from accounts.models import User
from games import policy
from games.policy.abilities import FLAGS
from tests.support.matches import PIN, make_player


def player_of(kind, club):
    """A member of the club if that kind can be one."""
    player = make_player(**{flag: one == kind for one, flag in FLAGS.items()})
    User.objects.filter(pk=player.pk).update(nickname=player.username)
    if not policy.can(player, "get_mail"):
        player.emailaddress_set.all().delete()
    if policy.can(player, "have_parent"):
        player.save(update_fields=children.make_child(player, PIN))
    if policy.can(player, "join_clubs") or policy.can(player, "be_led"):
        club.memberships.create(player=player)
    return User.objects.get(pk=player.pk)
