"""The sentences that tell of a match, for mail and for the board alike.

A sentence about a child has a form for a boy and one for a girl. One about a side has a form for "you", and one
for each side by name. A sentence with a number in it is a function of that number.
"""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, npgettext, pgettext_lazy

NAMES: dict[str, Any] = {
    # In the sentences below, %(child)s and %(by)s come from "subject", and %(target)s from "object".
    "subject": {
        "you": pgettext_lazy("opens a sentence", "%(name)s"),
        "red": pgettext_lazy("opens a sentence", "Red’s %(name)s"),
        "blue": pgettext_lazy("opens a sentence", "Blue’s %(name)s"),
    },
    "object": {
        "you": pgettext_lazy("inside a sentence", "%(name)s"),
        "red": pgettext_lazy("inside a sentence", "Red’s %(name)s"),
        "blue": pgettext_lazy("inside a sentence", "Blue’s %(name)s"),
    },
    "direction": {
        "north": pgettext_lazy("which way a child ran", "north"),
        "north-east": pgettext_lazy("which way a child ran", "north-east"),
        "east": pgettext_lazy("which way a child ran", "east"),
        "south-east": pgettext_lazy("which way a child ran", "south-east"),
        "south": pgettext_lazy("which way a child ran", "south"),
        "south-west": pgettext_lazy("which way a child ran", "south-west"),
        "west": pgettext_lazy("which way a child ran", "west"),
        "north-west": pgettext_lazy("which way a child ran", "north-west"),
        "there_and_back": pgettext_lazy("which way a child ran", "there and back"),
    },
    "place": {
        "fence": pgettext_lazy("where a child was seen", "by the fence"),
        "trees": pgettext_lazy("where a child was seen", "by the trees"),
        "bushes": pgettext_lazy("where a child was seen", "by the bushes"),
        "open": pgettext_lazy("where a child was seen", "in the open"),
    },
}

