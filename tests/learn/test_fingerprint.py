"""A downloaded record, `verify` and the dice page, side by side."""

import hashlib
import json
import re
import subprocess
from io import StringIO

import pytest
from django.core.management import call_command

from accounts.models import User
from games.people import account
from games.staff import moderation
from tests.admin.office import promote
from tests.support.matches import RECORDS, load_record, make_player
from tests.support.servers import COMMAND, clean_environment


@pytest.fixture
def verified(tmp_path):
    def run(record, encoding="utf-8", **style):
        (tmp_path / "record.json").write_text(json.dumps(record, **style), encoding=encoding)
        call_command("verify", str(tmp_path / "record.json"), stdout=(output := StringIO()))
        return output.getvalue()

    return run


@pytest.fixture
def record(client, game):
    game.move("red1", (9, 2))
    game.resign("red")
    return client.get(f"/matches/{game.id}/record.json").json()


def printed(output):
    return re.search(r"^  Fingerprint: (\w{64})$", output, re.MULTILINE)[1]


def on_the_site(client, game):
    return re.search(r'data-part="fingerprint">(\w{64})<', client.get(f"/matches/{game.id}/dice/").text)[1]


def test_a_record_names_its_match_and_verify_does_not_vouch_for_that(game, record, verified):
    ended = f"{game.match.finished_at:%Y-%m-%dT%H:%M:%SZ}"
    output = verified(record)
    assert output.splitlines()[0].endswith(": ok, 1 turn, blue wins (resign)")
    assert output.splitlines()[2:5] == [
        '  Not checked: the file names "ada" as red and "ben" as blue.',
        f'  Not checked: the file gives the match\'s id as "{game.id}".',
        f'  Not checked: the file says that the match ended at "{ended}".',
    ]
    assert "does not show that the match was played" in output


def test_a_record_rewritten_into_another_legal_match_has_another_fingerprint(client, game, record, verified):
    assert printed(verified(record)) == on_the_site(client, game)
    won = {**record, "actions": [{"type": "resign", "side": "blue"}], "result": {"winner": "red", "reason": "resign"}}
    for forged in (
        won,
        {**record, "actions": record["actions"][1:]},
        {**record, "rules": {**record["rules"], "turn_limit": 9}},
    ):
        assert ": ok, " in (output := verified(forged)) and printed(output) != on_the_site(client, game)


def test_an_honest_record_keeps_the_sites_fingerprint(client, game, record, verified, ada, ben):
    User.objects.filter(pk=ada.pk).update(username="Zoë")
    account.delete_account(player=ben)
    moderation.annul(actor=promote(make_player()), match=game.match)
    later = client.get(f"/matches/{game.id}/record.json").json()
    assert later["match"]["players"] == {"red": "Zoë", "blue": "Deleted player"}
    assert "staff annulled the match" in verified(later) and "staff annulled" not in verified(record)
    backwards = json.loads(json.dumps(later), object_pairs_hook=lambda pairs: dict(pairs[::-1]), parse_int=float)
    outputs = [
        verified(record),
        verified({key: value for key, value in record.items() if key != "match"}),
        verified(backwards, "utf-16", indent="\t", ensure_ascii=False),
    ]
    assert set(map(printed, outputs)) == {on_the_site(client, game)}


def test_a_live_match_has_no_fingerprint(client, game, ada):
    client.force_login(ada)
    page = client.get(f"/matches/{game.id}/dice/")
    assert page.status_code == 200 and 'data-part="fingerprint"' not in page.text


def test_the_fingerprint_is_the_one_that_the_docs_state(verified):
    record = load_record("rescue")
    play = {key: record[key] for key in ("actions", "dice", "field", "format", "result", "rules")}
    fingerprint = hashlib.sha256("".join(json.dumps(play, sort_keys=True).split()).encode()).hexdigest()
    assert printed(verified(record)) == fingerprint
    assert fingerprint in (RECORDS.parents[1] / "docs/records.md").read_text()


@pytest.mark.parametrize("label", [7, None, {"players": ["a"], "id": 1, "finished_at": {}}, {"players": {"red": 1}}])
def test_a_label_of_any_shape_does_not_fail_a_record(verified, label):
    assert "Not checked" not in verified({**load_record("rescue"), "match": label})


def test_nothing_in_a_file_or_its_name_steers_the_terminal(tmp_path):
    name = '\x1b[2J\x9b\r\n\u2028\u202e\ud800"Zoë' + "x" * 5000
    label = {"id": name, "finished_at": name, "players": {"red": name, "blue": "名"}}
    good, bad = tmp_path / "\x1b[1A.json", tmp_path / "\x1b[2A.json"
    good.write_text(json.dumps({**load_record("rescue"), "match": label}))
    environment = clean_environment(PYTHONIOENCODING="latin-1")
    done = subprocess.run([*COMMAND, "verify", good, bad], env=environment, capture_output=True)
    output = (done.stdout + done.stderr).decode("latin-1")
    assert "Traceback" not in output and '\\"Zoë' in output and '"\\u540d" as blue' in output
    assert output.replace("\n", "").isprintable() and len(output) < 2000
    assert output.index("Not checked") < output.index("Zoë")
