"""A sentence about a child has a form for a boy and one for a girl. These find a form that was copied or swapped."""

import re
from collections import defaultdict

import pytest

from tests.support.catalogs import DOMAINS, PLACEHOLDER, catalog, forms_of

# What a girl's form has more of than a boy's: her pronoun, or the letters of a feminine ending.
FEMININE = {"ar": r"[تة]|ها\b", "de": r"\b[Ss]ie\b", "es": r"a\b", "fr": r"\b[Ee]lle\b|[éu]e\b"}
PRONOUN_OF_A_BOY = {"de": r"\b[Ee]r\b", "fr": r"\b[Ii]l\b"}
# Nearly every Arabic sentence agrees with the child. These have no word that does.
ALIKE_IN_ARABIC = {"You spotted %(target)s.", "%(child)s is out.", "out", "out until a double or Rescue"}


def pairs_in(language):
    """Each English sentence, as said of a boy, with his form and hers."""
    forms = defaultdict(dict)
    for domain in DOMAINS:
        for entry in catalog(language, domain):
            if entry.msgctxt in ("boy", "girl"):
                english = re.sub(r"\bshe\b", "he", re.sub(r"\bShe\b", "He", entry.msgid))
                forms[domain, english][entry.msgctxt] = [PLACEHOLDER.sub("", form) for form in forms_of(entry)]
    assert len(forms) > 50 and all(len(both) == 2 for both in forms.values())
    return [(english, *pair) for (_, english), of in forms.items() for pair in zip(of["boy"], of["girl"], strict=True)]


@pytest.mark.parametrize("language", sorted(FEMININE))
def test_where_the_two_forms_differ_the_feminine_one_is_the_girls(language):
    marks = re.compile(FEMININE[language]).findall
    differing = [(his, hers) for _, his, hers in pairs_in(language) if his != hers]
    assert differing and [(his, hers) for his, hers in differing if len(marks(hers)) <= len(marks(his))] == []


@pytest.mark.parametrize("language", sorted(PRONOUN_OF_A_BOY))
def test_no_girl_is_called_he(language):
    assert [hers for _, _, hers in pairs_in(language) if re.search(PRONOUN_OF_A_BOY[language], hers)] == []


def test_arabic_tells_a_girl_from_a_boy_wherever_it_can():
    assert {english for english, his, hers in pairs_in("ar") if his == hers} == ALIKE_IN_ARABIC
