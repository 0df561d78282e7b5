"""The translations' files, and what can be wrong in them."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import polib

LOCALE = Path(__file__).parents[2] / "locale"
DOMAINS = ("django", "djangojs")
TRANSLATED = sorted(folder.name for folder in LOCALE.iterdir())
PLACEHOLDER = re.compile(r"%\(\w+\)[\d.]*[a-z]|%%|\{\w*\}")
MARKUP = re.compile(r"<[^>]*>")


def forms_of(entry):
    return [form for _, form in sorted(entry.msgstr_plural.items())] if entry.msgid_plural else [entry.msgstr]


def faults_of(entry, plural_forms):
    """A form that stands for one number alone, such as Arabic's dual, may leave that number out."""
    forms, english = forms_of(entry), entry.msgid_plural or entry.msgid
    if entry.obsolete or entry.fuzzy or not all(forms) or len(forms) != (plural_forms if entry.msgid_plural else 1):
        yield "is missing or stale"
        return
    wanted = set(PLACEHOLDER.findall(english)) - {"%%"}
    for number, form in enumerate(forms):
        found = set(PLACEHOLDER.findall(form)) - {"%%"}
        may_lack = 1 if entry.msgid_plural and number < plural_forms // 2 else 0
        if found - wanted or len(wanted - found) > may_lack:
            yield f"has the placeholders {sorted(found)} in place of {sorted(wanted)}"
        if "%" in PLACEHOLDER.sub("", form) and "%" not in PLACEHOLDER.sub("", english):
            yield "has a % that is no placeholder"
        if Counter(MARKUP.findall(form)) != Counter(MARKUP.findall(english)):
            yield "has other markup"
        if '"' in MARKUP.sub("", form) and '"' not in MARKUP.sub("", english):
            yield "has a straight quotation mark, which would end an attribute"


def catalog(language, domain):
    return polib.pofile(LOCALE / language / "LC_MESSAGES" / f"{domain}.po")


def said_in(language, english, context=None, **values):
    """A sentence as that language's catalog has it, without asking Django."""
    found = (entry for domain in DOMAINS if (entry := _cached(language, domain).find(english, msgctxt=context)))
    return next(found).msgstr % values


_cached = cache(catalog)
