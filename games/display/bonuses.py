"""The name, description and icon of each bonus in a match's rules, in the reader's language."""

from django.utils.translation import gettext, gettext_lazy, ngettext

from games.display import Text
from games.engine import BONUSES, Bonus, Rules
from games.engine.bonuses import DICE_EFFECTS, LASTING_EFFECTS, SHIPPED, SIGHT_EFFECTS, Effect

NAMES = {key: gettext_lazy(bonus.name) for key, bonus in SHIPPED.items()}
# Of the classic six, as long as a set leaves them as they are. Any other bonus is described from its effects.
EFFECTS = {
    "rapid_runner": gettext_lazy("Your next turn has one more point."),
    "lucky_luke": gettext_lazy("Your next throw has no ones."),
    "ninja_master": gettext_lazy(
        "Your children can be seen from 8 hexes at most, until the end of your third turn after this one."
    ),
    "eagle_eye": gettext_lazy("Your children see into bushes, until the end of your next turn."),
    "second_wind": gettext_lazy(
        "Your caught children recover now. They cannot move in this turn if two children have moved, "
        "or one has spent over half the throw."
    ),
    "rescue": gettext_lazy("Your children who are out come back now."),
}
# For the dice log under rules in which any bonus may have changed a throw.
ON_A_THROW: dict[str, Text] = {"lucky_luke": gettext_lazy("no ones"), "rapid_runner": gettext_lazy("extra points")}


def name_of(rules: Rules, key: str) -> str:
    """An owner's own name is text, and is the same in every language."""
    return str(NAMES.get(key) or rules.bonuses[key].name)


def icon_of(rules: Rules, key: str) -> str:
    """A sprite's id. An owner's bonus has that of the first shipped one with its chief effect."""
    chief = next(iter(rules.bonuses[key].effects))
    return f"bonus-{key if key in SHIPPED else next(one for one, row in SHIPPED.items() if chief in row.effects)}"


def description_of(rules: Rules, key: str) -> str:
    bonus = rules.bonuses[key]
    return str(EFFECTS[key]) if bonus == BONUSES.get(key) else " ".join(_sentences(bonus))


def words_of(rules: Rules) -> dict[str, dict[str, str]]:
    return {
        key: {"name": name_of(rules, key), "description": description_of(rules, key), "icon": icon_of(rules, key)}
        for key in rules.costs
    }


def words_for_scripts(rules: Rules) -> dict[str, dict[str, dict[str, str]]]:
    """What a view or a replay gains. Under version 1 that is nothing, since every page has the classic words."""
    return {} if rules.version == 1 else {"bonus_words": words_of(rules)}


def _sentences(bonus: Bonus) -> list[str]:
    """What it does at once, then to the dice and then to sight, each of the last two with its duration."""
    effects, count = bonus.effects, {"count": bonus.turns}
    sentences = [_effect(effect, strength) for effect, strength in effects.items() if effect not in LASTING_EFFECTS]
    if dice := [_effect(effect, strength) for effect, strength in effects.items() if effect in DICE_EFFECTS]:
        span = ngettext("This holds for your next throw.", "This holds for your next %(count)s throws.", bonus.turns)
        sentences += [*dice, span % count]
    if sight := [_effect(effect, strength) for effect, strength in effects.items() if effect in SIGHT_EFFECTS]:
        span = ngettext(
            "This lasts from now to the end of your next turn.",
            "This lasts from now to the end of your next %(count)s turns.",
            bonus.turns,
        )
        sentences += [*sight, span % count]
    return [*sentences, gettext("You can buy it once a turn.")] if bonus.lasts == 0 else sentences


def _effect(effect: Effect, strength: int) -> str:
    match effect:
        case "extra_point":
            words = ngettext("You get %(count)s extra point.", "You get %(count)s extra points.", strength)
        case "no_ones":
            words = gettext("Your dice show no ones.")
        case "stealth":
            words = ngettext(
                "Your children can be seen from %(count)s hex at most.",
                "Your children can be seen from %(count)s hexes at most.",
                strength,
            )
        case "bush_sight":
            words = gettext("Your children see into bushes.")
        case "recover":
            words = str(EFFECTS["second_wind"])
        case "bring_back":
            words = str(EFFECTS["rescue"])
        case "hand_over":
            words = ngettext(
                "Your thief secretly passes the flag to the nearest free team-mate within %(count)s hex, "
                "or only pretends to if there is none.",
                "Your thief secretly passes the flag to the nearest free team-mate within %(count)s hexes, "
                "or only pretends to if there is none.",
                strength,
            )
        case "reveal_thief":
            words = gettext("You learn where the thief with your flag is right now.")
    return words % {"count": strength}
