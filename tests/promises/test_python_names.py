"""Every Python name of a release can still be imported by its old path, and called as it was."""

import json
import pkgutil
from functools import reduce
from importlib import import_module

import pytest

from tests.promises.python_names import FROZEN, arguments_of, current_names

pytestmark = pytest.mark.once
PROMISED = json.loads(FROZEN.read_text())


def breaks_callers(old, new):
    """Whether a call that fitted the old arguments could fail with the new ones."""
    name_of = {argument: argument.removeprefix("*:").removesuffix("=") for argument in (*old, *new)}
    old_places, new_places = ([name_of[one] for one in each if not one.startswith("*")] for each in (old, new))
    optional = {name_of[argument] for argument in old if argument.endswith("=")}
    required = {name_of[argument] for argument in new if not argument.endswith("=") and name_of[argument][0] != "*"}
    old_names, new_names = ({name_of[argument] for argument in each} for each in (old, new))
    return old_places != new_places[: len(old_places)] or bool(
        old_names - new_names or required - (old_names - optional)
    )


@pytest.mark.parametrize("module", PROMISED)
def test_a_released_module_has_all_its_names_with_their_arguments(module):
    broken = {}
    for name, old in PROMISED[module].items():
        thing = reduce(getattr, name.split("."), import_module(module))
        if old is not None and breaks_callers(old, arguments_of(thing)):
            broken[name] = old, arguments_of(thing)
    assert broken == {}


@pytest.mark.parametrize(
    ("new", "breaks"),
    [
        (["a", "b=", "c=", "*:key"], False),
        (["a", "b=", "key="], False),
        (["b=", "a", "*:key"], True),
        (["a", "b", "*:key"], True),
        (["a", "b="], True),
        (["a", "b=", "*:key", "*:more"], True),
    ],
)
def test_the_check_of_arguments_can_fail(new, breaks):
    assert breaks_callers(["a", "b=", "*:key"], new) is breaks


def test_the_list_holds_the_first_release_and_can_be_made_again():
    assert PROMISED["games.services.lobby"]["decline"] == ["*:match_id", "*:player"]
    assert current_names()["games.engine"].items() >= {"view_for": ["state", "side"]}.items()


@pytest.mark.parametrize(
    "path", ["config.settings:DATABASES", "config.cli:main", "games.services.mail_backend:EmailBackend"]
)
def test_the_paths_in_a_hosts_own_files_still_lead_somewhere(path):
    assert pkgutil.resolve_name(path)


def test_a_program_of_the_first_release_plays_a_match(ada, ben):
    from games.services.access import own_seat

    from games.services import asides, lobby, play, push, reading

    match = lobby.accept(match_id=lobby.create_match(player=ada, opponent="ben").pk, player=ben)
    asides.write_notes(match_id=match.pk, player=ben, text="north")
    assert own_seat(match_id=match.pk, player=ben).notes == "north" and match.guest.player == ben
    seat = play.act(match_id=match.pk, player=ben, version=None, action={"type": "resign"})
    push.versions_grew(seat.match, ["red"], lists_too=True)
    assert reading.record_of(seat.match)["result"]["reason"] == "resign"
