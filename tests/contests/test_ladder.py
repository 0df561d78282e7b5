from games.bots import LADDER
from games.contests import ladder
from games.display import characters
from games.matches.starting import challenges
from games.models import Match, Rating
from tests.support.matches import Game, make_challenge
from tests.support.pages import browser_of, words_of


def result(player, level, *, won, turns=2, **terms):
    match = make_challenge(player=player, computer=level, size="small", side="red", **terms)
    challenges.accept(match_id=match.pk, player=player)
    game = Game(match.pk)
    Match.objects.filter(pk=game.id).update(
        status="finished",
        reason="flag",
        winner="red" if won else "blue",
        turn=1 + turns,
        finished_at=game.match.started_at,
    )
    match.seats.update(finished_at=game.match.finished_at)
    return game


def test_each_character_has_a_name_a_style_and_a_face(settings):
    sprites = (settings.STATICFILES_DIRS[0] / "art" / "sprites.svg").read_text()
    assert tuple(characters.NAMES) == tuple(characters.STYLES) == LADDER
    assert all(f'id="face-{level}"' in sprites for level in LADDER)


def test_wins_climb_the_ladder_and_leave_the_rating_among_people_alone(ada, ben):
    assert browser_of(ada).get("/matches/computer/").context["level"] == "easy"
    result(ada, "easy", won=True)
    assert ladder.rating_of(ada) == ladder.RATINGS["easy"] + 32
    result(ada, "fox", won=False)
    assert [(rung.level, rung.won, rung.lost) for rung in ladder.rungs_of(ada) if rung.won or rung.lost] == [
        ("easy", 1, 0),
        ("fox", 0, 1),
    ]
    assert browser_of(ada).get("/matches/computer/").context["level"] == "squirrel"
    assert f"Rating against the computer: {ladder.rating_of(ada)}" in words_of(browser_of(ben).get("/players/ada/"))
    assert "Against the computer" not in words_of(browser_of(ada).get("/players/ben/")) and not Rating.objects.exists()


def test_practice_an_annulled_match_and_one_given_up_at_once_do_not_count(ada):
    result(ada, "hard", won=True, practice=True)
    result(ada, "hard", won=False, turns=1)
    Match.objects.filter(pk=result(ada, "hard", won=True).id).update(annulled=True)
    assert ladder.rating_of(ada) is None and ladder.next_level(ladder.rungs_of(ada)) == "easy"


def test_whoever_has_just_beaten_the_wolf_stands_well_above_the_squirrel(ada):
    for _ in range(3):
        result(ada, "duckling", won=False)
    result(ada, "hard", won=True)
    assert ladder.rating_of(ada) == ladder.RATINGS["badger"] > ladder.RATINGS["squirrel"]


def test_a_first_match_is_on_the_small_field_and_later_ones_are_not(ada):
    browser = browser_of(ada)
    for size in ("small", "standard"):
        assert browser.get("/matches/new/").context["form"]["size"].value() == size
        browser.post("/matches/computer/", {"computer": "easy", "nonce": "aa"})
        assert Match.objects.latest("created_at").size == size
        result(ada, "easy", won=True)
