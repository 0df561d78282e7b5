"""Explains the turn that was played in a puzzle: why it works, or what could now happen and with what odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext, ngettext

from games.bots.ground import FAR, ground_of
from games.bots.position import Walks
from games.display.bonuses import name_of
from games.display.coaching import per_cent
from games.display.narration import Facts, child_name
from games.engine import Event, Hex, State, View, other, view_for
from games.engine.bonuses import DICE_EFFECTS
from games.engine.threats import Odds, danger_at, thieves
from games.engine.tracking import Tracker
from games.learn.puzzles.puzzle import Puzzle, hideouts_of, risk_of


@dataclass(frozen=True, slots=True)
class Explanation:
    sentences: Sequence[str]
    rings: tuple[Hex, ...] = ()
    # A walk that could follow: the child, and the hexes from the one on which he stands.
    walker: str | None = None
    way: Sequence[Hex] = ()


class PlayedTurn:
    """`state` is the last of the turn, and `events` are the side's until then. `names` is as for `child_name`."""

    def __init__(self, puzzle: Puzzle, state: State, events: Sequence[Event], names: Facts) -> None:
        self.puzzle, self.state, self.events, self.names = puzzle, state, events, names
        self.view, self.ground = puzzle.view_of(state), ground_of(state.field)
        self.is_solved = puzzle.is_solved_by(state)

    def explanation(self) -> Explanation:
        kind = self.puzzle.kind
        if self.state.outcome and self.is_solved:
            return Explanation([gettext("The flag is home, and the match is won.")])
        if kind == "sweep":
            found = self._search()
        elif kind == "tag":
            found = self._chase()
        elif kind in ("bonus", "win"):
            found = self._run_home()
        else:
            found = self._escape() if self.is_solved else self._threat()
        return found if self.is_solved else replace(found, sentences=[gettext("Not quite."), *found.sentences])

    def _search(self) -> Explanation:
        count = len(self.puzzle.hideouts)
        if self.is_solved:
            words = ngettext(
                "The thief could have gone nowhere unseen but %(count)s bush, and this turn tries it.",
                "The thief could have gone nowhere unseen but %(count)s bushes, and this turn tries them all.",
                count,
            )
            return Explanation([words % {"count": count}])
        left = hideouts_of(Tracker(self.state.field, self.puzzle.side, self.state.rules).follow(self.events))
        words = gettext(
            "This turn tries %(tried)s of the thief’s %(count)s hiding places. The thief can still be in a ringed one."
        )
        return Explanation([words % {"tried": count - len(left), "count": count}], tuple(left))

    def _chase(self) -> Explanation:
        if self.is_solved:
            return Explanation([gettext("The thief is tagged, and your flag is back at its home.")])
        return self._way_home(view_for(self.state, other(self.puzzle.side)))

    def _run_home(self) -> Explanation:
        """With the bonus that was bought, and with each other one for the dice in its place."""
        found, view = self._way_home(self.view), self.view
        sentences, told, before = list(found.sentences), list[Odds](), self.puzzle.opening[0].bonuses[view.you]
        for bonus in dict.fromkeys(map(view.rules.cheapest, DICE_EFFECTS)) if self.puzzle.kind == "bonus" else ():
            if bonus and bonus not in view.bonuses[view.you]:
                held = {**view.bonuses, view.you: {**before, bonus: view.turn + 2}}
                if (odds := _odds_of_getting_home(replace(view, bonuses=held))).throws:
                    words = gettext("With %(bonus)s, it would be %(throws)s of %(out_of)s (%(per_cent)s%%).")
                    told.append(odds)
                    sentences.append(words % {"bonus": name_of(view.rules, bonus), **_figures(odds)})
        if self.puzzle.kind == "win":
            sentences.append(gettext("There is a way to win in this very turn."))
        elif not self.is_solved and Odds(*self.puzzle.target) not in told:
            words = gettext("The best turn gives %(throws)s of %(out_of)s (%(per_cent)s%%).")
            sentences.append(words % _figures(Odds(*self.puzzle.target)))
        return replace(found, sentences=sentences)

    def _way_home(self, view: View) -> Explanation:
        """Of the thief whose side has this view."""
        thief = next((child for child in view.team if child.carrying), None)
        if not thief or not thief.at:
            return Explanation([])
        words = gettext("%(child)s gets home next turn on %(throws)s of %(out_of)s throws (%(per_cent)s%%).")
        words %= {"child": child_name(self.names, thief.id, "subject"), **_figures(_odds_of_getting_home(view))}
        way = self.ground.downhill(self.ground.to_camp[view.you], self.ground.cell[thief.at])
        return Explanation([words], (), thief.id, [self.ground.hexes[cell] for cell in way])

    def _threat(self) -> Explanation:
        view, ground = self.view, self.ground
        thief = next(child for child in view.team if child.carrying)
        danger = thief.at and danger_at(view, {}, thief.id, thief.at)
        assert thief.at and danger
        hunter = next(enemy for enemy in view.enemies if enemy.id == danger.seen[0])
        assert hunter.at
        others = {ground.cell[child.at] for child in view.team + view.enemies if child.at and child is not thief}
        costs = ground.flood({ground.cell[hunter.at]: 0}, FAR, others | ground.zone[other(view.you)])
        path = Walks(ground, costs, frozenset()).path(ground.cell[thief.at])
        words = gettext("%(by)s could tag %(target)s along the line. The risk is %(throws)s of %(out_of)s throws.")
        names = {
            "by": child_name(self.names, hunter.id, "subject"),
            "target": child_name(self.names, thief.id, "object"),
        }
        way = [hunter.at, *(ground.hexes[cell] for cell in path)]
        return Explanation([words % {**names, **danger.odds._asdict()}], (thief.at,), hunter.id, way)

    def _escape(self) -> Explanation:
        puzzle, risk, sentences = self.puzzle, risk_of(self.view), []
        thief, start = next(child for child in self.view.team if child.carrying), puzzle.view_of(puzzle.opening[0])
        for event in self.events[len(puzzle.opening[1]) :]:
            if event["type"] == "catch":
                words = gettext("The catch holds %(target)s up for a turn.")
                sentences.append(words % {"target": child_name(self.names, event["child"], "object")})
        # What the risk on that hex would be if nobody else had moved or been caught.
        unaided = risk_of(start, thief.at).throws
        if unaided > risk.throws and self.view.enemies == start.enemies:
            sentences.append(gettext("A team-mate stands in the enemy’s way."))
        if puzzle.kind == "safe" and not unaided and list(thief.at or ()) == puzzle.answer[-1]["path"][-1]:
            words = gettext("Of all the hexes that the thief can walk to, only this one is beyond their best throw.")
        elif risk.throws:
            words = gettext("The enemies in sight can reach %(target)s on only %(throws)s of %(out_of)s throws.")
        else:
            words = gettext("No enemy in sight can reach %(target)s, whatever they throw.")
        sentences.append(words % {"target": child_name(self.names, thief.id, "object"), **risk._asdict()})
        if puzzle.kind == "split":
            words = gettext("Just running leaves a risk of %(throws)s of %(out_of)s at best.")
            sentences.append(words % Odds(*puzzle.obvious)._asdict())
        return Explanation(sentences)


def _figures(odds: Odds) -> dict[str, int]:
    """Odds out of 25 are hard to compare with odds out of 36, so they get a percentage."""
    return {**odds._asdict(), "per_cent": per_cent(odds.throws / odds.out_of)}


def _odds_of_getting_home(view: View) -> Odds:
    return next((thief.odds for thief in thieves(view, {})), Odds(0, 36))
