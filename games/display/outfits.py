"""What the children are called and what they wear. Names come from a list, so they are safe to show to anyone."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.display import Text, characters
from games.engine import Side

# No name starts with a vowel or an H, because French would have to elide the word before it.
NAMES: dict[str, dict[str, Text]] = {
    "girl": {
        "mina": pgettext_lazy("child's name", "Mina"),
        "lucy": pgettext_lazy("child's name", "Lucy"),
        "zoe": pgettext_lazy("child's name", "Zoe"),
        "nora": pgettext_lazy("child's name", "Nora"),
        "maya": pgettext_lazy("child's name", "Maya"),
        "sara": pgettext_lazy("child's name", "Sara"),
        "layla": pgettext_lazy("child's name", "Layla"),
        "rosa": pgettext_lazy("child's name", "Rosa"),
        "kim": pgettext_lazy("child's name", "Kim"),
        "priya": pgettext_lazy("child's name", "Priya"),
        "yara": pgettext_lazy("child's name", "Yara"),
        "tess": pgettext_lazy("child's name", "Tess"),
    },
    "boy": {
        "ben": pgettext_lazy("child's name", "Ben"),
        "leo": pgettext_lazy("child's name", "Leo"),
        "sami": pgettext_lazy("child's name", "Sami"),
        "max": pgettext_lazy("child's name", "Max"),
        "tom": pgettext_lazy("child's name", "Tom"),
        "finn": pgettext_lazy("child's name", "Finn"),
        "karim": pgettext_lazy("child's name", "Karim"),
        "noah": pgettext_lazy("child's name", "Noah"),
        "diego": pgettext_lazy("child's name", "Diego"),
        "ravi": pgettext_lazy("child's name", "Ravi"),
        "jun": pgettext_lazy("child's name", "Jun"),
        "kofi": pgettext_lazy("child's name", "Kofi"),
    },
}


class Colour(NamedTuple):
    label: Text
    # For the pictures in mail. static/css/site.css has the same for the pages.
    paint: str


HAIRS = {
    "black": Colour(pgettext_lazy("hair", "Black"), "#2b1d18"),
    "brown": Colour(pgettext_lazy("hair", "Brown"), "#7a4322"),
    "ginger": Colour(pgettext_lazy("hair", "Ginger"), "#d2622a"),
    "blond": Colour(pgettext_lazy("hair", "Blond"), "#e7b040"),
    "pink": Colour(pgettext_lazy("hair", "Pink"), "#ee8fc4"),
    "green": Colour(pgettext_lazy("hair", "Green"), "#2fa88a"),
}
SKINS = {
    "pale": Colour(pgettext_lazy("skin", "Very light"), "#fbdcc0"),
    "light": Colour(pgettext_lazy("skin", "Light"), "#f8cfa6"),
    "medium": Colour(pgettext_lazy("skin", "Medium"), "#dfa572"),
    "dark": Colour(pgettext_lazy("skin", "Dark"), "#b97a4e"),
    "deep": Colour(pgettext_lazy("skin", "Very dark"), "#8f5a38"),
}
FREE_HATS: dict[str, Text] = {"straw": _("Straw hat"), "bobble": _("Bobble hat")}
# Each has its name, and the feat that earns it.
FEAT_HATS: dict[str, tuple[Text, Text]] = {
    "wreath": (_("Wreath of leaves"), _("Tag a thief in a bush.")),
    "crown": (_("Crown"), _("Win after your flag was stolen first.")),
    "wizard": (_("Wizard’s hat"), _("Make three catches in one match.")),
}
# Beating one of the computer's animals earns the hat that has its id.
HATS = (*FREE_HATS, *FEAT_HATS, *characters.NAMES)


class Outfit(TypedDict):
    """As it is stored, `name` is a key of `NAMES`. As it is shown, it is in the reader's language."""

    name: str
    hair: str
    skin: str
    hat: str | None


# For a player who has not chosen, and for whoever he plays: a girl's name, a boy's name, the hair and the skin.
FIRST_THREE = (("mina", "ben", "brown", "light"), ("lucy", "leo", "black", "dark"), ("zoe", "sami", "blond", "pale"))
OTHER_THREE = (("nora", "max", "black", "dark"), ("maya", "tom", "blond", "pale"), ("sara", "finn", "brown", "light"))


def usual(team: Sequence[str], *, is_other: bool = False, hat: str | None = None) -> list[Outfit]:
    return [
        Outfit(name=girl if look == "girl" else boy, hair=hair, skin=skin, hat=hat)
        for look, (girl, boy, hair, skin) in zip(team, OTHER_THREE if is_other else FIRST_THREE, strict=True)
    ]


def shown(
    team: Sequence[str], chosen: Sequence[Outfit] = (), *, is_other: bool = False, hat: str | None = None
) -> list[Outfit]:
    """A match keeps the boys and girls that it began with, so a name that no longer fits gives way to the usual one."""
    plain = usual(team, is_other=is_other, hat=hat)
    return [
        {**outfit, "name": str(NAMES[look].get(outfit["name"]) or NAMES[look][fallback["name"]])}
        for look, outfit, fallback in zip(team, chosen or plain, plain, strict=True)
    ]


def look_of(name: str) -> str:
    return "girl" if name in NAMES["girl"] else "boy"


def hat_name(hat: str) -> str:
    if hat in characters.NAMES:
        return _("%(animal)s’s hat") % {"animal": characters.NAMES[hat]}
    return str(FREE_HATS.get(hat) or FEAT_HATS[hat][0])


def how_to_earn(hat: str) -> str:
    return str(FEAT_HATS[hat][1]) if hat in FEAT_HATS else _("Beat %(animal)s.") % {"animal": characters.NAMES[hat]}


def paints_of(players: Mapping[Any, Any]) -> dict[Side, list[tuple[str, str, str]]]:
    """Each child's look, hair and skin, from the `players` of a view."""
    return {
        side: [
            (look, HAIRS[outfit["hair"]].paint, SKINS[outfit["skin"]].paint)
            for look, outfit in zip(player["team"], player["outfits"], strict=True)
        ]
        for side, player in players.items()
    }
