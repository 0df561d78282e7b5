"""The words of tournaments."""

from django.utils.translation import gettext_lazy as _

from games.display import Text

SYSTEMS: dict[str, Text] = {"swiss": _("Swiss"), "round_robin": _("Round robin")}
CAUSES: dict[str, Text] = {
    "no_show": _("A player did not turn up."),
    "withdrawal": _("A player was no longer in the tournament."),
    "time_limit": _("The round’s time ran out, and the side nearer to winning won."),
    "corrected": _("The organiser set this result."),
    "called_off": _("The match was called off, with no result."),
    "annulled": _("The staff annulled the match, so it counts for nobody."),
}
RESTS: dict[str, Text] = {
    "time": _("Your time ran out in a match. You get no new ones until you say that you are back."),
    "vacation": _("You get no new matches until your vacation ends."),
}
LOSERS_OWN_CAUSES = ("no_show", "withdrawal")
# Each tie-break's column heading and explanation.
TIE_BREAKS: dict[str, tuple[Text, Text]] = {
    "direct": (_("Head to head"), _("Points won against those who have as many points.")),
    "buchholz": (_("Opponents"), _("The points of all one’s opponents (Buchholz).")),
    "sonneborn_berger": (
        _("Beaten"),
        _("The points of the opponents whom one beat, and half for a draw (Sonneborn–Berger)."),
    ),
    "wins": (_("Wins"), _("The number of matches won.")),
}
# Red's points and blue's.
SCORES = {"red": "1–0", "blue": "0–1", "draw": "½–½", "void": "0–0"}


def points_in_figures(points: float) -> str:
    whole, quarters = divmod(round(4 * points), 4)
    return f"{whole if whole or not quarters else ''}{('', '¼', '½', '¾')[quarters]}"
