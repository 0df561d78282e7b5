"""The tutorial's lessons: where everyone stands, and what the coach says. The learner is red."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_lazy, ngettext

from games.display import Text
from games.engine import EndTurn, Event, Hex, Move, PlayerAction, Throw, View
from games.engine.bonuses import CLASSIC_COSTS
from games.engine.hexes import hex_at
from games.engine.reach import reach
from games.engine.rules import SIGHT_RANGE, SNATCH_REWARD
from games.learn.lesson_field import FIELD


@dataclass(frozen=True, slots=True)
class Advice:
    # A learner who is stuck can only start the lesson again.
    state: Literal["doing", "done", "stuck"]
    text: str
    rings: tuple[Hex, ...] = ()


@dataclass(frozen=True, slots=True)
class Lesson:
    slug: str
    title: Text
    intro: Text
    dice: Throw
    places: Mapping[str, Hex]
    # Reads only what the learner knows.
    coach: Callable[[View, Sequence[Event]], Advice]
    # The camera starts on these, and on whoever in `places` can be seen.
    landmarks: tuple[Hex, ...] = ()
    thief: str = ""
    command_points: int = 0
    # What blue1 does in blue's turn: runs onto a child that he sees, or else walks to a hex.
    hunts: bool = False
    errand: Hex | None = None
    blue_dice: Throw = (6, 5)
    # What both sides do before the learner takes over.
    opening: tuple[PlayerAction, ...] = ()
    # How to do the lesson's task by keyboard.
    keys: Text = ""


MEADOW = hex_at(14, 3)
TWO_SPOTS = {"red1": hex_at(12, 2), "red2": hex_at(10, 5)}
BUSH = hex_at(9, 6)
STRAY = hex_at(13, 9)
AMBUSH = hex_at(11, 11)
RUNAWAY = hex_at(12, 5)
THICKET = (hex_at(10, 10), hex_at(10, 11), hex_at(11, 11))
ZONE_EDGE = hex_at(6, 6)


def _happened(events: Sequence[Event], kind: str, **facts: object) -> bool:
    return any(event["type"] == kind and facts.items() <= event.items() for event in events)


def _go_to(view: View, goal: Hex, text: str) -> Advice:
    """Only for lessons in which blue stands still, so that ending a turn costs nothing."""
    if goal not in reach(view, "red1"):
        text = gettext(
            "Mina cannot get to the ring this turn. No harm done: walk closer if you can, then press End turn."
        )
    return Advice("doing", text, (goal,))


def _move(view: View, events: Sequence[Event]) -> Advice:
    if _happened(events, "step", at=list(MEADOW)):
        return Advice(
            "done", gettext("That is a move! Trees cannot be entered, and points that you do not use are lost.")
        )
    return _go_to(view, MEADOW, gettext("Pick Mina, pick the ringed hex, then press Confirm."))


def _split(view: View, events: Sequence[Event]) -> Advice:
    half, movers = view.points // 2, [child for child in view.team if child.spent]
    if len(movers) == 2:
        return Advice("done", gettext("Two children, one throw. A third can never join in."))
    if movers and movers[0].spent > half:
        text = ngettext(
            "That child spent more than %(count)s point, so no second one may move. Press End turn for a new throw.",
            "That child spent more than %(count)s points, so no second one may move. Press End turn for a new throw.",
            half,
        ) % {"count": half}
        return Advice("doing", text)
    if movers and movers[0].id != "red2":
        child = "red2"
        to_ring, nearby = (
            gettext("Now pick Leo, and walk to the ring."),
            gettext("Pick Leo, and walk just a hex or two."),
        )
    else:
        child, nearby = "red1", gettext("Pick Mina, and walk just a hex or two.")
        to_ring = (
            gettext("Now pick Mina, and walk to the ring.") if movers else gettext("Pick Mina, and walk to the ring.")
        )
    way = reach(view, child).get(TWO_SPOTS[child])
    if way is None or way.cost > half:
        return Advice("doing", nearby)
    return Advice("doing", to_ring, (TWO_SPOTS[child],))


def _hide_intro() -> str:
    sight = ngettext(
        "Children see %(count)s hex, but not past trees, and not into bushes.",
        "Children see %(count)s hexes, but not past trees, and not into bushes.",
        SIGHT_RANGE,
    ) % {"count": SIGHT_RANGE}
    return " ".join([sight, gettext("Listen: footsteps, in the shade behind those trees!")])


def _hide(view: View, events: Sequence[Event]) -> Advice:
    girl = view.team[0]
    hidden = girl.at is not None and bool(FIELD.bushes >> FIELD.index(girl.at) & 1)
    if girl.state == "caught":
        return Advice(
            "stuck", gettext("Caught! A bush hides you from sight, though not from someone who runs into it.")
        )
    if view.turn == 1 and hidden:
        return Advice("doing", gettext("Well hidden. Now press End turn, and keep still."))
    if view.turn == 1 and BUSH in reach(view, "red1"):
        return Advice("doing", gettext("Walk Mina into the ringed bush."), (BUSH,))
    if view.turn == 1:
        return Advice(
            "stuck", gettext("Mina cannot reach the bush before Blue comes. Try again, and go straight there.")
        )
    if hidden and _happened(events, "catch", side="blue"):
        return Advice(
            "done", gettext("Blue never saw her, but caught a friend of hers. Out in the open, nobody is safe.")
        )
    if hidden:
        return Advice(
            "done", gettext("Blue ran by and never saw her. But mind: any bush may be hiding one of Blue’s, too.")
        )
    return Advice("stuck", gettext("She got away this time, but she did not hide. Try the bush."))


def _catch(view: View, events: Sequence[Event]) -> Advice:
    if _happened(events, "retreat"):
        return Advice("done", gettext("A caught child misses a turn. Your catcher moves no more in this one."))
    return _go_to(view, STRAY, gettext("Walk Mina right onto Blue’s girl."))


def _snatch(view: View, events: Sequence[Event]) -> Advice:
    if view.stolen["blue"]:
        text = ngettext(
            "She has it! A snatch earns %(count)s command point. Let us spend it.",
            "She has it! A snatch earns %(count)s command points. Let us spend them.",
            SNATCH_REWARD,
        )
        return Advice("done", text % {"count": SNATCH_REWARD})
    return _go_to(view, FIELD.homes["blue"], gettext("Walk Mina onto Blue’s flag."))


def _bonus(view: View, events: Sequence[Event]) -> Advice:
    if _happened(events, "bonus", bonus="eagle_eye"):
        if any(enemy.at == AMBUSH for enemy in view.enemies):
            return Advice(
                "done", gettext("An ambush! Now you can go round it. There are five more bonuses to try."), (AMBUSH,)
            )
        return Advice(
            "done", gettext("Your children now see into every bush in sight. There are five more bonuses to try.")
        )
    if view.command_points["red"] < view.rules.costs["eagle_eye"]:
        return Advice(
            "done", gettext("That is how to buy a bonus. Eagle Eye would have shown an ambush in those bushes.")
        )
    return Advice("doing", gettext("Buy Eagle Eye: press the eagle in the bar at the bottom."))


def _tag(view: View, events: Sequence[Event]) -> Advice:
    if _happened(events, "tag", side="red"):
        return Advice("done", gettext("Your flag is home again, and the thief is out until Blue throws a double."))
    if view.outcome and view.outcome.reason == "flag" and view.outcome.winner == "blue":
        return Advice("stuck", gettext("The thief got home, and Blue won. Go straight for her!"))
    if RUNAWAY in reach(view, "red1"):
        return Advice("doing", gettext("Walk Mina onto the thief, before she gets away."), (RUNAWAY,))
    return Advice("stuck", gettext("Mina cannot reach the thief now. Go straight for her!"))


def _hunt(view: View, events: Sequence[Event]) -> Advice:
    if _happened(events, "tag"):
        return Advice("done", gettext("Found her! Every throw is public, so an enemy can only be so far away."))
    if THICKET[-1] not in reach(view, "red1"):
        return _go_to(view, THICKET[-1], "")
    if _happened(events, "step"):
        return Advice("doing", gettext("What you have searched is struck out. Step onto the stripes that are left."))
    return Advice("doing", gettext("Press her portrait: stripes show where she may be. Search them with Mina."))


def _home(view: View, events: Sequence[Event]) -> Advice:
    if view.outcome and view.outcome.winner == "red":
        return Advice("done", gettext("You win! That is the whole game, and you are ready for a real match."))
    if _happened(events, "tag", side="blue"):
        return Advice("stuck", gettext("Tagged, and the flag went back. A thief should not linger: run for the ring."))
    ways = reach(view, "red1")
    doors = [at for at in ways if FIELD.in_zone("red", at)]
    if not doors:
        return Advice(
            "stuck", gettext("Mina cannot get home this turn, and a thief should not linger. Run for the ring.")
        )
    door = ZONE_EDGE if ZONE_EDGE in doors else min(doors, key=lambda at: ways[at].cost)
    return Advice("doing", gettext("Run Mina into your striped zone. Any hex of it will do."), (door,))


LESSONS = (
    Lesson(
        "move",
        gettext_lazy("Move"),
        gettext_lazy(
            "You lead Red’s three children, who are after Blue’s flag. "
            "Each turn two dice give you points to walk with: "
            "1 for a hex, 2 for a fence."
        ),
        dice=(4, 3),
        places={"red1": hex_at(9, 3), "red2": hex_at(7, 5)},
        coach=_move,
        keys=gettext_lazy("Keys: 1 picks her, the arrows pick a hex, Enter plans, and Enter again confirms."),
        landmarks=(MEADOW,),
    ),
    Lesson(
        "split",
        gettext_lazy("Split the throw"),
        gettext_lazy(
            "One child may use the whole throw, or two may use up to half each. You threw 8, so that is 4 each: "
            "the solid dots round a picked child."
        ),
        dice=(5, 3),
        places={"red1": hex_at(9, 2), "red2": hex_at(7, 5)},
        coach=_split,
        keys=gettext_lazy("Keys: 1, 2 and 3 pick a child, Esc takes a choice back, and E ends the turn."),
        landmarks=tuple(TWO_SPOTS.values()),
    ),
    Lesson(
        "hide",
        gettext_lazy("Hide"),
        lazy(_hide_intro, str)(),
        dice=(2, 3),
        places={"red1": hex_at(11, 5), "blue1": hex_at(14, 6)},
        coach=_hide,
        landmarks=(hex_at(7, 5), hex_at(13, 7)),
        hunts=True,
        errand=hex_at(7, 5),
    ),
    Lesson(
        "catch",
        gettext_lazy("Catch and retreat"),
        gettext_lazy("One of Blue’s children is out in the open. Run onto an enemy’s hex, and she is caught."),
        dice=(4, 2),
        places={"red1": hex_at(9, 9), "blue1": STRAY},
        coach=_catch,
    ),
    Lesson(
        "snatch",
        gettext_lazy("Snatch the flag"),
        gettext_lazy(
            "The ribbon marks Blue’s zone. No side may walk in its own zone, so once inside Blue’s you are safe."
        ),
        dice=(5, 4),
        places={"red1": STRAY},
        coach=_snatch,
        landmarks=(FIELD.homes["blue"],),
    ),
    Lesson(
        "bonus",
        gettext_lazy("Buy a bonus"),
        gettext_lazy(
            "Doubles and snatches earn command points, which buy bonuses. "
            "Your way home leads past some very quiet bushes."
        ),
        dice=(3, 1),
        places={"red1": hex_at(15, 10), "blue1": AMBUSH},
        coach=_bonus,
        landmarks=(hex_at(10, 10), hex_at(10, 12)),
        thief="red1",
        command_points=max(SNATCH_REWARD, CLASSIC_COSTS["eagle_eye"]),
    ),
    Lesson(
        "tag",
        gettext_lazy("Tag a thief"),
        gettext_lazy("Blue wants your flag too, and has got it! Run onto a thief, and she is not just caught but out."),
        dice=(6, 4),
        places={"red1": hex_at(8, 5), "blue1": RUNAWAY},
        coach=_tag,
        thief="blue1",
        errand=hex_at(16, 5),
    ),
    Lesson(
        "hunt",
        gettext_lazy("Hunt a thief"),
        gettext_lazy("This thief threw only 3, and has ducked into the bushes. She cannot be far."),
        dice=(6, 3),
        places={"red1": hex_at(11, 8), "blue1": hex_at(9, 10)},
        coach=_hunt,
        landmarks=(hex_at(9, 10), *THICKET),
        thief="blue1",
        blue_dice=(1, 2),
        opening=(EndTurn(), Move("blue1", THICKET), EndTurn()),
        keys=gettext_lazy("Keys: 4 shows where she may be, and W sets a waypoint."),
    ),
    Lesson(
        "home",
        gettext_lazy("Bring it home"),
        gettext_lazy(
            "Only a child with the enemy’s flag may enter your own zone, and the first step inside wins the match."
        ),
        dice=(6, 3),
        places={"red1": hex_at(12, 9), "blue1": hex_at(9, 4)},
        coach=_home,
        landmarks=(hex_at(5, 6),),
        thief="red1",
        hunts=True,
    ),
)
