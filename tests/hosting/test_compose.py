"""docker-compose.yml: read by Compose itself, and run as real processes behind its own proxy, with TLS."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import pytest
from django.utils.http import parse_http_date
from websockets.sync.client import connect

from tests.hosting.compose import COMPOSE_FILE, METRICS_TOKEN, PASSWORD, ROOT, Deployment, killed, read_compose
from tests.hosting.guide import written_to
from tests.hosting.playing import ApiPlayer, next_frame, start_match, submit_form
from tests.notices.mail.test_email_url import read_settings
from tests.support.servers import clean_environment, free_port, wait_for
from tests.support.services import Process, program

pytestmark = pytest.mark.hosting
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


def read_by_compose(folder, dot_env):
    shutil.copy(COMPOSE_FILE, folder)
    if dot_env:
        (folder / ".env").write_text("".join(f"{name}={value}\n" for name, value in dot_env.items()))
    command = [*compose_command(), "config", "--format", "json"]
    done = subprocess.run(command, cwd=folder, env=clean_environment(), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


@pytest.mark.parametrize(("more", "address"), [({}, "127.0.0.1"), ({"LISTEN_ADDRESS": "10.0.0.5"}, "10.0.0.5")])
def test_behind_an_outer_proxy_no_port_is_open_to_all(tmp_path, more, address):
    recipe = {"STF_BASE_URL": "https://flag.example.org", "PROXY_ADDRESS": "http://:8000", "STF_PROXY_COUNT": "2"}
    ports = read_by_compose(tmp_path, {**recipe, **more})["proxy"]["ports"]
    assert [(port.get("host_ip"), port["published"]) for port in ports] == [(address, "8000"), (address, "8443")]


@pytest.mark.parametrize(
    ("dot_env", "host", "can_send"),
    [
        ({}, "mail", False),
        (PRODUCTION, "", False),
        ({"EMAIL_URL": "smtp://relay.example.org"}, "relay.example.org", True),
    ],
)
def test_only_a_site_that_is_being_tried_out_mails_to_the_catcher(monkeypatch, dot_env, host, can_send):
    mail = read_settings(monkeypatch, **read_compose(**dot_env)["services"]["worker"]["environment"])
    assert (mail["EMAIL_HOST"], mail["CAN_SEND_MAIL"]) == (host, can_send)


@pytest.mark.parametrize("dot_env", [{}, PRODUCTION], ids=["no settings", "production"])
def test_compose_reads_the_file_as_these_tests_do(tmp_path, dot_env):
    services, ours = read_by_compose(tmp_path, dot_env), read_compose(**dot_env)["services"]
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


@contextmanager
def caddy_with(caddyfile, folder, command=("caddy", "run"), **variables):
    """On loopback alone, with a certificate from an authority of its own that only this test trusts."""
    program("caddy")
    private = "{\nadmin off\ndefault_bind 127.0.0.1\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
    (folder / "Caddyfile").write_text(caddyfile.replace("{", private, 1))
    environment = clean_environment(XDG_DATA_HOME=folder, XDG_CONFIG_HOME=folder, **variables)
    with Process(command, folder / "output.log", cwd=folder, env=environment) as caddy:
        wait_for(lambda: caddy.wait_until_ready() and "serving initial configuration" in caddy.output, "Caddy")
        yield caddy


def compose_proxy(production, folder, **dot_env):
    compose = read_compose(**{**production.dot_env, **dot_env})
    caddyfile, service = compose["configs"]["caddyfile"]["content"], compose["services"]["proxy"]
    caddyfile = caddyfile.replace("a web 8000", f"a localhost {production.webs[0].port}")
    command = [word.replace("/etc/caddy/", "") for word in service["command"]]
    return caddy_with(caddyfile, folder, command, **service["environment"])


def from_the_guide(language):
    return (ROOT / "docs/operating.md").read_text().partition(f"```{language}\n")[2].partition("```")[0]


@pytest.fixture
def proxy(production, tmp_path):
    """Its address is written with a slash at the end, as a browser shows it."""
    url = production.dot_env["STF_BASE_URL"]
    with compose_proxy(production, tmp_path, STF_BASE_URL=f"{url}/") as caddy:
        wait_for(lambda: "certificate obtained" in caddy.output, "a certificate")
        caddy.url = url
        caddy.trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        yield caddy


def test_the_guides_env_file_keeps_a_password_whole(tmp_path):
    shutil.copy(COMPOSE_FILE, tmp_path)
    guide = (ROOT / "docs/operating.md").read_text()
    (tmp_path / ".env").write_text(re.search(r"```sh\n(STF_BASE_URL=.*?)```", guide, re.DOTALL)[1])
    command = [*compose_command(), "config", "--format", "json"]
    done = subprocess.run(command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True)
    services = json.loads(done.stdout)["services"]
    # Compose prints a dollar sign twice.
    assert done.stderr == "" and ":pa$$sword@" in services["worker"]["environment"]["EMAIL_URL"]
    assert services["proxy"]["environment"] == {"SITE": "https://flag.example.org"}


@pytest.mark.parametrize("inner", ["compose", "guide"])
def test_the_guides_nginx_works_in_front_of_caddy_and_neither_logs_a_link(production, tmp_path, inner):
    web, outer_port, inner_port = production.webs[0], free_port(), free_port()
    certificate = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run([*certificate, "-keyout", "privkey.pem", "-out", "fullchain.pem"], cwd=tmp_path, check=True)
    site = from_the_guide("nginx").replace("/etc/letsencrypt/live/flag.example.org", str(tmp_path))
    site = site.replace("443", f"127.0.0.1:{outer_port}").replace(":8000", f":{inner_port}")
    temporary = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    top = "daemon off; master_process off; pid pid; error_log stderr; events {}"
    (tmp_path / "nginx.conf").write_text(f"{top} http {{ {temporary} {site} }}")
    command = [program("nginx"), "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]
    caddyfile = from_the_guide("caddyfile").replace(":8000", f":{web.port}")
    caddy = (
        compose_proxy(production, tmp_path, PROXY_ADDRESS=f"http://:{inner_port}")
        if inner == "compose"
        else caddy_with(caddyfile.replace("flag.example.org", f"http://:{inner_port}"), tmp_path)
    )
    transport = httpx.HTTPTransport(verify=False, retries=8)
    browser = httpx.Client(base_url=f"https://localhost:{outer_port}", transport=transport, timeout=60)
    link = "/accounts/password/reset/key/a-secret/"

    with Process(command, tmp_path / "nginx.log") as nginx:
        with caddy as running:
            # Had Caddy dropped what nginx said of the request, this would be a redirect to https.
            assert browser.get("/accounts/login/").status_code == 200
        assert browser.get(link).status_code == 502
    assert "a-secret" not in nginx.output + running.output


def test_behind_the_first_pages_caddyfile_the_set_up_page_trusts_the_proxy(production, tmp_path):
    url = production.dot_env["STF_BASE_URL"]
    caddyfile = written_to("/etc/caddy/Caddyfile").replace(":8000", f":{production.webs[0].port}")
    production.make_players("owner")
    production.query("UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = 'owner'")
    with caddy_with(caddyfile.replace("flag.example.org", url), tmp_path) as caddy:
        wait_for(lambda: "certificate obtained" in caddy.output, "a certificate")
        browser = httpx.Client(base_url=url, verify=False, timeout=60)
        submit_form(browser, "/accounts/login/", login="owner", password=PASSWORD)
        assert "names 1 proxy, and the site trusts 1. It sees you at" in browser.get("/admin/setup/").text


def test_a_load_balancer_may_ask_by_ip_address(production):
    def status(path):
        headers = {"Host": "10.1.2.3:8000", "Authorization": f"Bearer {METRICS_TOKEN}", "X-Forwarded-Proto": "https"}
        return httpx.get(f"{production.webs[0].url}{path}", headers=headers, timeout=60).status_code

    assert [status(path) for path in ("/healthz", "/metrics", "/")] == [200, 200, 400]


def test_requests_that_are_given_up_during_a_lock_return_their_connections(production):
    head = f"Host: localhost\r\nX-Forwarded-Proto: https\r\nAuthorization: Bearer {production.make_players('cy')['cy']}"
    waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'accounts_apitoken'::regclass"

    def lock_while_clients_give_up(seconds):
        with psycopg.connect(production.postgres.url) as locker:
            locker.execute("LOCK accounts_apitoken")
            with ExitStack() as clients:
                for _ in range(12):
                    client = clients.enter_context(socket.create_connection(("127.0.0.1", production.webs[0].port)))
                    client.sendall(f"GET /api/v1/matches HTTP/1.1\r\n{head}\r\n\r\n".encode())
                wait_for(lambda: len(production.query(waiting)) >= 12, "each request to have a connection")
            time.sleep(seconds)

    # daphne's own limit is 10 s, and it looks once a second.
    lock_while_clients_give_up(13)
    lock_while_clients_give_up(0)


def test_a_database_that_takes_no_writes_is_not_healthy(production):
    def database():
        return httpx.get(f"{production.webs[0].url}/healthz", timeout=60).json()["database"]

    production.query("ALTER TABLE games_pulse ADD CONSTRAINT no_room CHECK (false) NOT VALID")
    wait_for(lambda: database() == "unwritable", "the failing writes to show")
    production.query("ALTER TABLE games_pulse DROP CONSTRAINT no_room")
    wait_for(lambda: database() == "ok", "health to return")
    for container in production.containers:
        container.log.write_text("")


def test_check_deploy_is_clean(production):
    checked = production.run("check", "--deploy", "--fail-level", "DEBUG")
    assert (checked.returncode, checked.stdout.strip()) == (0, "System check identified no issues (2 silenced).")


def test_pages_sockets_and_mail_work_through_the_proxy(production, proxy):
    players = [ApiPlayer(proxy.url, token, proxy.trust) for token in production.make_players("ada", "ben").values()]
    match_id, red, _ = start_match(*players)
    browser = httpx.Client(base_url=proxy.url, verify=proxy.trust, timeout=60, headers={"X-Forwarded-For": "192.0.2.9"})

    name = players[0].view(match_id)["players"]["blue"]["name"]
    logged_in = submit_form(browser, "/accounts/login/", login=name, password=PASSWORD)
    assert logged_in.status_code == 302 and logged_in.headers["Strict-Transport-Security"] == "max-age=31536000"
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
            answers = [
                client.get(path) for path in ("/healthz", "/", "/api/v1/matches", "/static/no.css", "/" + "a" * 3000)
            ]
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
