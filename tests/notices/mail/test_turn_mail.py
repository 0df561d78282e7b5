"""What the turn mail says."""

import re
from io import BytesIO

import pytest
from django.db import transaction
from PIL import Image

from accounts.models import User
from games.display import outfits, pictures
from games.matches import reading
from games.matches.starting import challenges
from games.matches.timing import vacation
from games.models import Mail, Notice
from tests.support.maps import field_with
from tests.support.matches import Game, load_record, make_challenge, make_player

pytestmark = pytest.mark.once


def story(mail):
    return re.findall(r"^- (.*)$", mail.text, re.MULTILINE)


def test_it_has_the_throw_the_deadline_a_picture_and_one_button(post, bens_turn, ben):
    User.objects.filter(pk=ben.pk).update(time_zone="America/New_York")
    [mail] = post(minutes=3)
    url = f"https://flag.example.org/matches/{bens_turn.id}/"

    assert (mail.recipients, mail.to, mail.subject) == ([ben.email], ben.email, "Your turn against ada")
    for body in (mail.text, mail.html):
        assert "4 and 3: 7 points" in body
        assert "Thursday 18 March 2027, 08:00 EDT (America/New_York)" in body
        assert body.count(url) == 1
    assert all(link.startswith("https://flag.example.org/") for link in re.findall(r'href="(.*?)"', mail.html))
    [content_id] = [part["Content-ID"] for part in mail.message.walk() if part["Content-ID"]]
    assert re.findall(r'src="(.*?)"', mail.html) == [f"cid:{content_id.strip('<>')}"]
    assert Image.open(BytesIO(mail.pictures[0])).format == "PNG"
    teams = outfits.paints_of(bens_turn.view("blue")["players"])
    assert mail.pictures == [pictures.field_png(reading.engine_view(bens_turn.seat("blue")), teams=teams)]
    assert len(mail.raw) < 100_000


@pytest.mark.parametrize(
    ("zone", "deadline"),
    [("", "12:00 UTC"), ("No/Such_Zone", "12:00 UTC"), ("Asia/Kathmandu", "17:45 UTC+0545 (Asia/Kathmandu)")],
)
def test_the_zone_is_always_named(post, bens_turn, ben, zone, deadline):
    User.objects.filter(pk=ben.pk).update(time_zone=zone)
    assert f"Your deadline: Thursday 18 March 2027, {deadline}\n" in post(minutes=3)[0].text


def test_on_vacation_it_says_that_the_clock_is_paused(post, bens_turn, ben):
    vacation.start(player=ben)
    assert "Your deadline: Paused while you are on vacation" in post(minutes=3)[0].text


def test_it_tells_of_a_child_who_only_ran_through_my_view(post, ada, ben):
    game = Game.start(ada, ben, field=field_with({(12, 13): "B", (12, 17): "B"}))
    game.place(red1=(12, 13), blue1=(18, 15)).move("red1", (12, 14), (12, 15), (12, 16), (12, 17), halt=False)
    game.end_turn()
    assert story(post(minutes=3)[0]) == [
        "Red threw 4 and 3: 7 points.",
        "Red’s Mina ran through your view, and was gone.",
    ]


def test_it_tells_a_turn_in_the_order_in_which_it_was_seen(post, ada, ben):
    record = load_record("tag-and-come-back")
    ends = [number for number, action in enumerate(record["actions"], 1) if action["type"] == "end_turn"]
    Game.start(ada, ben, record=record).follow(record["actions"][: ends[11]])
    [mail] = post(minutes=3)
    assert story(mail) == [
        "Blue threw 6 and 6: 13 points with Rapid Runner. A double earns a command point.",
        "Blue’s Tom was seen running. He had your flag.",
        "Blue’s Tom tagged Mina. She is out until a double or Rescue.",
        "Blue’s flag is back at home.",
        "Blue’s Tom slipped out of sight.",
        "Blue bought Rapid Runner.",
        "Blue’s Eagle Eye ran out.",
        "Mina came back.",
    ]
    assert "4 and 4: 8 points. A double earns a command point" in mail.text


def test_it_tells_of_a_catch_that_cost_me_my_whole_turn(post, game):
    game.place(red1=(12, 15), blue1=(13, 15), blue2=None, blue3=None).move("red1", (13, 15))
    game.act({"type": "retreat", "to": [12, 15]})
    assert game.end_turn()["turn"] == 3
    game.end_turn()
    assert "Red’s Mina caught Nora. She recovers on turn 4." in story(post(minutes=3)[0])


def test_what_i_could_not_see_changes_nothing_in_it(post, ada, ben):
    cy = make_player("cy")
    quiet, busy = Game.start(ada, ben), Game.start(ada, cy)
    busy.move("red1", (9, 2), (10, 2))
    busy.move("red2", (5, 6))
    quiet.end_turn()
    busy.end_turn()
    mails = {mail.to: mail for mail in post(minutes=3)}

    def content(player, game):
        mail = mails[player.email]
        assert game.match.seed not in mail.text + mail.html
        words = (mail.subject + mail.text + mail.html).replace(game.id, "").replace(f"to {player.username}", "")
        return re.sub(r"/unsubscribe/[^/]+/", "", words), mail.pictures

    assert content(ben, quiet) == content(cy, busy)


def test_the_picture_shows_an_enemy_who_is_seen(game):
    before = pictures.field_png(reading.engine_view(game.seat("blue")))
    game.place(red1=(18, 22)).move("red1", (18, 23))
    assert pictures.field_png(reading.engine_view(game.seat("blue"))) != before


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("<b>&\"x'{{ 7 }}</b>", "<b>&\"x'{{ 7 }}</b>"),
        ("eve\r\nBcc: spy@example.org\r\n\r\n.\x1b\u2028", "eve Bcc: spy@example.org ."),
        ("=?utf-8?q?admin?=", "=?utf-8?q?admin?="),
        ("Zoë名前" * 12, "Zoë名前" * 12),
    ],
)
def test_a_name_stays_text(post, bens_turn, ada, ben, name, shown):
    User.objects.filter(pk=ada.pk).update(username=name)
    [mail] = post(minutes=3)
    assert mail.subject.replace("\N{WORD JOINER}", "") == f"Your turn against {shown}"
    assert mail.text.startswith(f"Your turn against {shown}\n")
    assert "<b>" not in mail.html
    assert (mail.recipients, mail.message["Bcc"]) == ([ben.email], None)


def test_a_move_that_is_rolled_back_mails_nobody(post, game):
    post(minutes=3)
    with transaction.atomic():
        game.end_turn()
        assert Notice.objects.filter(kind="turn", turn=2).exists()
        transaction.set_rollback(True)
    assert post(hours=1) == []


def test_a_match_against_the_computer_mails_nobody(post, ada):
    match = make_challenge(player=ada, computer="easy", size="small", side="red")
    challenges.accept(match_id=match.pk, player=ada)
    assert post(days=80) == []
    Game(match.pk).resign("red")
    assert not Mail.objects.exists()
