"""The files of the hosting guide, taken from the page itself."""

import re
import subprocess
import sys

import pytest

from config.plumbing import environment
from tests.hosting.guide import written_to
from tests.support.services import program

pytestmark = pytest.mark.once
UNIT = "/etc/systemd/system/stealtheflag.service"


def complaints_about(unit, folder):
    """systemd only warns of a key that it does not know, so its words count as well as its status."""
    (file := folder / "stealtheflag.service").write_text(unit.replace("/opt/stealtheflag", sys.prefix))
    done = subprocess.run([program("systemd-analyze"), "verify", file], capture_output=True, text=True)
    ours = [line for line in done.stderr.splitlines() if file.name in line]
    return "\n".join(ours) or done.returncode


def test_systemd_accepts_the_unit_and_would_notice_a_mistake(tmp_path):
    unit = written_to(UNIT)
    assert complaints_about(unit, tmp_path) == 0
    assert "Restrat" in complaints_about(unit.replace("Restart=", "Restrat="), tmp_path)
    assert "not executable" in complaints_about(unit.replace("bin/stealtheflag", "bin/missing"), tmp_path)


def test_the_service_and_the_command_share_their_user_settings_and_data_folder():
    unit = dict(re.findall(r"^(\w+)=(.*)", written_to(UNIT), re.MULTILINE))
    command, variables = written_to("/usr/local/bin/stealtheflag"), written_to(unit["EnvironmentFile"])
    assert f". {unit['EnvironmentFile']}\n" in command
    assert f"-u {unit['User']} -- {unit['ExecStart'].split()[0]} " in command
    assert f"STF_DATA_DIR=/var/lib/{unit['StateDirectory']}\n" in variables
    assert set(re.findall(r"^#?(\w+)=", variables, re.MULTILINE)) <= environment.KNOWN
