"""The computer's levels, from the gentlest up. Each has the face `face-LEVEL` among the sprites."""

from typing import NamedTuple

from games.wording import gettext_noop


class Level(NamedTuple):
    player: str
    # Its animal, as a context and a word.
    name: tuple[str, str]
    # What the API and the records call its seat.
    seat_name: str
    style: str


def pgettext_lazy(context: str, word: str) -> tuple[str, str]:
    """Has Django's name so that `makemessages` finds the word. The site translates it later."""
    return context, word


LADDER = {
    "duckling": Level(
        "games.bots.characters:Duckling",
        pgettext_lazy("computer's level", "Duckling"),
        "Computer (duckling)",
        gettext_noop("Waddles about, and seldom notices a thief."),
    ),
    "easy": Level(
        "games.bots.easy:Easy",
        pgettext_lazy("computer's level", "Rabbit"),
        "Computer (easy)",
        gettext_noop("Runs for the flag, whoever may be waiting."),
    ),
    "squirrel": Level(
        "games.bots.characters:Squirrel",
        pgettext_lazy("computer's level", "Squirrel"),
        "Computer (squirrel)",
        gettext_noop("Careful with a stolen flag, and with little else."),
    ),
    "hedgehog": Level(
        "games.bots.characters:Hedgehog",
        pgettext_lazy("computer's level", "Hedgehog"),
        "Computer (hedgehog)",
        gettext_noop("Lies in wait, but can be rash on the way home."),
    ),
    "normal": Level(
        "games.bots.normal:Normal",
        pgettext_lazy("computer's level", "Puppy"),
        "Computer (normal)",
        gettext_noop("One raids, and two guard from the bushes."),
    ),
    "badger": Level(
        "games.bots.characters:Badger",
        pgettext_lazy("computer's level", "Badger"),
        "Computer (badger)",
        gettext_noop("Digs in, and sniffs out a hidden thief."),
    ),
    "fox": Level(
        "games.bots.characters:Fox",
        pgettext_lazy("computer's level", "Fox"),
        "Computer (fox)",
        gettext_noop("Slips home from bush to bush, but leaves gaps."),
    ),
    "hard": Level(
        "games.bots.hard.player:Hard",
        pgettext_lazy("computer's level", "Wolf"),
        "Computer (hard)",
        gettext_noop("Works out where you may be hiding."),
    ),
    "expert": Level(
        "games.bots.expert.player:Expert",
        pgettext_lazy("computer's level", "Owl"),
        "Computer (expert)",
        gettext_noop("Weighs every hex and every bonus."),
    ),
    "master": Level(
        "games.bots.master.player:Master",
        pgettext_lazy("computer's level", "Lynx"),
        "Computer (master)",
        gettext_noop("Knows what you have seen, and what you have not."),
    ),
}
