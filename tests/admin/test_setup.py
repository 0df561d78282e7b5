"""The set-up page. Each check is made to fail, from a site in which nothing is wrong."""

import os
import re
import shutil
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from config.settings import RATE_LIMITS
from games.admin.roles import PERMISSIONS
from games.jobs import health
from games.jobs.backups import folder
from games.models import Mail, Pulse, SiteText
from tests.admin.office import client_of, failing_mail, make_staff

PROXIED = {"Host": "flag.example.org", "X-Forwarded-For": "203.0.113.7", "X-Forwarded-Proto": "https"}
DIRECT = {"Host": "flag.example.org"}


@pytest.fixture(autouse=True)
def _a_sound_site(_no_rate_limits, clock, settings, tmp_path, monkeypatch):
    settings.BASE_URL, settings.ALLOWED_HOSTS, settings.PROXY_COUNT = "https://flag.example.org", ["*"], 1
    settings.CAN_SEND_MAIL, settings.DEFAULT_FROM_EMAIL = True, "flag@example.org"
    settings.RATE_LIMITS, settings.BACKUP_DIR = RATE_LIMITS, tmp_path
    folder.new_file(folder.NIGHTLY).write_bytes(b"x" * 2048)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**10))
    SiteText.objects.create(pk=1, contact="owl@example.org")
    Pulse.objects.all().delete()
    Pulse.objects.create(pk=1, web_at=timezone.now(), worker_at=timezone.now())


@pytest.fixture
def faults(office):
    def read(headers=PROXIED):
        page = office.get("/admin/setup/", headers=headers).text
        found = re.findall(r'<h2>([^<]*) <span class="badge error">(.*?)</section>', page, re.DOTALL)
        assert all("What to do:" in text for _, text in found)
        return {subject: strip_tags(text) for subject, text in found}

    return read


def test_the_overview_counts_the_faults_and_shows_the_last_backup_to_superusers_alone(office, faults, settings):
    def count():
        return re.search(r'<b>(\d+)</b>\s*<a href="/admin/setup/">', office.get("/admin/", headers=PROXIED).text)[1]

    assert faults() == {} and count() == "0"
    assert "Last backup: 15 Mar 2027, 12:00 UTC, 2.0" in office.get("/admin/").text
    settings.CAN_SEND_MAIL, settings.PROXY_COUNT = False, 0
    assert count() == "2"
    staff = client_of(make_staff(*PERMISSIONS))
    assert staff.get("/admin/setup/").status_code == 403
    assert not re.search("Last backup|/admin/setup/", staff.get("/admin/").text)


@pytest.mark.parametrize(
    ("changes", "headers", "subject", "words"),
    [
        ({"BASE_URL": "http://127.0.0.1:8000"}, PROXIED, "Address", "only this machine"),
        ({"BASE_URL": "http://flag.example.org"}, PROXIED, "Address", "You came by https"),
        ({"BASE_URL": "http://flag.example.org", "PROXY_COUNT": 0}, DIRECT, "Address", "plain http"),
        ({"PROXY_COUNT": 0}, PROXIED, "Proxy", "STF_PROXY_COUNT=1"),
        ({}, DIRECT, "Proxy", "false address"),
        ({}, {**PROXIED, "X-Forwarded-For": "203.0.113.7, 10.0.0.2"}, "Proxy", "STF_PROXY_COUNT=2"),
        ({}, {**PROXIED, "Host": "127.0.0.1:8000"}, "Proxy", "pass Host on"),
        ({"CAN_SEND_MAIL": False}, PROXIED, "Mail", "EMAIL_URL"),
        ({"DEFAULT_FROM_EMAIL": "Flag <noreply@localhost>"}, PROXIED, "Mail", "STF_FROM_EMAIL"),
        ({"BACKUP_DIR": Path(os.devnull, "no", "such")}, PROXIED, "Backups", "cannot write"),
        ({"DEBUG": True}, PROXIED, "Other settings", "STF_DEBUG"),
        ({"RATE_LIMITS": {}}, PROXIED, "Other settings", "STF_RATE_LIMITS"),
    ],
)
def test_a_wrong_setting_or_proxy_is_named(faults, settings, changes, headers, subject, words):
    for name, value in changes.items():
        setattr(settings, name, value)
    found = faults(headers)
    assert list(found) == [subject] and words in found[subject]


def test_a_club_on_its_own_network_with_backups_of_its_own_has_no_fault(faults, settings):
    settings.BASE_URL, settings.PROXY_COUNT, settings.BACKUPS = "http://192.168.1.20:8000", 0, False
    folder.newest().delete()
    assert faults(DIRECT) == {}


def test_mail_is_at_fault_while_none_gets_through(faults, ada):
    failing_mail(ada, note="535 <b>wrong</b> password")
    assert "535 &lt;b&gt;wrong" in faults()["Mail"]
    failing_mail(ada, status=Mail.Status.SENT)
    failing_mail(ada)
    assert faults() == {}


def test_what_goes_wrong_over_time_is_named(faults, clock, monkeypatch):
    clock.traveller.shift(timedelta(hours=16))
    assert list(faults()) == ["Background work"]
    clock.traveller.shift(timedelta(hours=2))
    assert "backup is missing" in faults()["Backups"]

    Pulse.objects.update(worker_at=timezone.now())
    folder.note_failure("The disk is too full.")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=90 * 2**20))
    monkeypatch.setattr(health, "redis_is_up", lambda: False)
    monkeypatch.setenv("STF_BACKUP", "false")
    found = faults()
    assert "too full. The last good backup is of 15 Mar" in found["Backups"] and "only 90 MB" in found["Disk"]
    assert "REDIS_URL" in found["Background work"] and "Write STF_BACKUPS" in found["Other settings"]


def test_a_missing_contact_address_is_a_fault(office):
    SiteText.objects.all().delete()
    assert "Give one under Pages and banner" in office.get("/admin/setup/", headers=PROXIED).text
