import pytest

from games.contests import prizes
from games.display.outfits import FREE_HATS
from games.models import Match, Seat
from tests.contests.test_ladder import result
from tests.support.matches import Game, load_record


def played(red, blue, record, *, kind="people", level=""):
    """With a level, the loser's seat is the computer's when the last action is taken."""
    game = Game.start(red, blue, record=record).follow(record["actions"][:-1])
    Match.objects.filter(pk=game.id).update(kind=kind)
    if level:
        Seat.objects.filter(match=game.id).exclude(side=record["result"]["winner"]).update(player=None, computer=level)
    assert game.view(record["result"]["winner"])["earned"] == []
    game.act(record["actions"][-1])
    return game


def hats_in(game, side):
    return [prize["hat"] for prize in game.view(side)["earned"]]


def test_beating_an_animal_earns_its_hat_once_and_both_sides_learn_who_scored(ada, ben):
    record = load_record("eagle-eye")
    game = played(ada, ben, record, kind="computer", level="hard")
    assert {"hat": "hard", "name": "Wolf’s hat"} in game.view("red")["earned"] and "hard" in prizes.hats_of(ada)
    assert game.view("red")["scorer"] == game.view("blue")["scorer"] == record["actions"][-1]["child"]
    assert hats_in(played(ada, ben, record, kind="computer", level="hard"), "red") == []


def test_a_win_from_before_there_were_hats_counts(ada):
    result(ada, "fox", won=True)
    assert prizes.hats_of(ada) == {*FREE_HATS, "fox"}


@pytest.mark.parametrize(
    ("name", "kind", "red", "blue"),
    [
        # Blue catches three times, is robbed first, tags in a bush and wins.
        ("tag-and-come-back", "people", [], ["crown", "wizard", "wreath"]),
        ("tag-and-come-back", "practice", [], []),
        # Red is robbed first, tags on the grass and wins. Blue catches three times.
        ("rescue", "people", ["crown"], ["wizard"]),
        ("second-wind", "people", [], []),
    ],
)
def test_feats_earn_hats_for_winner_and_loser_but_not_in_practice(ada, ben, name, kind, red, blue):
    game = played(ada, ben, load_record(name), kind=kind)
    assert (hats_in(game, "red"), hats_in(game, "blue")) == (red, blue)
