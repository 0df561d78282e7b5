"""An action over a socket checks its login in the query that loads the match."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import RequestFactory
from django.utils import timezone

from accounts.models import ApiToken, User
from accounts.tokens import issue_token
from games.consumers.identity import identify, seat_of
from games.errors import Refusal
from tests.support.matches import make_challenge
from tests.support.sockets import log_in

ENDS = {
    "token": [(ApiToken, {"digest": "another"}), (User, {"is_active": False})],
    "session": [
        (Session, {"session_key": "another"}),
        (Session, {"expire_date": timezone.now() - timedelta(days=1)}),
        (User, {"password": "another"}),
        (User, {"is_active": False}),
    ],
}


def login_of(player, kind):
    if kind == "token":
        headers = {"Authorization": f"Bearer {issue_token(user=player, label='test')}"}
    else:
        headers = {"Cookie": f"sessionid={log_in(player)}"}
    return identify(RequestFactory().get("/ws/me/", headers=headers))[1]


def code_of(login, match_id, side):
    with pytest.raises(Refusal) as refusal:
        seat_of(login, match_id, side, lock=True)
    return refusal.value.code


@pytest.mark.parametrize(("kind", "model", "change"), [(kind, *end) for kind, ends in ENDS.items() for end in ends])
def test_a_login_that_has_ended_takes_no_action(game, ada, django_assert_num_queries, kind, model, change):
    login = login_of(ada, kind)
    with django_assert_num_queries(2):
        assert seat_of(login, game.id, "red", lock=True).player == ada
    model.objects.update(**change)
    assert code_of(login, game.id, "red") == "unauthorized"


@pytest.mark.parametrize("kind", ENDS)
def test_nor_does_a_suspended_player_or_one_who_only_looked_at_an_invitation(game, ada, ben, kind):
    login, invitation = login_of(ben, kind), make_challenge(player=ada, size="small")
    assert code_of(login, invitation.pk, invitation.invitee.side) == "not_found"
    User.objects.update(suspended_at=timezone.now())
    assert code_of(login, game.id, "blue") == "forbidden"
