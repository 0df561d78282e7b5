"""The files of a site with no mail server."""

import io
import os
import sys
from contextlib import suppress

import pytest
from django.core.mail import send_mail

from games.models import Mail
from games.people import account
from tests.support.smtp import Received

pytestmark = pytest.mark.once


@pytest.fixture
def kept(settings, tmp_path, post):
    """Sends what is due, and returns the addresses of the mail in the folder, the oldest first."""
    settings.MAIL_TRANSPORT, settings.DATA_DIR = "config.plumbing.localmail.EmailBackend", tmp_path

    def addresses():
        post(minutes=1)
        return [Received(path.read_bytes()).to for path in sorted(tmp_path.glob("mail/*"))]

    return addresses


def hello(*addresses):
    send_mail("Hello", "Text", None, addresses)


def test_only_the_newest_are_kept(kept, tmp_path):
    (tmp_path / "mail").mkdir()
    for number in range(510):
        (tmp_path / f"mail/20260101-000000-{number:08}.eml").write_text(f"To: {number}@example.org\n\n")
    hello("new@example.org")
    addresses = kept()
    assert (len(addresses), addresses[0], addresses[-1]) == (500, "11@example.org", "new@example.org")


def test_they_go_with_the_account_but_not_those_of_an_address_that_it_only_claimed(
    kept, ada, ben, django_capture_on_commit_callbacks
):
    ada.emailaddress_set.create(email="second@example.org")
    ada.emailaddress_set.create(email=ben.email)
    ben.emailaddress_set.create(email=ada.email)
    hello(ada.email.upper(), "second@example.org", ben.email)
    assert len(kept()) == 3
    with django_capture_on_commit_callbacks(execute=True):
        account.delete_account(player=ada)
    assert kept() == [ben.email]
    assert Mail.objects.get().player == ben


@pytest.mark.parametrize("output", ["missing", "closed", "unread"])
def test_with_no_standard_output_a_mail_is_kept_once(kept, monkeypatch, output):
    reader, writer = os.pipe()
    os.close(reader)
    closed = io.StringIO()
    closed.close()
    with suppress(BrokenPipeError), open(writer, "w") as unread, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", {"missing": None, "closed": closed, "unread": unread}[output])
        hello("ada@example.org")
        kept()
    assert (kept(), Mail.objects.get().status) == (["ada@example.org"], "sent")
