"""One real server and one Chromium for all browser tests.

The tests share the database with that server and never empty it, so each makes players of its own with `make_player()`.
"""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import Error, expect

from tests.support.servers import Server, shared_database_environment
from tests.support.services import chromium_program

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

expect.set_options(timeout=20_000)


def launch(playwright, **which):
    try:
        return playwright.chromium.launch(args=QUIET, **which)
    except Error as error:
        pytest.skip(f"Chromium cannot start: {str(error).splitlines()[0]}")


@pytest.fixture(scope="session")
def chromium(playwright):
    with launch(playwright, executable_path=chromium_program()) as browser:
        yield browser


@pytest.fixture(scope="module")
def whole_chromium(playwright):
    """For `visit(browser=...)`. Unlike the headless shell, it has notifications and can install an app."""
    with launch(playwright, executable_path=chromium_program(whole=True), channel="chromium") as browser:
        yield browser


@pytest.fixture(scope="session")
def site(chromium, django_db_setup, django_db_blocker, tmp_path_factory):
    """The running server: `site.url`, `site.output`, `site.restart()`. Its mail is in `site.folder / "data/mail"`."""
    with django_db_blocker.unblock():
        server = Server(tmp_path_factory.mktemp("site"), {**shared_database_environment(), "STF_RATE_LIMITS": "off"})
        try:
            yield server.start()
        finally:
            server.stop()


def errors_in(message):
    return [f"{message.text} at {urlsplit(message.location['url']).path}"] if message.type == "error" else []


@pytest.fixture
def visit(site, chromium):
    """`visit(path, player=None, phone=False, **context_options)` opens a page in a browser profile of its own.

    A console error fails the test. A test that provokes one removes it from `page.errors`.
    """
    pages = []

    def open_page(path="/", player=None, *, phone=False, browser=chromium, **options):
        # Playwright cannot intercept what a service worker fetches.
        usual = {"base_url": site.url, "service_workers": "block", **(PHONE if phone else DESKTOP)}
        context = browser.new_context(**{**usual, **options})
        if player:
            client = Client()
            client.force_login(player)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
        page = context.new_page()
        page.errors = []
        page.on("console", lambda message: page.errors.extend(errors_in(message)))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        pages.append(page)
        if path is not None:
            page.goto(path)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` fails on any serious or critical accessibility fault."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed (it needs npm)")
    source = AXE.read_text()

    def check(page):
        page.evaluate(f"() => {{ if (!window.axe) {{ {source} }} }}")
        violations = page.evaluate("() => axe.run({resultTypes: ['violations'], preload: false})")["violations"]
        faults = [
            f"{violation['id']}: {node['target']} {node['failureSummary']}"
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
        assert faults == [], f"{page.url}\n" + "\n".join(faults)

    return check
