"""Every page of the site but the board's, at a phone's width and in the dark."""

import re

from allauth.account.models import EmailConfirmationHMAC
from playwright.sync_api import expect

from accounts.tokens import issue_token
from games.matches.starting import challenges
from games.matches.timing import vacation
from games.people import complaints
from tests.support.matches import Game, make_challenge, make_player

MARKUP = "<img src=x class=planted>"
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
# Between them these have every colour and layout, so they are checked on a light desktop too.
OF_EVERY_COLOUR = ("/", "/matches/", "/matches/new/", "/leaderboard/", "/accounts/email/", "/account/delete/")


def fill_the_site():
    """Returns a player, the paths that they can open, and those for a visitor."""
    me, rival, pest = make_player(confirmed=False), make_player(), make_player()
    # Sign-up would refuse this name, but no page may depend on that.
    rival.username = f"{MARKUP}{'W' * 20}{rival.pk}"
    rival.save()
    Game.start(me, rival, rated=True).pass_turns(2).resign("red")
    Game.start(me, rival)
    Game.start(rival, me)
    made = [
        make_challenge(player=maker, size="small", **terms)
        for maker, terms in [
            (rival, {"listed": True}),
            (me, {"listed": True}),
            (me, {}),
            (rival, {"opponent": str(me)}),
        ]
    ]
    challenges.decline(match_id=made[2].pk, player=me)
    complaints.block(player=me, other=pest)
    issue_token(user=me, label=MARKUP)
    vacation.start(player=me)
    mine = [
        *(match.get_absolute_url() for match in made[1:]),
        *("/matches/", "/matches/new/", "/matches/computer/", "/matches/one-device/", "/lobby/", "/leaderboard/"),
        *(f"/players/?q={MARKUP}", f"/players/{rival}/", f"/players/{rival}/report/"),
        *("/account/", "/account/programmers/", "/account/delete/"),
        *(f"/accounts/{page}/" for page in ("email", "password/change", "reauthenticate", "logout")),
        f"/accounts/confirm-email/{EmailConfirmationHMAC(me.emailaddress_set.get()).key}/",
    ]
    allauth_pages = (
        "login",
        "signup",
        "recover",
        "inactive",
        "password/reset",
        "password/reset/done",
        "password/reset/key/1-old",
    )
    return me, mine, ["/", made[0].get_absolute_url(), *(f"/accounts/{page}/" for page in allauth_pages)]


def test_each_page_is_accessible_fits_the_screen_and_keeps_text_as_text(visit, axe):
    me, mine, public = fill_the_site()
    for player, paths in [(me, mine), (None, public)]:
        page = visit(None, player, reduced_motion="reduce", color_scheme="dark", viewport=PHONE)
        for path in paths:
            assert page.goto(path).status == 200, path
            expect(page.locator("main h1")).to_be_visible()
            assert page.locator(".planted").count() == 0, path
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
            axe(page)
            if path in OF_EVERY_COLOUR:
                page.set_viewport_size(DESKTOP)
                page.evaluate("document.documentElement.dataset.theme = 'light'")
                axe(page)
                page.set_viewport_size(PHONE)


def test_a_refused_form_and_an_error_page_are_accessible(visit, axe):
    page = visit("/accounts/signup/")
    page.get_by_label("An adult").check()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.get_by_label("Email").fill("refused@example.org")
    page.get_by_label("Password").fill("short")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_label("Name", exact=True)).to_have_accessible_description(re.compile("only letters, digits"))
    expect(page.get_by_label("Name", exact=True)).to_have_value(MARKUP)
    axe(page)

    assert page.goto("/nowhere/").status == 404
    axe(page)
    page.errors[:] = [error for error in page.errors if "404" not in error]
