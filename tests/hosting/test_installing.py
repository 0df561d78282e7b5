"""Builds the package in both ways, and installs it outside the checkout. Needs a package index."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import venv
import zipfile

import httpx
import pytest

from tests.hosting.compose import PASSWORD, ROOT
from tests.hosting.playing import ApiPlayer, play_out, start_match, submit_form
from tests.support.servers import clean_environment, free_port, wait_for
from tests.support.services import Process, program

pytestmark = pytest.mark.hosting
PACKAGES = ("accounts", "config", "games")


def run(*arguments, **options):
    done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """From only what .dockerignore lets through, as the image's build has no more."""
    folder = tmp_path_factory.mktemp("wheel")
    (source := folder / "source").mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    run(sys.executable, "-m", "build", "--installer", "uv", "--wheel", "--outdir", folder, source)
    shutil.rmtree(source)
    (built,) = folder.glob("*.whl")
    return built


def assert_is_whole(wheel, sources):
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {f"config/{name}" for name in sources if name.startswith(("locale/", "static/", "templates/"))} <= names
    assert {name for name in sources if name.startswith(PACKAGES) and name.endswith(".py")} <= names
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == set(PACKAGES)


def test_the_wheel_holds_every_module_template_and_static_file_and_no_stray_package(wheel):
    files = (path for folder in ("locale", "static", "templates", *PACKAGES) for path in (ROOT / folder).rglob("*"))
    assert_is_whole(wheel, [path.relative_to(ROOT).as_posix() for path in files if path.is_file()])


def test_so_does_the_one_that_pip_builds_from_git(tmp_path):
    program("git")
    if not (ROOT / ".git").exists():
        pytest.skip("This test needs a git clone.")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", f"git+{ROOT.as_uri()}", cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    assert_is_whole(wheel, run("git", "ls-tree", "-r", "--name-only", "HEAD", cwd=ROOT).splitlines())


def test_an_installed_site_serves_its_pages_and_a_match_is_played_on_it(wheel, tmp_path):
    folder, port = tmp_path, free_port()
    venv.create(folder / "venv", symlinks=True)
    pip = [sys.executable, "-m", "uv", "pip", "install", "--python", folder / "venv/bin/python"]
    # The pins only choose versions: whatever the package forgets to ask for stays missing.
    run(*pip, "--constraint", ROOT / "requirements.txt", wheel, cwd=folder)
    command, url = folder / "venv/bin/stealtheflag", f"http://127.0.0.1:{port}"
    environment = clean_environment(STF_DATA_DIR=folder / "data", PYTHONPATH="", PYTHONDONTWRITEBYTECODE="")
    outside = {"cwd": folder, "env": environment}

    def create_player(name, *more):
        made = run(command, "createplayer", name, "--email", f"{name}@example.org", *more, **outside)
        return ApiPlayer(url, made.splitlines()[-1])

    with Process([command, "serve", "--port", port], folder / "output.log", **outside) as server:
        wait_for(lambda: server.wait_until_ready() and "Steal the Flag is at" in server.output, "the site", seconds=300)
        browser = httpx.Client(base_url=url, timeout=60)
        assert browser.get("/healthz").json()["status"] == "ok"
        ada, ben = create_player("ada", "--password", PASSWORD, "--admin"), create_player("ben")
        assert submit_form(browser, "/accounts/login/", login="ada", password=PASSWORD).status_code == 302

        match_id, red, blue = start_match(ada, ben)
        files = files_of(browser, "/", "/matches/", f"/matches/{match_id}/", "/rules/", "/admin/", "/api/v1/docs")
        assert all(any(name in path for path in files) for name in ("site.css", "sprites.svg", "admin.css", ".js")), (
            files
        )

        (folder / "record.json").write_text(json.dumps(play_out(match_id, red, blue, rounds=8)))
        assert "ok" in run(command, "verify", "record.json", **outside)
        wait_for(lambda: list((folder / "data/mail").glob("*.eml")), "the mail of the match")

        against_computer = ada.post("/matches", {"computer": "hard", "size": "small"})["id"]
        ada.post(f"/matches/{against_computer}/accept")
        wait_for(lambda: ada.take_turn(against_computer)["turn"] >= 3, "the computer's turn", seconds=180)
    assert "Traceback" not in server.output


def test_the_five_commands_of_the_bots_page_put_a_bot_online(wheel, tmp_path):
    """They are run as written, but for the port, and for uv in pip's place because it is several times faster."""
    script = re.search(r"```sh\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.DOTALL)[1]
    assert len(script.splitlines()) == 5
    port, pip = free_port(), f"{sys.executable} -m uv pip install --python venv -c {ROOT / 'requirements.txt'}"
    script = script.replace("8000", str(port)).replace("venv/bin/pip install", pip).replace("PATH_TO_CLONE", str(wheel))
    environment = clean_environment(STF_DATA_DIR=tmp_path / "data", PYTHONPATH="", PYTHONDONTWRITEBYTECODE="")
    with (tmp_path / "output.log").open("w") as log:
        outside = {"cwd": tmp_path, "env": environment, "stdout": log, "stderr": log, "start_new_session": True}
        shell = subprocess.Popen(["bash", "-ec", script], **outside)
    try:
        wait_for(lambda: "Online at" in (tmp_path / "output.log").read_text() or shell.poll(), "the bot", seconds=400)
        assert shell.poll() is None, (tmp_path / "output.log").read_text()
        url = f"http://127.0.0.1:{port}"
        guest = ApiPlayer(url, httpx.post(f"{url}/api/v1/guests", json={}).json()["token"])
        (online,) = guest.get("/bots")["items"]
        match_id = guest.post("/matches", {"opponent": online["name"], "size": "small"})["id"]
        wait_for(lambda: guest.view(match_id)["status"] == "playing", "the bot to accept")
        wait_for(lambda: guest.take_turn(match_id)["turn"] >= 3, "the bot's turn")
    finally:
        os.killpg(shell.pid, signal.SIGKILL)
        shell.wait()


def files_of(browser, *pages):
    """Fetches the pages, and every static file that they name."""
    files = set()
    for path in pages:
        page = browser.get(path)
        assert page.status_code == 200, path
        files.update(re.findall(r"""(/static/[^"'#\s]+\.\w+)""", page.text))
    assert [path for path in files if browser.get(path).status_code != 200] == []
    return files
