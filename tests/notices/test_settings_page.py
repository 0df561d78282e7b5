"""One page for every channel."""

import re
from itertools import product

import pytest

from games.notices import preferences
from games.notices.kinds import OFF_BY_DEFAULT, TOPICS
from games.notices.mail import subscriptions
from tests.support.matches import make_guest
from tests.support.pages import browser_of, words_of

pytestmark = pytest.mark.once
PAGE = "/account/notices/"
TIMES = {"turns": "at_once", "digest_hour": 8, "quiet_from": 22, "quiet_until": 7}


def as_sent(client, untick=(), **changes):
    """The form, as a browser would send it."""
    page = client.get(PAGE).text
    ticked = re.findall(r'type="checkbox" name="([\w.]+)"[^>]* checked', page)
    hidden = dict(re.findall(r'name="(shown|ticked)" value="([^"]*)"', page))
    return {**TIMES, **hidden, **chosen_on(page), **{name: "on" for name in ticked if name not in untick}, **changes}


def chosen_on(page):
    return dict(re.findall(r'type="radio" name="(site|mail|push|webhook)" value="(\w+)"[^>]* checked', page))


def muted(player):
    chosen = preferences.preferences_of(player)
    every = product(preferences.CHANNELS, TOPICS)
    return {f"{channel}.{topic}" for channel, topic in every if not preferences.wants(chosen, channel, topic)}


def turned_on(player, channel):
    return {topic for topic in TOPICS if f"{channel}.{topic}" not in muted(player)}


def test_each_box_is_stored_in_its_channel(ada):
    client, unticked = browser_of(ada), {"push.chat", "site.turn", "mail.turn", "mail.match_over"}
    assert client.post(PAGE, as_sent(client, unticked, **{"mail.chat": "on"})).url == PAGE
    assert muted(ada) == unticked | {"mail.declined", "mail.time_given"}
    assert not unticked & set(as_sent(client)) and "mail.chat" in as_sent(client)


def test_a_page_with_fewer_boxes_and_the_unsubscribe_link_leave_the_others_alone(ada):
    client = browser_of(ada)
    client.post(PAGE, as_sent(client, ["push.chat"]))
    client.post(PAGE, {**TIMES, "shown": "turn no.such", "turns": "digest", "has_quiet_hours": "on"})
    subscriptions.unsubscribe(player=ada)
    chosen = preferences.preferences_of(ada)
    assert (chosen.turns, chosen.has_quiet_hours) == ("digest", True)
    assert {name for name in muted(ada) if not name.startswith("mail")} == {"push.chat"}
    assert not [name for name in as_sent(client) if name.startswith("mail.")]


def test_quiet_hours_of_no_length_are_refused_and_the_ticks_are_kept(ada):
    client = browser_of(ada)
    page = client.post(PAGE, as_sent(client, ["push.chat"], has_quiet_hours="on", quiet_until=22))
    assert "must end at another hour" in words_of(page)
    assert not re.search(r'name="push.chat"[^>]* checked', page.text) and muted(ada) == set(OFF_BY_DEFAULT)


def test_a_guest_has_every_channel_but_mail(db):
    guest = make_guest()
    client = browser_of(guest)
    sent = as_sent(client, ["push.turn"])
    assert "mail.reminder" not in sent and client.post(PAGE, sent).url == PAGE
    assert muted(guest) == {"push.turn", *OFF_BY_DEFAULT} and "mail" not in sent


def test_a_plain_choice_sets_its_channel_and_is_shown_again(ada):
    client = browser_of(ada)
    page = client.get(PAGE).text
    assert chosen_on(page) == {"mail": "usual", "push": "usual"} and '<details class="notice-table">' in page
    client.post(PAGE, as_sent(client, mail="needed", push="nothing"))
    assert turned_on(ada, "mail") == {"turn", "reminder", "challenged", "draw_offered", "tournament"}
    assert (turned_on(ada, "push"), turned_on(ada, "site")) == (set(), set(TOPICS))
    assert chosen_on(client.get(PAGE).text) == {"mail": "needed", "push": "nothing"}
    client.post(PAGE, as_sent(client, mail="usual", push="usual"))
    assert muted(ada) == set(OFF_BY_DEFAULT) and preferences.wants(preferences.preferences_of(ada), "push", "newer")
    assert "Select a valid choice" in client.post(PAGE, as_sent(client, push="loud")).text


def test_a_table_that_matches_no_plain_choice_is_shown_and_survives_saving(ada):
    stored = {"mail": False, "mail.chat": True, "site.turn": False}
    preferences.choose(player=ada, switches=stored)
    client = browser_of(ada)
    page = client.get(PAGE).text
    assert chosen_on(page) == {"site": "own", "mail": "own", "push": "usual"} and 'notice-table" open' in page
    assert client.post(PAGE, as_sent(client, turns="digest")).url == PAGE
    assert preferences.preferences_of(ada).switches == stored


def test_a_changed_box_wins_over_a_plain_choice_also_after_a_refusal(ada):
    client = browser_of(ada)
    sent = as_sent(client, mail="nothing", **{"mail.declined": "on"})
    refused = client.post(PAGE, sent | {"has_quiet_hours": "on", "quiet_until": 22}).text
    assert chosen_on(refused)["mail"] == "nothing" and f'name="ticked" value="{sent["ticked"]}"' in refused
    for _ in range(2):
        client.post(PAGE, sent)
        assert turned_on(ada, "mail") == {"declined"}


def test_an_old_page_does_not_undo_the_unsubscribe_link(ada):
    client = browser_of(ada)
    old = as_sent(client, push="needed")
    subscriptions.unsubscribe(player=ada)
    client.post(PAGE, old)
    assert chosen_on(client.get(PAGE).text) == {"mail": "nothing", "push": "needed"}
