"""What each bonus is called, and what it does."""

from django.utils.translation import gettext_lazy as _

NAMES = {
    "rapid_runner": _("Rapid Runner"),
    "lucky_luke": _("Lucky Luke"),
    "ninja_master": _("Ninja Master"),
    "eagle_eye": _("Eagle Eye"),
    "second_wind": _("Second Wind"),
    "rescue": _("Rescue"),
}
EFFECTS = {
    "rapid_runner": _("Your next turn has one more point."),
    "lucky_luke": _("Your next throw has no ones."),
    "ninja_master": _(
        "Your children can be seen from 8 hexes at most, until the end of your third turn after this one."
    ),
    "eagle_eye": _("Your children see into bushes, until the end of your next turn."),
    "second_wind": _(
        "Your caught children recover now. They cannot move in this turn if two children have moved, "
        "or one has spent over half the throw."
    ),
    "rescue": _("Your children who are out come back now."),
}
