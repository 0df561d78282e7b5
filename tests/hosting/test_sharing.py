"""`serve --share`."""

import re
import subprocess

import httpx
import psutil
import pytest
import segno

from config.plumbing.addresses import local_network_addresses
from games.management import terminal_qr
from tests.support.databases import migrated_data_folder
from tests.support.servers import COMMAND, clean_environment, free_port, wait_for
from tests.support.services import Process

pytestmark = pytest.mark.hosting


def dark_modules(line):
    """The rows of modules in one line, as a terminal paints it. A colour that is left to the theme fails."""
    colours, top, bottom = {}, [], []
    for codes, letters in re.findall(r"\033\[([\d;]+)m([^\033]*)", line):
        for code in map(int, codes.split(";")):
            colours["paper" if code in (40, 107) else "ink"] = code in (30, 40)
        for letter in letters:
            top.append(colours["ink" if letter in "▀█" else "paper"])
            bottom.append(colours["ink" if letter in "▄█" else "paper"])
    return [top[::2]] if line.isascii() else [top, bottom]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_code_is_dark_on_light_in_any_theme_and_encoding(encoding):
    url = "http://192.168.1.20:8000/"
    drawn = terminal_qr.draw(url, encoding=encoding).encode(encoding).decode(encoding)
    wanted = [list(map(bool, row)) for row in segno.make_qr(url).matrix_iter(border=2)]
    assert [row for line in drawn.splitlines() for row in dark_modules(line)][: len(wanted)] == wanted


def test_it_listens_on_the_network_and_prints_the_address_that_links_use(tmp_path):
    if not local_network_addresses():
        pytest.skip("This machine has no address but loopback.")
    data = migrated_data_folder(tmp_path / "Лес")
    port, variables = free_port(), clean_environment(STF_DATA_DIR=data, PYTHONIOENCODING="cp1252")
    host = f"{local_network_addresses()[0]}:{port}"
    with Process([*COMMAND, "serve", "--share", "--port", port], tmp_path / "output.log", env=variables) as server:
        wait_for(lambda: f"or open http://{host}/" in server.wait_until_ready().output, "the start", seconds=180)
        assert terminal_qr.draw(f"http://{host}/", encoding="cp1252") in server.output
        listening = [
            one.laddr for one in psutil.Process(server.process.pid).net_connections() if one.status == "LISTEN"
        ]
        assert listening == [("0.0.0.0", port)]
        friend = httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", headers={"Host": host}, timeout=60)
        friend.headers["Authorization"] = f"Bearer {friend.post('/guests').json()['token']}"
        assert friend.post("/matches").json()["url"].startswith(f"http://{host}/matches/")


@pytest.mark.parametrize(
    ("more", "variables", "cause"),
    [
        (["--host", "127.0.0.1"], {}, "no address that others"),
        ([], {"STF_BASE_URL": "https://flag.example.org"}, "https"),
    ],
)
def test_it_says_why_it_cannot(tmp_path, more, variables, cause):
    environment = clean_environment(STF_DATA_DIR=tmp_path, **variables)
    done = subprocess.run(
        [*COMMAND, "serve", "--share", *more], env=environment, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 1 and cause in done.stderr
