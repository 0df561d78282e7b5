"""No new name passes for the site or another player, and honest names in every script are taken."""

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.test import Client

from accounts import guests, usernames
from accounts.lookalikes import lookalike_key, passes_for_the_site
from accounts.models import User
from games.errors import Malformed
from games.people import bot_accounts
from tests.support.clubs import make_club
from tests.support.matches import make_player
from tests.support.pages import log_in, sign_up, words_of

OF_THE_SITE = [
    "Admin",
    "ADMIN",
    "ADMlN",
    "аdmin",
    "adrnin",
    "ádmin",
    "admin1",
    "a.d.m.i.n",
    "SiteAdmin",
    "the_admin",
    "Adm1n",
    "Administrator",
    "m0derator",
    "Mod_Tom",
    "STAFF",
    "staff2",
    "TheStaff",
    "Support-Team",
    "StealTheFlag",
    "steal_the_flag_7",
    "Computer",
    "C0mputer",
    "computer_hard",
    "Guest_1010",
    "Deleted_player",
    "Modérateur",
    "Администратор",
    "админ",
    "مشرف",
    "管理员",
    "ａｄｍｉｎ",
    "Official",
    "007admin",
]
HONEST = [
    "Padmini",
    "badminton",
    "Staffan",
    "Falstaff",
    "Modi",
    "Modesty",
    "dog_owner",
    "zoë",
    "José",
    "Мия",
    "Νίκος",
    "علي",
    "مريم",
    "שרה",
    "राम",
    "田中さん",
    "김민준",
    "สมชาย",
    "Nguyễn",
    "Łukasz",
    "Ian",
    "player11",
    "Ali_علي",
    "Mia2015",
    "Gastón",
    "computer_kid",
]


def test_names_that_pass_for_the_site_are_refused_and_honest_ones_are_not(db):
    assert [name for name in OF_THE_SITE if not passes_for_the_site(name)] == []
    assert [make_player(usernames.free_name(name)).username for name in HONEST] == HONEST


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ada", "аdа"),
        ("Emil", "EmiI"),
        ("Ian", "lan"),
        ("Tom", "T0m"),
        ("Tom", "Torn"),
        ("ada", "ada_"),
        ("a_b", "a-b"),
    ],
)
def test_no_new_name_or_nickname_looks_like_a_players(db, first, second):
    owner = make_player(first)
    assert "looks too much like another player’s" in words_of(sign_up(Client(), second))
    with pytest.raises(ValidationError):
        guests.new_guest(second)
    with pytest.raises(Malformed):
        bot_accounts.make(owner=owner, name=second)
    with pytest.raises(Malformed):
        make_club(second, leader=owner)
    with pytest.raises(CommandError):
        call_command("createplayer", second)
    assert User.objects.count() == 1


def test_names_that_exist_stay_and_the_host_may_call_an_admin_admin(db, capsys):
    for name in ("Emil", "EmiI", "Staff"):
        assert log_in(Client(), make_player(name).username)
    call_command("createplayer", "admin", "--admin")
    assert User.objects.get(username="admin").is_superuser


def test_the_stored_keys_are_what_the_library_still_makes():
    """If this fails after an upgrade, add a migration that works `User.lookalike_key` out again."""
    from disarm import CONFUSABLES_VERSION, KEY_SCHEMA_VERSION

    assert (CONFUSABLES_VERSION, KEY_SCHEMA_VERSION) == ("17.0.0", 10)
    assert [lookalike_key(name) for name in ("Вера", "Zoë_10", "علي")] == ["bepa", "zoë lo", "علي"]
