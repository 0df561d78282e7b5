"""The computer's animals in the reader's language: their names, their styles and what they say."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.bots.levels import LADDER
from games.display import Text

NAMES = {key: pgettext_lazy(*level.name) for key, level in LADDER.items()}
STYLES = {key: _(level.style) for key, level in LADDER.items()}


class Lines(NamedTuple):
    greeting: Text
    on_winning: Text
    on_losing: Text


LINES = {
    "duckling": Lines(
        _("Quack! Which way is the flag?"),
        _("Did I win? I was following a butterfly!"),
        _("Quack! That was a lovely walk."),
    ),
    "easy": Lines(
        _("Last one to the flag is a turnip!"),
        _("Hop, hop, home! Race you again?"),
        _("Too quick for me! Have a carrot."),
    ),
    "squirrel": Lines(_("What I find, I keep."), _("One more treasure for my tree!"), _("Oh, nuts! Well played.")),
    "hedgehog": Lines(
        _("Don’t mind me. I am only a bush."), _("Slow and prickly does it."), _("I think I shall roll up for a while.")
    ),
    "normal": Lines(
        _("A game! A game! I shall guard, and I shall fetch!"),
        _("Fetched it! Throw it again!"),
        _("You are so good at this! Woof!"),
    ),
    "badger": Lines(_("I know every smell in this wood."), _("I followed my nose."), _("Hmph. You got past my nose.")),
    "fox": Lines(_("Now you see me…"), _("…and now you don’t."), _("Outfoxed! How did you do that?")),
    "hard": Lines(_("Hide well. I am listening."), _("A good hunt. You made me work."), _("You lead the pack today.")),
    "expert": Lines(
        _("I have thought about this all night."),
        _("Just as I thought. But you made me think."),
        _("Whoo! You have taught me something."),
    ),
    "master": Lines(_("I know what you have not seen."), _("I was there all along."), _("Few ever find me. You did.")),
}
