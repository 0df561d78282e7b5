"""No page offers a button that would be refused, to any kind of player, in good standing or suspended."""

import html
import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games import policy
from games.people import complaints
from games.policy.abilities import KINDS
from games.staff import sanctions
from tests.admin.office import promote
from tests.crossing.players import player_of
from tests.support.clubs import Event, make_club
from tests.support.matches import Game, make_challenge, make_player
from tests.support.pages import browser_of

pytestmark = pytest.mark.once
REFUSAL = re.compile(r'class="(?:notice error|errorlist)[^>]*>(?:<li>)?([^<]+)')


def pages_for(player, club):
    """Around him are one of each kind, and someone who has blocked him, has been suspended, or has left."""
    others = [player_of(kind, club) for kind in KINDS]
    blocker, suspended = player_of("person", club), player_of("person", club)
    User.objects.filter(is_bot=True).update(online_until=timezone.now() + timedelta(hours=1))
    events = [Event([]), Event([], maker=blocker), Event([], club=club)]
    challenges = [make_challenge(player=maker, listed=True, rated=True) for maker in (others[0], blocker)]
    challenges.append(make_challenge(player=others[0], listed=True))
    if player:
        for rival in (blocker, suspended):
            if not policy.refusal_between(rival, player, "challenge") and policy.can(player, "have_profile"):
                challenges += [make_challenge(player=rival, opponent=player.username), Game.start(rival, player).match]
        complaints.block(player=blocker, other=player)
    sanctions.suspend(actor=promote(make_player()), player=suspended)
    return [
        *(
            "/",
            "/matches/",
            "/lobby/",
            "/players/?q=player",
            "/bots/",
            "/clubs/",
            "/tournaments/",
            "/account/",
            club.get_absolute_url(),
        ),
        *(f"/players/{one.username}/" for one in (*others, blocker, suspended)),
        *(event.now.get_absolute_url() for event in events),
        *(match.get_absolute_url() for match in challenges),
    ]


def without_hidden(text):
    while start := re.search(r"<(\w+)[^>]* (?:hidden|data-refused)[ >]", text):
        depth, end = 0, start.end()
        for tag in re.compile(rf"<(/?){start[1]}\b[^>]*>").finditer(text, start.start()):
            depth, end = depth + (-1 if tag[1] else 1), tag.end()
            if not depth or start[1] == "input":
                break
        text = text[: start.start()] + text[end:]
    return text


def buttons_on(page):
    """Each link that looks like a button, and each form with nothing to type, as its first button would send it."""
    main = without_hidden(re.search(r"<main.*</main>", page.text, re.S)[0])
    for address in re.findall(r'<a class="button[^"]*" href="(/[^"#]*)', main):
        yield html.unescape(address), None
    for start, form in re.findall(r'(<form[^>]*method="post"[^>]*>)(.*?)</form>', main, re.S):
        fields = [dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)) for tag in re.findall(r"<input[^>]*>", form)]
        if "<button" in form and not any(
            "required" in one and one.get("type") != "radio" and not one.get("value") for one in fields
        ):
            sent = [
                one
                for one in fields
                if "name" in one and (one.get("type") not in ("radio", "checkbox") or "checked" in one)
            ]
            data = {one["name"]: html.unescape(one.get("value", "")) for one in sent}
            for name, options in re.findall(r'<select name="(\w+)"(.*?)</select>', form, re.S):
                data[name] = (re.search(r'value="([^"]*)" selected', options) or re.search('value="([^"]*)"', options))[
                    1
                ]
            data |= dict(re.findall(r'name="(\w+)" value="([^"]*)"', re.search(r"<button[^>]*>", form)[0]))
            action = re.search(r'action="([^"]*)"', start)
            yield html.unescape(action[1]) if action else page.wsgi_request.get_full_path(), data


def refusals(browser, page, pressed, *, depth):
    for address, data in buttons_on(page):
        if (
            key := (address, str(sorted((data or {}).keys() - {"csrfmiddlewaretoken"})), (data or {}).get("opponent"))
        ) in pressed:
            continue
        pressed.add(key)
        cookies = deepcopy(browser.cookies)
        with transaction.atomic():
            answer = browser.get(address, follow=True) if data is None else browser.post(address, data, follow=True)
            if answer.status_code >= 400 or (not answer.streaming and (said := REFUSAL.search(answer.text))):
                yield page.wsgi_request.path, address, answer.status_code >= 400 or said[1]
            elif data is None and depth and not answer.streaming and not answer.redirect_chain:
                yield from refusals(browser, answer, pressed, depth=depth - 1)
            transaction.set_rollback(True)
        browser.cookies = cookies


@pytest.mark.parametrize(
    ("kind", "is_suspended"), [(None, False), *((kind, state) for kind in KINDS for state in (False, True))]
)
def test_no_button_on_a_page_is_refused(clock, settings, kind, is_suspended):
    settings.RATE_LIMITS, settings.ACCOUNT_RATE_LIMITS = {}, False
    club = make_club()[0]
    player = kind and player_of(kind, club)
    addresses = pages_for(player, club)
    if is_suspended:
        sanctions.suspend(actor=promote(make_player()), player=player)
    browser, pressed, found = browser_of(player) if player else Client(), set(), []
    for address in addresses:
        if (page := browser.get(address)).status_code == 200:
            found += refusals(browser, page, pressed, depth=1)
    assert found == [] and len(pressed) >= 5
