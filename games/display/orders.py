"""Why a player's orders have left a turn to him. A reason that he knows already has no sentence."""

from django.utils.translation import gettext_lazy as _

STOPPED = {
    "retreat": _("Your orders made a catch, and stopped for you to choose the retreat."),
    "caught": _("Your orders stopped: the child was caught."),
    "out": _("Your orders stopped: the child is out."),
    "arrived": _("Your orders stopped: a child has reached the goal."),
    "no_way": _("Your orders stopped: no open way leads to the goal."),
    "six_turns": _("Your orders stopped after six turns in a row."),
    "flag": _("Your orders stopped: a flag has changed hands."),
    "catch": _("Your orders stopped: someone was caught."),
    "thief": _("Your orders stopped: the thief of your flag is in sight."),
    "risk": _("Your orders stopped: an enemy could reach the end of the next walk."),
    "sighting": _("Your orders stopped: an enemy was seen."),
    "draw_offer": _("Your orders stopped: you are offered a draw."),
    "fault": _("Your orders stopped, because of an error on this site."),
    **dict.fromkeys(("dropped", "moved", "suspended", "over"), ""),
}
