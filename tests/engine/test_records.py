import copy
import json
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import SIDES
from games.engine.record import BadRecord, decode_record, replay_record, verify
from games.management.record_files import LARGEST_FILE
from tests.support.matches import RECORDS, load_record
from tests.support.servers import COMMAND, clean_environment

NAMES = sorted(path.stem for path in RECORDS.glob("*.json"))
SAMPLE = load_record("catch-and-retreat")
SAMPLE_TEXT = (RECORDS / "catch-and-retreat.json").read_text()


@pytest.mark.parametrize("name", NAMES)
def test_sightings_equal_the_samples(name):
    record = load_record(name)
    for (_, change), expected in zip(list(replay_record(record))[1:], record["expect"], strict=True):
        for side in SIDES:
            seen = {(event["child"], tuple(event["at"])) for event in change.events[side] if event["type"] == "seen"}
            assert seen == {(child, tuple(at)) for child, at in expected[side]}


def test_the_command_needs_no_database_or_data_folder_and_names_each_bad_file(tmp_path):
    environment = clean_environment(STF_DATA_DIR=tmp_path / "data", DATABASE_URL="nonsense")

    def run(*files):
        return subprocess.run([*COMMAND, "verify", *files], env=environment, capture_output=True, text=True)

    good = run(*RECORDS.glob("*.json"))
    assert (good.returncode, good.stdout.count(": ok, "), len(NAMES)) == (0, 8, 8)
    bad = run(tmp_path / "missing.json", RECORDS / "rescue.json", tmp_path)
    assert (bad.returncode, bad.stdout.count(": ok, ")) == (1, 1)
    assert "missing.json: FAILED. The file cannot be read" in bad.stderr and "Traceback" not in bad.stderr
    assert list(tmp_path.iterdir()) == []


def changed(path, value):
    record = target = copy.deepcopy(SAMPLE)
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    return record


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        (["format"], 2, "format is 2"),
        (["format"], "1", 'format must be a whole number .* but is "1"'),
        (["actions", 0, "type"], "Move", 'Action 1 .* but is "Move"'),
        (["rules", "version"], 3, "rules.version is 3"),
        (["rules", "costs", "ninja_master"], 9, r"Action 15 \(bonus, turn 6\): not_enough_command_points"),
        (["rules", "turn_limit"], 2, r"Action 6 \(move, turn 2\): match_over"),
        (["dice", "seed"], "00" * 32, "commitment is not the SHA-256 of the seed"),
        (["dice", "nonces", "red"], "AB", "dice.nonces.red must be"),
        (["dice", "throws", 1], [6, 6], r"Action 2 .*turn 2 is \[6, 6\], but the seed gives \[5, 3\]"),
        (["dice", "throws"], SAMPLE["dice"]["throws"][:3], "no throw for turn 4"),
        (["dice", "throws"], [*SAMPLE["dice"]["throws"], [1, 1]], "11 throws, but the match has 10 turns"),
        (["actions", 0, "path", 1], [9, 9], r"Action 1 \(move, turn 1\): not_adjacent"),
        (["actions", 0, "path"], [], "Action 1 .*malformed"),
        (["actions", 0, "halt"], "no", "action.halt must be true or false"),
        (["actions", 3], {"type": "end_turn"}, "Action 4 .*must_retreat"),
        (["actions"], SAMPLE["actions"][:-1], "an unfinished match"),
        (["result", "winner"], "red", "stated as a win for red .* give a win for blue"),
        (["field", "rows", 3], "...", "Row 3 of field.rows has 3 hexes"),
        (["field", "rows", 3], "." * 10 + "?" + "." * 13, "holds '\\?'"),
        (["field", "flags", "red"], [0, 0], r"\[0, 0\] is not a grass hex"),
        (["field", "posts", "red", 5], [1, 2], "share the hex"),
        (["field", "posts", "red"], [], "must list 6 hexes"),
    ],
)
def test_a_wrong_record_is_refused_with_its_cause(path, value, cause):
    with pytest.raises(BadRecord, match=cause):
        verify(changed(path, value))


@pytest.mark.parametrize(
    ("ending", "winner"),
    [
        ({"type": "resign", "side": "blue"}, "red"),
        ({"type": "timeout", "side": "red"}, "blue"),
        ({"type": "draw"}, None),
    ],
)
def test_endings_from_outside_the_field_verify(ending, winner):
    record = changed(["dice", "throws"], SAMPLE["dice"]["throws"][:1])
    record |= {"actions": [ending], "result": {"winner": winner, "reason": ending["type"]}, "unknown": [1]}
    assert verify(record).outcome.winner == winner


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_a_record_that_an_editor_saved_again_is_read(encoding):
    assert decode_record(SAMPLE_TEXT.replace("\n", "\r\n").encode(encoding)) == SAMPLE


def test_whole_numbers_written_with_a_point_are_read():
    content = json.dumps(json.loads(SAMPLE_TEXT, parse_int=float)).encode()
    assert b"[5.0, 1.0]" in content and verify(decode_record(content)).turn == 10


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (SAMPLE_TEXT[:900].encode(), "cut short"),
        (b"\x89PNG\r\n\x1a\n\xff", "not text"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 100_000, "number too long"),
        (b"[]", "must be a JSON object"),
        (b" " * LARGEST_FILE + b"{}", "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_gets_a_message(content, cause, tmp_path):
    (tmp_path / "file.json").write_bytes(content)
    errors = StringIO()
    with pytest.raises(CommandError):
        call_command("verify", str(tmp_path / "file.json"), stderr=errors)
    assert cause in errors.getvalue()


def paths_in(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        if key != "expect":
            yield [*path, key]
            yield from paths_in(child, (*path, key))


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.sampled_from(["red", "move"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "red"]), inner),
    max_leaves=4,
)


def assert_refused_or_unchanged(content):
    try:
        state = verify(decode_record(content))
    except BadRecord as fault:
        message = str(fault)
    else:
        message = None
        assert state.outcome.to_json() == SAMPLE["result"]
    assert message is None or message.endswith(".")


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(list(paths_in(SAMPLE))), ANY_JSON)
def test_any_value_in_any_place_gets_a_message_or_the_true_result(path, value):
    assert_refused_or_unchanged(json.dumps(changed(path, value)).encode())


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.integers(0, SAMPLE_TEXT.index('"expect"')), st.integers(0, 20), st.binary(max_size=4))
def test_any_damage_to_the_bytes_gets_a_message_or_the_true_result(start, length, junk):
    content = SAMPLE_TEXT.encode()
    assert_refused_or_unchanged(content[:start] + junk + content[start + length :])
