"""How a match ended, for each of the engine's reasons."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.telling import Text


@dataclass(frozen=True)
class Win:
    # One player ends the match. `by_you` is said to that player, and `by_name` to everyone else.
    by_winner: bool
    by_you: Text
    by_name: Text
    # The result in a player's list of matches.
    won: Text
    lost: Text
    for_staff: str


@dataclass(frozen=True)
class NoWinner:
    title: Text
    sentence: Text
    mail_headline: Text
    # The result in a player's list of matches.
    label: Text
    for_staff: str


WINS = {
    "flag": Win(
        by_winner=True,
        by_you=_("You brought the flag home."),
        by_name=_("%(name)s brought the flag home."),
        won=_("Won: brought the flag home"),
        lost=_("Lost the flag"),
        for_staff="flag brought home",
    ),
    "resign": Win(
        by_winner=False,
        by_you=_("You resigned."),
        by_name=_("%(name)s resigned."),
        won=_("Won by resignation"),
        lost=_("Resigned"),
        for_staff="resignation",
    ),
    "timeout": Win(
        by_winner=False,
        by_you=_("You ran out of time."),
        by_name=_("%(name)s ran out of time."),
        won=_("Won on time"),
        lost=_("Lost on time"),
        for_staff="out of time",
    ),
}
_DRAW, _DRAW_HEADLINE = _("A draw"), _("Match over: a draw against %(name)s")
_CALLED_OFF = pgettext_lazy("match", "Called off")
NO_WINNER = {
    "draw": NoWinner(
        title=_DRAW,
        sentence=_("The players agreed to a draw."),
        mail_headline=_DRAW_HEADLINE,
        label=_("Drawn by agreement"),
        for_staff="draw agreed",
    ),
    "turn_limit": NoWinner(
        title=_DRAW,
        sentence=_("The last turn ended with no flag brought home."),
        mail_headline=_DRAW_HEADLINE,
        label=_("Drawn at the turn limit"),
        for_staff="turn limit",
    ),
    "abort": NoWinner(
        title=_CALLED_OFF,
        sentence=_("The match was called off, with no result."),
        mail_headline=_("Match over: no result against %(name)s"),
        label=_CALLED_OFF,
        for_staff="called off",
    ),
}
ANNULLED = pgettext_lazy("match", "Annulled")
ANNULMENT = _("The staff annulled the match, so it counts for nobody.")

# What the board and the replay need, in the shape of games.telling.sentences.
SENTENCES = {
    "win": {
        reason: {"by_winner": win.by_winner, "you": win.by_you, "name": win.by_name} for reason, win in WINS.items()
    },
    "win_title": {"you": _("You win!"), "name": _("%(name)s wins")},
    "no_winner": {reason: {"title": each.title, "text": each.sentence} for reason, each in NO_WINNER.items()},
    "annulled": {"title": ANNULLED, "text": ANNULMENT},
}


def label(reason: str, *, won: bool) -> str:
    """The result in a few words, for one player's list of matches."""
    if win := WINS.get(reason):
        return str(win.won if won else win.lost)
    return str(NO_WINNER[reason].label)


def sentence(reason: str, *, won: bool, opponent: str) -> str:
    """What ended the match, as one of its players is told."""
    if win := WINS.get(reason):
        return str(win.by_you) if won == win.by_winner else win.by_name % {"name": opponent}
    return str(NO_WINNER[reason].sentence)


def mail_headline(reason: str, *, won: bool, opponent: str) -> str:
    if reason in NO_WINNER:
        return NO_WINNER[reason].mail_headline % {"name": opponent}
    headline = _("Match over: you won against %(name)s") if won else _("Match over: you lost against %(name)s")
    return headline % {"name": opponent}


def for_staff(reason: str) -> str:
    ending = WINS.get(reason) or NO_WINNER.get(reason)
    return ending.for_staff if ending else reason
