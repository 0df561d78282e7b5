"""Every language has every sentence of the code. `make translations` brings the files up to date."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from django.conf import settings

from tests.support.catalogs import DOMAINS, LOCALE, TRANSLATED, catalog, faults_of, forms_of, said_in

ROOT = LOCALE.parent
EVERY_FILE = pytest.mark.parametrize(
    ("language", "domain"), [(one, domain) for one in TRANSLATED for domain in DOMAINS]
)


def key_of(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The sentences of each domain, as makemessages finds them now."""
    if not (xgettext := shutil.which("xgettext")):
        pytest.skip("makemessages needs GNU gettext, which is not installed")
    copy = tmp_path_factory.mktemp("source")
    for folder in ("accounts", "config", "games", "templates", "static/js"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "locale").mkdir()
    for domain in DOMAINS:
        command = [
            sys.executable,
            "-m",
            "django",
            "makemessages",
            "--locale=de",
            "--ignore=*.bundle.js",
            f"--domain={domain}",
        ]
        done = subprocess.run(command, cwd=copy, env={"PATH": Path(xgettext).parent}, capture_output=True, text=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, "processing locale de\n", "")
    return {one: set(map(key_of, polib.pofile(copy / f"locale/de/LC_MESSAGES/{one}.po"))) for one in DOMAINS}


def test_each_language_of_the_site_has_its_folder():
    assert sorted(dict(settings.LANGUAGES)) == sorted([settings.LANGUAGE_CODE, *TRANSLATED])


@EVERY_FILE
def test_no_translation_is_missing_stale_or_mismatched(marked, language, domain):
    entries = catalog(language, domain)
    assert len(marked[domain]) > 200 and set(map(key_of, entries)) ^ marked[domain] == set()
    forms = int(re.search(r"nplurals=(\d)", entries.metadata["Plural-Forms"])[1])
    assert [f"{entry.msgid!r} {fault}" for entry in entries for fault in faults_of(entry, forms)] == []
    compiled = polib.mofile(LOCALE / language / "LC_MESSAGES" / f"{domain}.mo")
    assert {key_of(one): forms_of(one) for one in compiled} == {key_of(one): forms_of(one) for one in entries}


@pytest.mark.parametrize(
    "wrong",
    [
        {"msgstr": ""},
        {"msgstr": "<b>%(name)s</b> gewinnt", "flags": ["fuzzy"]},
        {"msgstr": "<b>%(nam)s</b> gewinnt"},
        {"msgstr": "<b>Du</b> gewinnst"},
        {"msgstr": "<b>%(name)s gewinnt"},
        {"msgstr": "<b>%(name)s</b> gewinnt zu 100 %"},
        {"msgstr": '"<b>%(name)s</b>" gewinnt'},
        {"msgid_plural": "<b>%(name)s</b> win", "msgstr_plural": {0: "<b>%(name)s</b> gewinnt"}},
    ],
)
def test_each_kind_of_fault_is_found(wrong):
    english = "<b>%(name)s</b> wins"
    assert not list(faults_of(polib.POEntry(msgid=english, msgstr="<b>%(name)s</b> gewinnt"), 2))
    assert list(faults_of(polib.POEntry(msgid=english, **wrong), 2))


def test_the_names_of_the_site_and_the_bonuses_are_those_of_the_glossary():
    rows = [line.strip("| ").split(" | ") for line in (ROOT / "docs/glossary.md").read_text().splitlines()]
    names = [row for row in rows if re.fullmatch(r"Steal the Flag|Rescue|Whistle|[A-Z]\w+ [A-Z]\w+", row[0])]
    assert len(names) == 10
    for english, *translations in names:
        assert [said_in(language, english) for language in ("es", "fr", "de", "ar")] == translations
