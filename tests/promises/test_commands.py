"""Every command, flag and environment setting of the last release is still there, and takes what it took."""

import json
import os
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import pytest

pytestmark = pytest.mark.once
HERE = Path(__file__).parent
# What `commands.py` printed for the release.
RELEASED = json.loads((HERE / "commands.json").read_text())
# These default to "every core" and "every bonus".
OPEN_DEFAULTS = ("--workers", "--bonuses")


def breaks(old, new):
    yield from (f"{name} is no longer read" for name in old["settings"] if name not in new["settings"])
    for command, arguments in old["commands"].items():
        if (today := new["commands"].get(command)) is None:
            yield f"{command} is gone"
            continue
        for name, now in today.items():
            if now["required"] and not arguments.get(name, {}).get("required"):
                yield f"{command} now needs {name}"
        for name, was in arguments.items():
            if (now := today.get(name)) is None:
                yield f"{command} has lost {name}"
            elif now["values"] != was["values"] or (now["default"] != was["default"] and name not in OPEN_DEFAULTS):
                yield f"{command} reads {name} differently"
            elif now["choices"] and not (was["choices"] and set(was["choices"]) <= set(now["choices"])):
                yield f"{command} takes fewer values for {name}"


def test_the_commands_flags_and_settings_of_the_release_are_kept():
    environment = {**os.environ, "PYTHONPATH": str(HERE.parent.parent)}
    printed = subprocess.check_output([sys.executable, "-P", HERE / "commands.py"], env=environment)
    assert list(breaks(RELEASED, json.loads(printed))) == []


def test_each_kind_of_break_is_noticed():
    changed = deepcopy(RELEASED)
    commands = changed["commands"]
    changed["settings"].remove("REDIS_URL")
    del commands["backup"], commands["serve"]["--port"]
    commands["web"]["--host"]["choices"] = ["localhost"]
    commands["web"]["--port"]["default"] = 80
    commands["worker"]["--heartbeat"]["required"] = True
    assert list(breaks(RELEASED, changed)) == [
        "REDIS_URL is no longer read",
        "backup is gone",
        "serve has lost --port",
        "web takes fewer values for --host",
        "web reads --port differently",
        "worker now needs --heartbeat",
    ]
