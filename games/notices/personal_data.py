"""What the notices hold about a player: its export, its hand-over from a guest, and its deletion."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from accounts.models import User
from config.plumbing import localmail
from games.models import Mail, Match, Notice, NoticePreferences, Receiver
from games.notices import inbox, preferences
from games.notices.deliveries import receivers
from games.notices.kinds import TOPICS
from games.notices.outbox import PRUNED_AT_ONCE


def export(player: User) -> dict[str, Any]:
    """It leaves out the receivers' addresses and secrets, because a download gets passed around."""
    chosen = preferences.preferences_of(player)
    mail = {topic: preferences.wants(chosen, "mail", topic) for topic in TOPICS}
    pairs = ((channel, topic) for channel in preferences.CHANNELS for topic in TOPICS if channel != "mail")
    muted = sorted(".".join(pair) for pair in pairs if not preferences.wants(chosen, *pair))
    return {
        "mail": {"turns": chosen.turns if mail.pop("turn") else "off", "digest_hour": chosen.digest_hour, **mail},
        "notices": inbox.notices_of(player),
        "notice_settings": {"muted": muted, **{name: getattr(chosen, name) for name in preferences.QUIET_HOURS}},
        "receivers": [
            {"form": one.form, "host": receivers.host_of(one), "created_at": one.created_at, "off_at": one.off_at}
            for one in player.receivers.order_by("pk")
        ],
    }


def hand_over(guest: User, player: User, matches: QuerySet[Match]) -> None:
    """The guest's webhooks stay behind: whoever had this browser before must not hear the account's news."""
    for model in (Notice, Mail):
        model.objects.filter(player=guest, match__in=matches).update(player=player)


def forget_old_news(player: User) -> bool:
    """Deletes some of a long history, ahead of `forget_player`. False if there is little enough."""
    # Mail that may have gone to another address is left, because `forget_player` finds his addresses by it.
    mails = player.mails.filter(address__in=("", player.email))
    for rows in (mails, player.deliveries.all(), player.notices.all()):
        if len(old := list(rows.filter(due_at=None).values_list("pk", flat=True)[:PRUNED_AT_ONCE])) == PRUNED_AT_ONCE:
            return bool(rows.filter(pk__in=old).delete()[0])
    return False


def forget_player(player: User) -> None:
    """Call it before his address is removed. Other players' notices store no name, so they need no change."""
    used = {player.email, *player.mails.values_list("address", flat=True)}
    used.update(EmailAddress.objects.filter(user=player).values_list("email", flat=True))
    addresses = {address.lower() for address in used if address}
    # Anyone can type another player's address as his own, and must not be able to delete that player's mail so.
    own = EmailAddress.objects.filter(user=player, verified=True).values("email")
    taken = EmailAddress.objects.filter(email__in=addresses).exclude(user=player).exclude(email__in=own)
    addresses.difference_update(taken.values_list("email", flat=True))
    Mail.objects.alias(to=Lower("address")).filter(Q(player=player) | Q(player=None, to__in=addresses)).delete()
    if addresses:
        transaction.on_commit(lambda: localmail.forget(addresses), robust=True)
    for model in (Receiver, Notice, NoticePreferences):
        model.objects.filter(player=player).delete()
