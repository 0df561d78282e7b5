"""Forms that are sent twice, or from a page older than what they change."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, Permission

from accounts.models import User
from games.errors import Refusal
from games.matches.starting import challenges
from games.matches.timing import clocks, vacation
from games.models import Report
from games.staff import moderation, sanctions
from tests.admin.office import failing_mail, hidden_fields, last_message, logged, match_page, player_page
from tests.support.api import Api
from tests.support.matches import Game, make_challenge

A_DAY = {"amount": 1, "unit": "days"}
CHANGED = "this has changed since you opened the form"


def opened(client, url, at=None, **typed):
    """Opens a form, and gives a function that sends it."""
    fields = {**hidden_fields(client.get(at or url)), **typed}
    return lambda **more: client.post(url, {**fields, **more})


def permission(codename):
    return Permission.objects.get(codename=codename)


def test_every_form_sent_twice_is_carried_out_once(office, game, ada, ben):
    over = Game.start(ada, ben)
    over.resign("red")
    Api(ada)
    report, mail = Report.objects.create(reporter=ada, reported=ben, text="Rude"), failing_mail(ada)
    group, deadline = Group.objects.create(name="Referees"), game.match.deadline
    forms = {
        match_page(game, "extend"): A_DAY,
        match_page(Game.start(ada, ben), "call-off"): {},
        match_page(over, "annul"): {},
        player_page(ben, "suspend"): {"because": "Rude"},
        player_page(ben, "reinstate"): {},
        player_page(ben, "roles"): {"is_staff": "on"},
        f"/admin/accounts/apitoken/{ada.api_tokens.get().pk}/revoke/": {},
        f"/admin/games/report/{report.pk}/close/": {},
        f"/admin/games/mail/{mail.pk}/retry/": {},
        "/admin/games/mail/retry/": {"at": "/admin/games/mail/"},
        f"/admin/games/mail/{mail.pk}/stop/": {},
        "/admin/auth/group/add/": {"name": "Clerks"},
        f"/admin/auth/group/{group.pk}/change/": {"name": "Umpires"},
        f"/admin/auth/group/{group.pk}/delete/": {"post": "yes"},
    }
    for count, (url, typed) in enumerate(forms.items(), 1):
        send = opened(office, url, **typed)
        first, second = send(), send()
        assert (first.status_code, second.status_code, len(logged())) == (302, 302, count), url
        assert second.url == first.url and "carried out the first time only" in last_message(second)
    assert game.match.deadline == deadline + timedelta(days=1)


def test_a_second_extension_on_purpose_counts(office, game):
    deadline = game.match.deadline
    for _ in range(2):
        opened(office, match_page(game, "extend"), **A_DAY)()
    assert game.match.deadline == deadline + timedelta(days=2)


def test_a_refused_form_is_not_taken_for_one_that_was_carried_out(office, game):
    send = opened(office, match_page(game, "extend"), amount=31, unit="days")
    assert all("from 1 minute to 30 days" in send().text for _ in range(2))
    assert send(amount=3).status_code == 302 and len(logged()) == 1


CLOCK_CHANGES = {
    "the next turn": lambda game, boss: game.end_turn(),
    "the same player's next turn": lambda game, boss: (game.end_turn(), game.end_turn()),
    "an extension": lambda game, boss: moderation.extend_deadline(
        actor=boss, match=game.match, by=timedelta(minutes=1)
    ),
    "a gift": lambda game, boss: clocks.give_time(match_id=game.id, player=game.seat("blue").player),
    "a vacation": lambda game, boss: vacation.start(player=game.seat("red").player),
}


@pytest.mark.parametrize("change", CLOCK_CHANGES)
def test_an_extension_from_an_old_page_is_refused_and_keeps_what_was_typed(clock, office, boss, game, change):
    url = match_page(game, "extend")
    send = opened(office, url, **A_DAY, reason="In hospital")
    CLOCK_CHANGES[change](game, boss)
    left = clocks.time_left(game.match)
    refused = send()
    assert clocks.time_left(game.match) == left
    assert CHANGED in refused.text and "In hospital" in refused.text and game.match.mover.name in refused.text
    office.post(url, {**hidden_fields(refused), **A_DAY})
    assert clocks.time_left(game.match) == left + timedelta(days=1)


def test_a_move_in_the_fog_does_not_outdate_a_form(office, game):
    sends = [opened(office, match_page(game, act), **A_DAY) for act in ("extend", "call-off")]
    game.move("red1", (9, 2))
    assert [send().status_code for send in sends] == [302, 302]


def test_calling_off_a_challenge_does_not_end_the_match_that_it_became(office, ada, ben):
    game = Game(make_challenge(player=ada).pk)
    send = opened(office, match_page(game, "call-off"))
    challenges.accept(match_id=game.id, player=ben)
    assert CHANGED in send().text and game.match.status == "playing"


def test_an_old_form_does_not_undo_a_later_decision_on_a_suspension(office, boss, ada):
    suspend = opened(office, player_page(ada, "suspend"))
    sanctions.suspend(actor=boss, player=ada)
    reinstate = opened(office, player_page(ada, "reinstate"))
    sanctions.reinstate(actor=boss, player=ada)
    assert CHANGED in suspend().text and not User.objects.get(pk=ada.pk).suspended_at
    sanctions.suspend(actor=boss, player=ada)
    assert CHANGED in reinstate().text and User.objects.get(pk=ada.pk).suspended_at


def test_an_old_form_does_not_give_back_a_permission(office, ada):
    fog, group = permission("see_through_fog"), Group.objects.create(name="Referees")
    for url, held, typed in (
        (player_page(ada, "roles"), ada.user_permissions, {}),
        (f"/admin/auth/group/{group.pk}/change/", group.permissions, {"name": "Umpires"}),
    ):
        held.add(fog)
        send = opened(office, url, permissions=[fog.pk], **typed)
        held.clear()
        refused = send()
        assert not held.exists() and CHANGED in refused.text
        assert send(**hidden_fields(refused)).status_code == 302 and held.exists()


def test_an_old_form_does_not_delete_a_group_that_has_gained_members(office, ada):
    group = Group.objects.create(name="Referees")
    send = opened(office, f"/admin/auth/group/{group.pk}/delete/", post="yes")
    group.user_set.add(ada)
    refused = send()
    assert Group.objects.exists() and CHANGED in last_message(refused)


def test_a_token_that_two_revoke_at_once_is_logged_once(boss, ada):
    Api(ada)
    token = ada.api_tokens.get()
    moderation.revoke_token(actor=boss, token=token)
    with pytest.raises(Refusal, match="already revoked"):
        moderation.revoke_token(actor=boss, token=token)
    assert len(logged()) == 1
