"""An owner's first day, on a site of its own that was started as the hosting guide says."""

import re
from email import message_from_bytes

import pytest
from playwright.sync_api import expect

from tests.support.matches import PASSWORD, PIN
from tests.support.servers import Server, wait_for


@pytest.fixture
def own_site(site, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "static").symlink_to(site.folder / "data" / "static")
    server = Server(tmp_path, {"DJANGO_SETTINGS_MODULE": "tests.support.server_settings"})
    yield server.start()
    server.stop()


def sign_up(page, name, *, is_child=False):
    page.goto("/accounts/signup/")
    expect(page.get_by_label("A PIN for the parent")).to_be_hidden()
    page.get_by_label("A child" if is_child else "An adult").check()
    if is_child:
        page.get_by_label("A PIN for the parent").fill(PIN)
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def act(page, label, **typed):
    page.get_by_role("link", name=label).click()
    for field, text in typed.items():
        page.locator(f"[name={field}]").fill(text)
    page.get_by_role("button", name=label).click()


def test_pages_a_banner_a_report_a_rename_and_a_restore(visit, own_site, axe):
    own_site.run("createplayer", "admin", "--admin", "--password", PASSWORD, "--email", "owl@example.org")
    owner, rude, child = (visit(None, base_url=own_site.url, phone=phone) for phone in (False, False, True))
    owner.goto("/admin/")
    owner.locator("[name=login]").fill("admin")
    owner.locator("[name=password]").fill(PASSWORD)
    owner.keyboard.press("Enter")
    owner.get_by_role("link", name="Pages and banner").click()
    act(owner, "Change the contact address", contact="help@example.org")
    act(owner, "Change the about page", about="# Our wood\nRun by <b>Owl</b>.")
    act(owner, "Change the banner", banner="Welcome to **our** wood")

    sign_up(child, "Mia_Smith_10", is_child=True)
    expect(child.get_by_text(re.compile(r"Other players see you as [A-Za-z]+\d{3}\."))).to_be_visible()
    child.get_by_role("link", name="About").click()
    expect(child.get_by_text("Run by <b>Owl</b>.")).to_be_visible()
    expect(child.get_by_text("Welcome to our wood")).to_be_visible()
    child.get_by_role("button", name="Dismiss").tap()
    child.get_by_role("link", name="Privacy").first.click()
    expect(child.get_by_role("link", name="help@example.org")).to_be_visible()
    expect(child.get_by_text("Welcome to our wood")).to_have_count(0)
    axe(child)

    sign_up(rude, "Admin2")
    expect(rude.get_by_text("That name is reserved")).to_be_visible()
    sign_up(rude, "Stinker")
    expect(rude.get_by_role("heading", name="Your recovery code")).to_be_visible()
    child.goto("/players/Stinker/report/")
    child.get_by_label("What happened?").fill("A rude name")
    child.get_by_role("button", name="Send the report").tap()
    [file] = wait_for(lambda: list((own_site.folder / "data" / "mail").glob("*.eml")), "the mail to the staff")
    mail = wait_for(lambda: message_from_bytes(file.read_bytes()), "its text")
    assert (mail["To"], mail["Reply-To"]) == ("owl@example.org", "help@example.org")

    own_site.pass_a_night()
    owner.goto("/admin/games/report/")
    owner.get_by_role("link", name="Stinker").click()
    act(owner, "Rename the player", name="Badger")
    owner.get_by_role("link", name="Pages and banner").click()
    act(owner, "Change the about page", about="A slip of the hand")
    expect(owner.get_by_text("The about page is saved")).to_be_visible()
    own_site.restore_latest()

    child.goto("/about/")
    expect(child.get_by_role("heading", name="Our wood")).to_be_visible()
    # A restore undoes no protection, so the rename holds.
    rude.goto("/account/")
    expect(rude.get_by_text("Other players see you as Badger")).to_be_visible()
    owner.goto("/admin/")
    expect(owner.get_by_text(re.compile("backup", re.I)).first).to_be_visible()
    for page in (owner, rude, child):
        # The open pages went on asking while the site was stopped.
        page.close()
        page.errors[:] = [
            error for error in page.errors if not re.search("ERR_CONNECTION|ERR_EMPTY|WebSocket|503", error)
        ]
