import re
from pathlib import Path

import pytest

from games.display import characters, outfits
from games.matches.starting import challenges
from games.people import personal_data
from tests.support.matches import Game, make_challenge, make_guest, share_device

STATIC = Path(__file__).parents[2] / "static"
PAGE = "/account/three/"


def choices(**changes):
    three = zip((1, 2, 3), ("kofi", "priya", "jun"), strict=True)
    parts = {"hair": "pink", "skin": "deep", "hat": "straw"}
    chosen = {f"child{n}-{part}": value for n, name in three for part, value in {"name": name, **parts}.items()}
    return chosen | {name.replace("_", "-"): value for name, value in changes.items()}


def names_in(view, side):
    return [outfit["name"] for outfit in view["players"][side]["outfits"]]


def test_a_guest_dresses_his_three_and_his_opponent_meets_them(client, ben):
    client.force_login(guest := make_guest())
    assert "Beat Wolf." in client.get(PAGE).text
    assert client.post(PAGE, choices()).status_code == 302
    guest.refresh_from_db()
    match = challenges.accept(match_id=make_challenge(ben, side="red", size="small").pk, player=guest)
    view = Game(match.pk).view("red")
    assert view["players"]["blue"]["team"] == ["boy", "girl", "boy"]
    assert view["players"]["blue"]["outfits"][1] == {"name": "Priya", "hair": "pink", "skin": "deep", "hat": "straw"}
    assert names_in(view, "red") == ["Mina", "Leo", "Zoe"]
    personal_data.erase(guest)
    guest.refresh_from_db()
    assert guest.outfits == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"child2_hat": "hard"}, "You have not earned that hat yet."),
        ({"child2_name": "kofi"}, "Two of your children have the same name."),
        ({"child3_name": "<b>Rude</b>"}, "valid choice"),
    ],
)
def test_what_is_not_on_offer_is_refused_and_the_other_choices_stay(client, ada, change, words):
    client.force_login(ada)
    page = client.post(PAGE, choices(**change)).text
    ada.refresh_from_db()
    assert words in page and '<option value="kofi" selected>' in page and ada.outfits == []


def test_a_running_match_keeps_its_boys_and_girls(client, game, ada):
    client.force_login(ada)
    client.post(PAGE, choices(child1_name="layla"))
    assert names_in(game.view("blue"), "red") == ["Layla", "Leo", "Zoe"]


def test_two_teams_that_nobody_has_dressed_have_different_names(game, ada):
    solo = Game(challenges.accept(match_id=make_challenge(ada, computer="fox", side="blue").pk, player=ada).pk).view(
        "blue"
    )
    for view in (game.view("red"), Game(share_device(ada).pk).view("red"), solo):
        assert not set(names_in(view, "red")) & set(names_in(view, "blue"))
    assert names_in(solo, "blue") == ["Mina", "Leo", "Zoe"] and solo["players"]["red"]["outfits"][0]["hat"] == "fox"
    assert solo["players"]["red"]["shown_name"] == "Fox (computer)"


def test_the_pages_and_the_pictures_have_the_same_colours_and_every_hat_is_drawn():
    style, art = (STATIC / "css/site.css").read_text(), (STATIC / "art/sprites.svg").read_text()
    for part, colours in (("hair", outfits.HAIRS), ("skin", outfits.SKINS)):
        found = re.findall(rf"\.{part}-(\w+) {{\s+--{part}: (#\w+);", style)
        assert dict(found) == {name: colour.paint for name, colour in colours.items()}
    assert set(re.findall(r'symbol id="hat-(\w+)"', art)) == {*outfits.HATS, "cap"}
    assert characters.LINES.keys() == characters.NAMES.keys()
