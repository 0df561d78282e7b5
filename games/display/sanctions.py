"""What a suspended or muted player is told, on every page and by mail."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.utils import dateformat
from django.utils.translation import gettext, pgettext

from accounts.models import User
from accounts.names import isolated
from games.models import SiteText


def suspension_of(player: User) -> list[str]:
    """Why, for how long, and whom to write to."""
    sentences = []
    if player.suspended_because:
        sentences.append(gettext("The reason: “%(reason)s”") % {"reason": isolated(player.suspended_because)})
    if player.suspended_until:
        sentences.append(gettext("It ends on %(date)s.") % {"date": _when(player.suspended_until, player)})
    if contact := SiteText.contact_address():
        sentences.append(gettext("If this is a mistake, write to %(address)s.") % {"address": isolated(contact)})
    return sentences


def muting_of(player: User) -> str:
    if not player.muted_until:
        return gettext("The staff have turned off your chat for a while.")
    return gettext("The staff have turned off your chat until %(date)s") % {"date": _when(player.muted_until, player)}


def _when(moment: datetime, player: User) -> str:
    local = moment.astimezone(ZoneInfo(player.time_zone or "UTC"))
    return dateformat.format(local, pgettext("date format", "j M Y, H:i T"))
