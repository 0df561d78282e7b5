"""docker-compose.yml: read by Compose itself, and run as real processes behind its own proxy, with TLS."""

import json
import os
import re
import shutil
import ssl
import subprocess
import time

import httpx
import pytest
from django.utils.http import parse_http_date
from websockets.sync.client import connect

from tests.hosting.compose import COMPOSE_FILE, PASSWORD, ROOT, Deployment, killed, read_compose
from tests.hosting.playing import ApiPlayer, next_frame, start_match, submit_form
from tests.support.servers import clean_environment, free_port, wait_for
from tests.support.services import Process, program

pytestmark = pytest.mark.once
PRODUCTION = {
    "STF_BASE_URL": "https://flag.example.org",
    "HTTP_PORT": "80",
    "HTTPS_PORT": "443",
    "STF_LOG_LEVEL": "info",
}


def compose_command():
    if shutil.which("docker") and subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0:
        return ["docker", "compose"]
    return [program("docker-compose")]


@pytest.mark.parametrize("dot_env", [{}, PRODUCTION], ids=["no settings", "production"])
def test_compose_reads_the_file_as_these_tests_do(tmp_path, dot_env):
    shutil.copy(COMPOSE_FILE, tmp_path)
    if dot_env:
        (tmp_path / ".env").write_text("".join(f"{name}={value}\n" for name, value in dot_env.items()))
    command = [*compose_command(), "config", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True)

    assert (done.returncode, done.stderr) == (0, "")
    services, ours = json.loads(done.stdout)["services"], read_compose(**dot_env)["services"]
    for name in ("migrate", "web", "worker"):
        assert services[name]["command"] == ours[name]["command"]
        assert services[name]["environment"] == {**dot_env, **ours[name]["environment"]}
    for name in ("web", "worker"):
        assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert [name for name, service in services.items() if "healthcheck" not in service] == ["migrate"]
    # A port of its own would stop `web` from scaling, and would open the database or the mail to the world.
    public = [name for name, service in services.items() for port in service.get("ports", []) if "host_ip" not in port]
    assert set(public) == {"proxy"}
    assert [volume["source"] for volume in services["postgres"]["volumes"]] == ["postgres"]


def test_the_image_does_not_run_as_root():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    assert re.findall(r"^USER (\S+)", last_stage, re.MULTILINE)[-1] not in ("root", "0")


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    base_url = f"https://localhost:{free_port()}"
    with Deployment(tmp_path_factory.mktemp("production"), webs=1, workers=1, STF_BASE_URL=base_url) as deployment:
        yield deployment


@pytest.fixture
def proxy(production, tmp_path):
    """Caddy, on loopback alone, with a certificate from an authority of its own that only this test trusts."""
    caddyfile = production.compose["configs"]["caddyfile"]["content"]
    private = "{\nadmin off\ndefault_bind 127.0.0.1\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    caddyfile = caddyfile.replace("{", private, 1).replace("a web 8000", f"a localhost {production.webs[0].port}")
    (tmp_path / "Caddyfile").write_text(caddyfile)
    environment = clean_environment(XDG_DATA_HOME=tmp_path, XDG_CONFIG_HOME=tmp_path)
    with Process([program("caddy"), "run"], tmp_path / "output.log", cwd=tmp_path, env=environment) as caddy:
        wait_for(lambda: caddy.wait_until_ready() and "certificate obtained" in caddy.output, "a certificate")
        caddy.url = production.dot_env["STF_BASE_URL"]
        caddy.trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        yield caddy


def test_check_deploy_is_clean(production):
    checked = production.run("check", "--deploy", "--fail-level", "DEBUG")
    assert (checked.returncode, checked.stdout.strip()) == (0, "System check identified no issues (0 silenced).")


def test_pages_sockets_and_mail_work_through_the_proxy(production, proxy):
    players = [ApiPlayer(proxy.url, token, proxy.trust) for token in production.make_players("ada", "ben").values()]
    match_id, red, _ = start_match(*players)
    browser = httpx.Client(base_url=proxy.url, verify=proxy.trust, timeout=60, headers={"X-Forwarded-For": "192.0.2.9"})

    name = players[0].view(match_id)["players"]["blue"]["name"]
    logged_in = submit_form(browser, "/accounts/login/", login=name, password=PASSWORD)
    assert logged_in.status_code == 302 and "max-age" in logged_in.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in browser.cookies.jar)
    assert browser.get(f"/matches/{match_id}/").status_code == 200

    address = f"{proxy.url.replace('https', 'wss')}/ws/matches/{match_id}/"
    cookie = {"Cookie": "; ".join(f"{key}={value}" for key, value in browser.cookies.items())}
    with connect(address, ssl=proxy.trust, origin=proxy.url, additional_headers=cookie, open_timeout=60) as board:
        before = next_frame(board, "version")["version"]
        red.act(match_id, {"type": "end_turn"})
        assert next_frame(board, "version")["version"] > before

    link = f"{proxy.url}/matches/{match_id}/"
    wait_for(lambda: [mail for mail in production.mail.inbox if link in mail.text], "a mail with an https link")
    assert "192.0.2.9" not in production.logs, "A client's own X-Forwarded-For was believed."

    with killed(*production.webs):
        assert browser.get(link).status_code in (502, 503)
    assert '"status":50' in proxy.output and match_id not in proxy.output


def test_every_answer_has_one_true_date(production, proxy):
    for url in (production.webs[0].url, proxy.url):
        with httpx.Client(base_url=url, verify=proxy.trust, timeout=60) as client:
            began = int(time.time())
            answers = [client.get(path) for path in ("/healthz", "/", "/api/v1/me", "/static/no.css", "/" + "a" * 3000)]
            answers.append(client.post("/api/v1/matches", content=b" " * 200_000))
        for answer in answers:
            (date,) = answer.headers.get_list("Date")
            assert began <= parse_http_date(date) <= time.time()


def test_health_checks_pass_and_processes_stop_when_asked(production):
    assert all(container.is_healthy() for container in production.containers)

    for container in production.containers:
        container.process.terminate()

    assert [container.process.wait(60) for container in production.containers] == [0, 0]
    assert "Traceback" not in production.logs
    os.utime(production.workers[0].heartbeat, (0, time.time() - 120))
    assert not any(container.is_healthy() for container in production.containers)