# One entry for each type of event that is told. The end of a match is in games.display.endings.
EVENTS: dict[str, Any] = {
    "throw": {
        "plain": {
            "you": lambda count: ngettext(
                "You threw %(first)s and %(second)s: %(count)s point.",
                "You threw %(first)s and %(second)s: %(count)s points.",
                count,
            ),
            "red": lambda count: ngettext(
                "Red threw %(first)s and %(second)s: %(count)s point.",
                "Red threw %(first)s and %(second)s: %(count)s points.",
                count,
            ),
            "blue": lambda count: ngettext(
                "Blue threw %(first)s and %(second)s: %(count)s point.",
                "Blue threw %(first)s and %(second)s: %(count)s points.",
                count,
            ),
        },
        "extra_point": {
            "you": lambda count: ngettext(
                "You threw %(first)s and %(second)s: %(count)s point with Rapid Runner.",
                "You threw %(first)s and %(second)s: %(count)s points with Rapid Runner.",
                count,
            ),
            "red": lambda count: ngettext(
                "Red threw %(first)s and %(second)s: %(count)s point with Rapid Runner.",
                "Red threw %(first)s and %(second)s: %(count)s points with Rapid Runner.",
                count,
            ),
            "blue": lambda count: ngettext(
                "Blue threw %(first)s and %(second)s: %(count)s point with Rapid Runner.",
                "Blue threw %(first)s and %(second)s: %(count)s points with Rapid Runner.",
                count,
            ),
        },
        # Follows the plain sentence under rules in which more than Rapid Runner can add points.
        "extras": lambda count: ngettext(
            "That includes %(count)s extra point.", "That includes %(count)s extra points.", count
        ),
        "double": _("A double earns a command point."),
    },
    "step": {
        "counted": {
            "boy": lambda count: npgettext(
                "boy",
                "%(child)s ran %(count)s hex %(direction)s.",
                "%(child)s ran %(count)s hexes %(direction)s.",
                count,
            ),
            "girl": lambda count: npgettext(
                "girl",
                "%(child)s ran %(count)s hex %(direction)s.",
                "%(child)s ran %(count)s hexes %(direction)s.",
                count,
            ),
        },
        "watched": {
            "boy": pgettext_lazy("boy", "%(child)s ran %(direction)s."),
            "girl": pgettext_lazy("girl", "%(child)s ran %(direction)s."),
        },
        "appeared": {
            "boy": pgettext_lazy("boy", "%(child)s came into sight and ran %(direction)s."),
            "girl": pgettext_lazy("girl", "%(child)s came into sight and ran %(direction)s."),
        },
        "over_fence": {
            "boy": pgettext_lazy("boy", "He climbed the fence."),
            "girl": pgettext_lazy("girl", "She climbed the fence."),
        },
        "past": {
            "trees": {
                "boy": pgettext_lazy("boy", "He passed the trees."),
                "girl": pgettext_lazy("girl", "She passed the trees."),
            },
            "bushes": {
                "boy": pgettext_lazy("boy", "He passed the bushes."),
                "girl": pgettext_lazy("girl", "She passed the bushes."),
            },
            "fence": {
                "boy": pgettext_lazy("boy", "He passed the fence."),
                "girl": pgettext_lazy("girl", "She passed the fence."),
            },
        },
        "vanished": {
            "boy": pgettext_lazy("boy", "Then he was out of sight."),
            "girl": pgettext_lazy("girl", "Then she was out of sight."),
        },
        "hid": {
            "boy": pgettext_lazy("boy", "He stopped in a bush."),
            "girl": pgettext_lazy("girl", "She stopped in a bush."),
        },
        "stopped": {
            "boy": pgettext_lazy("boy", "Then he stopped."),
            "girl": pgettext_lazy("girl", "Then she stopped."),
        },
    },
    "seen": {
        "by_you": {
            "boy": pgettext_lazy("boy", "You spotted %(target)s."),
            "girl": pgettext_lazy("girl", "You spotted %(target)s."),
        },
        "appeared": {
            "boy": pgettext_lazy("boy", "%(child)s came into sight %(place)s."),
            "girl": pgettext_lazy("girl", "%(child)s came into sight %(place)s."),
        },
        "glimpsed": {
            "boy": pgettext_lazy("boy", "%(child)s was glimpsed %(place)s."),
            "girl": pgettext_lazy("girl", "%(child)s was glimpsed %(place)s."),
        },
        # Mail sums up all that was seen of a child in a turn.
        "standing": {
            "boy": pgettext_lazy("boy", "%(child)s was spotted."),
            "girl": pgettext_lazy("girl", "%(child)s was spotted."),
        },
        "running": {
            "boy": pgettext_lazy("boy", "%(child)s was seen running."),
            "girl": pgettext_lazy("girl", "%(child)s was seen running."),
        },
        "running_on": {
            "boy": pgettext_lazy("boy", "%(child)s ran on, in plain sight."),
            "girl": pgettext_lazy("girl", "%(child)s ran on, in plain sight."),
        },
        "ran_through": {
            "boy": pgettext_lazy("boy", "%(child)s ran through your view, and was gone."),
            "girl": pgettext_lazy("girl", "%(child)s ran through your view, and was gone."),
        },
        "came_and_went": {
            "boy": pgettext_lazy("boy", "%(child)s was glimpsed, and was gone."),
            "girl": pgettext_lazy("girl", "%(child)s was glimpsed, and was gone."),
        },
        "carrying": {
            "boy": pgettext_lazy("boy", "He had your flag."),
            "girl": pgettext_lazy("girl", "She had your flag."),
        },
    },
    "lost": {
        "by_you": {
            "boy": pgettext_lazy("boy", "You lost sight of %(target)s."),
            "girl": pgettext_lazy("girl", "You lost sight of %(target)s."),
        },
        "slipped": {
            "boy": pgettext_lazy("boy", "%(child)s slipped out of sight."),
            "girl": pgettext_lazy("girl", "%(child)s slipped out of sight."),
        },
    },
    "halted": {
        "boy": pgettext_lazy("boy", "%(child)s stopped, because an enemy came into sight."),
        "girl": pgettext_lazy("girl", "%(child)s stopped, because an enemy came into sight."),
    },
    "catch": {
        "deed": {
            "boy": pgettext_lazy("boy", "%(by)s caught %(target)s."),
            "girl": pgettext_lazy("girl", "%(by)s caught %(target)s."),
        },
        "fate": {
            "boy": pgettext_lazy("boy", "He recovers on turn %(turn)s."),
            "girl": pgettext_lazy("girl", "She recovers on turn %(turn)s."),
        },
    },
    "retreat": {
        "chosen": {
            "boy": pgettext_lazy("boy", "%(child)s retreated."),
            "girl": pgettext_lazy("girl", "%(child)s retreated."),
        },
        "blocked": {
            "boy": pgettext_lazy("boy", "%(child)s bumped into a hidden enemy, and went back."),
            "girl": pgettext_lazy("girl", "%(child)s bumped into a hidden enemy, and went back."),
        },
        "by_clock": {
            "boy": pgettext_lazy("boy", "Time ran out, so the clock chose the retreat of %(target)s."),
            "girl": pgettext_lazy("girl", "Time ran out, so the clock chose the retreat of %(target)s."),
        },
    },
    "tag": {
        "deed": {
            "boy": pgettext_lazy("boy", "%(by)s tagged %(target)s."),
            "girl": pgettext_lazy("girl", "%(by)s tagged %(target)s."),
        },
        "fate": {
            "boy": pgettext_lazy("boy", "He is out until a double or Rescue."),
            "girl": pgettext_lazy("girl", "She is out until a double or Rescue."),
        },
        "fate_without_rescue": {
            "boy": pgettext_lazy("boy", "He is out for now."),
            "girl": pgettext_lazy("girl", "She is out for now."),
        },
    },
    "flag_home": {
        "you": _("Your flag is back at home."),
        "red": _("Red’s flag is back at home."),
        "blue": _("Blue’s flag is back at home."),
    },
    "snatch": {
        "you": {
            "boy": pgettext_lazy("boy", "%(child)s snatched your flag!"),
            "girl": pgettext_lazy("girl", "%(child)s snatched your flag!"),
        },
        "red": {
            "boy": pgettext_lazy("boy", "%(child)s snatched Red’s flag!"),
            "girl": pgettext_lazy("girl", "%(child)s snatched Red’s flag!"),
        },
        "blue": {
            "boy": pgettext_lazy("boy", "%(child)s snatched Blue’s flag!"),
            "girl": pgettext_lazy("girl", "%(child)s snatched Blue’s flag!"),
        },
        "unseen": {
            "you": _("Somebody snatched your flag!"),
            "red": _("Somebody snatched Red’s flag!"),
            "blue": _("Somebody snatched Blue’s flag!"),
        },
    },
    "bonus": {
        "you": _("You bought %(bonus)s."),
        "red": _("Red bought %(bonus)s."),
        "blue": _("Blue bought %(bonus)s."),
    },
    "expired": {
        "you": _("Your %(bonus)s ran out."),
        "red": _("Red’s %(bonus)s ran out."),
        "blue": _("Blue’s %(bonus)s ran out."),
    },
    "handed": {
        "both": {
            "boy": pgettext_lazy("boy", "%(by)s passed the flag to %(target)s."),
            "girl": pgettext_lazy("girl", "%(by)s passed the flag to %(target)s."),
        },
        "gave": {
            "boy": pgettext_lazy("boy", "%(child)s passed the flag to somebody unseen."),
            "girl": pgettext_lazy("girl", "%(child)s passed the flag to somebody unseen."),
        },
        "took": {
            "boy": pgettext_lazy("boy", "%(child)s got the flag from somebody unseen."),
            "girl": pgettext_lazy("girl", "%(child)s got the flag from somebody unseen."),
        },
    },
    "revealed": {
        "boy": pgettext_lazy("boy", "%(child)s, who has the flag, was found out."),
        "girl": pgettext_lazy("girl", "%(child)s, who has the flag, was found out."),
    },
    "recovered": {
        "boy": pgettext_lazy("boy", "%(child)s is free again."),
        "girl": pgettext_lazy("girl", "%(child)s is free again."),
    },
    "returned": {
        "boy": pgettext_lazy("boy", "%(child)s came back."),
        "girl": pgettext_lazy("girl", "%(child)s came back."),
    },
    "end_turn": {
        "by_clock": {
            "you": _("Time ran out, so the clock ended your turn."),
            "red": _("Time ran out, so the clock ended Red’s turn."),
            "blue": _("Time ran out, so the clock ended Blue’s turn."),
        },
        "by_orders": {"you": _("Your orders played this turn.")},
        "passed": {
            "you": _("Your turn was passed, as nothing could be done in it."),
            "red": _("Red’s turn was passed, as nothing could be done in it."),
            "blue": _("Blue’s turn was passed, as nothing could be done in it."),
        },
    },
}
