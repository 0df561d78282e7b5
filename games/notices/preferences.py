"""What a player wants on each channel, and whether a message may still go to him."""

from collections.abc import Mapping
from datetime import timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.matches.beside_play import chat
from games.models import Delivery, Mail, Match, NoticePreferences, Seat
from games.notices import frames, kinds
from games.notices.kinds import KINDS, OFF_BY_DEFAULT
from games.policy import can, refusal_between

CHANNELS = ("site", "mail", "push", "webhook")
QUIET_HOURS = ("has_quiet_hours", "quiet_from", "quiet_until")
UNWANTED = "The player has turned this off."


def preferences_of(player: User) -> NoticePreferences:
    return NoticePreferences.objects.filter(player=player).first() or NoticePreferences(player_id=player.pk)


def wants(preferences: NoticePreferences, channel: str, topic: str | None) -> bool:
    name, switches = f"{channel}.{topic}", preferences.switches
    return topic is None or bool(switches.get(name, switches.get(channel, name not in OFF_BY_DEFAULT)))


def muted_kinds(preferences: NoticePreferences, channel: str) -> set[str]:
    return {name for name, kind in KINDS.items() if not wants(preferences, channel, kind.topic)}


@transaction.atomic
def choose(*, player: User, switches: Mapping[str, bool | None] | None = None, **fields: object) -> None:
    """Changes only what it is given, and applies that to the messages that are queued already.

    A switch that is None is forgotten.
    """
    preferences, _ = NoticePreferences.objects.update_or_create(player=player, defaults=fields)
    merged = {**preferences.switches, **(switches or {})}
    preferences.switches = {name: is_on for name, is_on in merged.items() if is_on is not None}
    preferences.save(update_fields=["switches"])
    now, muted = timezone.now(), muted_kinds(preferences, "mail")
    queued = player.mails.filter(status=Mail.Status.QUEUED, lease=None)
    queued.filter(kind__in=muted).update(status=Mail.Status.DROPPED, note=UNWANTED, due_at=None, finished_at=now)
    if switches and any(switches.values()):
        # Mail that is turned on again comes back for the turns that are still running.
        dropped = player.mails.filter(status=Mail.Status.DROPPED, note=UNWANTED, turn=F("match__turn"))
        running = dropped.exclude(kind__in=muted).exclude(match__status=Match.Status.FINISHED)
        running.update(status=Mail.Status.QUEUED, note="", due_at=now, finished_at=None)
    if fields:
        # What waits for a digest, or for the end of quiet hours, is timed again.
        queued.filter(kind="turn").update(due_at=now)
        player.deliveries.filter(due_at__gt=now, attempts=0).update(due_at=now)
    frames.notices_changed(player.pk)


def reason_to_drop(message: Mail | Delivery, seat: Seat | None, preferences: NoticePreferences) -> str:
    """What every channel asks just before it sends. The answer is a note for staff, or empty if the message may go."""
    kind, is_mail = KINDS[message.kind], isinstance(message, Mail)
    if not can(message.player, "log_in" if is_mail and not kind.topic else "play"):
        return "The player's account is suspended or closed."
    if message.channel == "webhook" and not can(message.player, "use_webhooks"):
        return "This kind of account has no webhooks."
    if not wants(preferences, message.channel, kind.topic):
        return UNWANTED
    if message.match_id and seat is None:
        return "The match is no longer the player's."
    # A program is told of everything that happened, even late. A reminder is no event, so it must be true.
    if isinstance(message, Delivery) and message.receiver.is_read_by_a_program and kind.is_listed:
        return ""
    if not kinds.holds(message, seat):
        return "It is no longer true."
    if seat and kind.is_from_opponent and not message.facts.get("by_staff") and _is_unwelcome(message.kind, seat):
        return "The opponent may not disturb this player."
    if kind.is_listed and (not is_mail or kind.mail == "if_unread") and not _is_unread(message):
        return "The player has read it on the site, or a newer notice has replaced it."
    if is_mail and message.kind == "chat" and seat and _knows_of_messages(seat):
        return "The player has answered, or has been mailed today that messages are waiting."
    return ""


def _is_unread(message: Mail | Delivery) -> bool:
    try:
        return bool(message.notice and not message.notice.read_at)
    except ObjectDoesNotExist:
        # The notice was replaced or pruned after the message had been claimed.
        return False


def _knows_of_messages(seat: Seat) -> bool:
    """However much an opponent writes, unread lines bring one mail a day."""
    sent = Mail.objects.filter(player=seat.player, match=seat.match, kind="chat", status=Mail.Status.SENT)
    today = sent.filter(finished_at__gt=timezone.now() - timedelta(days=1), facts__line__gt=seat.chat_read)
    return not chat.waiting_for(seat) or today.exists()


def _is_unwelcome(kind: str, seat: Seat) -> bool:
    player, opponent = seat.player, seat.opponent.player
    if not player or not opponent or refusal_between(opponent, player, "notify"):
        return True
    return kind == "challenged" and not can(opponent, "be_trusted")
