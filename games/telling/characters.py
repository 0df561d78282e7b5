"""The computer's characters, as players meet them. Each has the face `face-LEVEL` among the sprites."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

NAMES = {
    "duckling": pgettext_lazy("computer's level", "Duckling"),
    "easy": pgettext_lazy("computer's level", "Easy"),
    "squirrel": pgettext_lazy("computer's level", "Squirrel"),
    "hedgehog": pgettext_lazy("computer's level", "Hedgehog"),
    "normal": pgettext_lazy("computer's level", "Normal"),
    "badger": pgettext_lazy("computer's level", "Badger"),
    "fox": pgettext_lazy("computer's level", "Fox"),
    "hard": pgettext_lazy("computer's level", "Hard"),
    "expert": pgettext_lazy("computer's level", "Expert"),
}
STYLES = {
    "duckling": _("Waddles about, and seldom notices a thief."),
    "easy": _("Runs for the flag, whoever may be waiting."),
    "squirrel": _("Careful with a stolen flag, and with little else."),
    "hedgehog": _("Lies in wait, but can be rash on the way home."),
    "normal": _("One raids, and two guard from the bushes."),
    "badger": _("Digs in, and sniffs out a hidden thief."),
    "fox": _("Slips home from bush to bush, but leaves gaps."),
    "hard": _("Works out where you may be hiding."),
    "expert": _("Weighs every hex and every bonus."),
}
