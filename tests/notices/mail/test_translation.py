"""Under a made-up language, no English is left in a mail."""

import re

import pytest

from tests.support.matches import Game, load_record
from tests.support.pseudo_language import pseudo_language, texts_of, unmarked

pytestmark = pytest.mark.once


def english_in(mail):
    text = " ".join([mail.subject, mail.text, *texts_of(mail.html)])
    return set(unmarked(re.sub(r"https://\S+", "", text))) - {"ada", "ben", "UTC"}


def test_a_turn_mail(post, ada, ben):
    record = load_record("tag-and-come-back")
    ends = [number for number, action in enumerate(record["actions"], 1) if action["type"] == "end_turn"]
    Game.start(ada, ben, record=record).follow(record["actions"][: ends[11]])
    with pseudo_language():
        [mail] = post(minutes=3)
    assert mail.text.count("\n- ⟦") == 8
    assert english_in(mail) == set()


def test_the_result_mails(post, ada, ben):
    record = load_record("tag-and-come-back")
    Game.start(ada, ben, record=record).follow(record["actions"])
    with pseudo_language():
        mails = post(minutes=3)
    assert [english_in(mail) for mail in mails] == [set(), set()]
