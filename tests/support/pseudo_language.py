"""A made-up language that shows which words were marked for translation, and where each message begins and ends."""

import re
import string
import unicodedata
from contextlib import contextmanager
from gettext import NullTranslations
from html.parser import HTMLParser

from django.test import override_settings
from django.utils import translation
from django.utils.translation import trans_real

from tests.support.catalogs import DOMAINS, catalog

CODE = "en-xa"
FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
# What a translator copies as it is: placeholders, tags and entities.
COPIED = re.compile(r"(%\(\w+\)[\d.]*\w|%[\d.]*[a-z%]|\{\w*\}|<[^>]*>|&#?\w+;)")
SPOKEN_ATTRIBUTES = {"title", "alt", "placeholder", "aria-label", "aria-description", "aria-valuetext"}
SPOKEN_META = {"description", "og:title", "og:description"}
NOT_PROSE = {"script", "style", "code", "kbd"}


def pseudo(message):
    """The message between ⟦ and ⟧, in full-width letters."""
    parts = COPIED.split(message)
    parts[::2] = [words.translate(FULL_WIDTH) for words in parts[::2]]
    return f"⟦{''.join(parts)}⟧"


def plain(text):
    """Pseudo-translated text in ordinary letters again. The brackets stay."""
    return unicodedata.normalize("NFKC", text)


def unmarked(text):
    """The words that no translation has touched. Give players names in another script, or they are among them."""
    return re.findall(r"[A-Za-z]+", text)


class _Catalogue(trans_real.DjangoTranslation):
    def __init__(self):
        NullTranslations.__init__(self)

    def language(self):
        return CODE

    to_language = language

    def gettext(self, message):
        context, _, words = message.rpartition("\x04")
        return words if context == "date format" else pseudo(words)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@contextmanager
def pseudo_language():
    """Makes it the site's only language, and the active one."""
    with override_settings(LANGUAGE_CODE=CODE, LANGUAGES=[(CODE, "Pseudo")]):
        trans_real._translations[CODE] = _Catalogue()
        with translation.override(CODE):
            yield


def write_catalogs(folder):
    """For a server in a process of its own. A real language's files have every sentence that is marked."""
    (target := folder / "en_XA" / "LC_MESSAGES").mkdir(parents=True)
    for domain in DOMAINS:
        entries = catalog("de", domain)
        for entry in entries:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
            else:
                entry.msgstr = "Y-m-d H:i" if entry.msgctxt == "date format" else pseudo(entry.msgid)
        entries.save_as_mofile(target / f"{domain}.mo")


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.skipping = [], None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.texts += [value for name, value in attrs.items() if name in SPOKEN_ATTRIBUTES and value]
        if tag == "meta" and attrs.get("name", attrs.get("property")) in SPOKEN_META:
            self.texts.append(attrs["content"])
        if tag in NOT_PROSE:
            self.skipping = tag

    def handle_endtag(self, tag):
        if tag == self.skipping:
            self.skipping = None

    def handle_data(self, data):
        if not self.skipping:
            self.texts.append(data)


def texts_of(html):
    """Each piece of text that a reader sees, or that a screen reader speaks."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [" ".join(text.split()) for text in reader.texts if text.strip()]
