"""The admin's acts with two web processes and a worker apart, on PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import httpx
import psycopg
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.admin.office import hidden_fields
from tests.hosting.compose import PASSWORD, Deployment
from tests.hosting.playing import ApiPlayer, next_frame, start_match, submit_form
from tests.support.servers import wait_for

pytestmark = pytest.mark.hosting
A_DAY = {"amount": 1, "unit": "days"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Staff use the first web process, and players the second."""
    with Deployment(tmp_path_factory.mktemp("admin"), webs=2, workers=1) as site:
        tokens = site.make_players("boss", "ada", "ben", "cy", "dot")
        site.players = {name: ApiPlayer(site.webs[1].url, token) for name, token in tokens.items()}
        site.query("UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = 'boss'")
        site.office = logged_in(site.webs[0], "boss")
        yield site


def logged_in(web, name):
    browser = httpx.Client(base_url=web.url, timeout=60)
    assert submit_form(browser, "/accounts/login/", login=name, password=PASSWORD).status_code == 302
    return browser


def act(site, path, **typed):
    response = site.office.post(path, data={**hidden_fields(site.office.get(path)), **typed})
    assert response.status_code == 302, response.text


def socket_of(site, player, path):
    address = site.webs[1].url.replace("http", "ws") + path
    return connect(address, additional_headers={"Authorization": f"Bearer {player.token}"}, open_timeout=60)


@contextmanager
def board_told(site, player, match_id, kind):
    """The player's open board hears that the match's `kind` of count has grown."""
    column = "details_version" if kind == "aside" else f"{player.view(match_id)['you']}_version"
    (before,) = site.query(f"SELECT {column} FROM games_match WHERE id = %s", match_id)[0]
    with socket_of(site, player, f"/ws/matches/{match_id}/") as board:
        next_frame(board, "version")
        yield
        while next_frame(board, kind)[kind] <= before:
            pass


def test_acts_on_a_match_reach_a_board_and_a_list_on_the_other_process(site):
    match_id, red, blue = start_match(site.players["ada"], site.players["ben"])
    deadline = blue.view(match_id)["clock"]["deadline"]
    with board_told(site, blue, match_id, "aside"):
        act(site, f"/admin/games/match/{match_id}/extend/", **A_DAY)
    assert blue.view(match_id)["clock"]["deadline"] > deadline

    red.act(match_id, {"type": "resign"})
    with socket_of(site, red, "/ws/me/") as matches, board_told(site, blue, match_id, "aside"):
        act(site, f"/admin/games/match/{match_id}/annul/")
        next_frame(matches, "matches")
    assert blue.get(f"/matches/{match_id}/record")["match"]["annulled"]
    wait_for(lambda: len([mail for mail in site.mail.inbox if "annulled" in mail.text]) == 2, "the worker's mails")

    match_id, red, blue = start_match(red, blue)
    with board_told(site, blue, match_id, "version"):
        act(site, f"/admin/games/match/{match_id}/call-off/")
    assert blue.view(match_id)["result"]["reason"] == "abort"


def test_acts_on_a_player_reach_sockets_on_the_other_process(site):
    match_id, red, blue = start_match(site.players["cy"], site.players["dot"])
    name = red.view(match_id)["players"]["red"]["name"]
    player_id, token_id = site.query(
        "SELECT u.id AS player, t.id FROM accounts_user u JOIN accounts_apitoken t ON t.user_id = u.id "
        "WHERE username = %s",
        name,
    )[0]
    start_vacation = (
        f"from games.matches.timing.vacation import start, User; start(player=User.objects.get(pk={player_id}))"
    )
    site.run("shell", "--no-imports", "-c", start_vacation)
    assert blue.view(match_id)["clock"]["paused"]

    def closed_by(path, **typed):
        with socket_of(site, red, f"/ws/matches/{match_id}/") as board:
            next_frame(board, "version")
            act(site, path, **typed)
            with pytest.raises(ConnectionClosed) as closed:
                next_frame(board)
        return closed.value.rcvd.code

    with board_told(site, blue, match_id, "aside"):
        assert closed_by(f"/admin/accounts/user/{player_id}/suspend/", because="Rude words.") == 4401
    assert not blue.view(match_id)["clock"]["paused"]
    act(site, f"/admin/accounts/user/{player_id}/reinstate/")
    assert closed_by(f"/admin/accounts/apitoken/{token_id}/revoke/") == 4401


@pytest.mark.parametrize(("pages", "statuses"), [(1, [302, 302]), (2, [200, 302])], ids=["a double click", "two pages"])
def test_an_extension_sent_to_both_processes_at_once_happens_once(site, pages, statuses):
    match_id, _, _ = start_match(site.players["ada"], site.players["ben"])
    path, deadline = f"/admin/games/match/{match_id}/extend/", "SELECT deadline FROM games_match WHERE id = %s"
    forms = [{**hidden_fields(site.office.get(path)), **A_DAY} for _ in range(pages)]
    (before,) = site.query(deadline, match_id)[0]

    with ThreadPoolExecutor(2) as pool, psycopg.connect(site.postgres.url) as holder:
        # Holds the match until both requests are under way. A stronger lock would also stop the worker's mail about it.
        holder.execute(f"{deadline} FOR NO KEY UPDATE", [match_id])
        sent = [
            pool.submit(site.office.post, web.url + path, data=form)
            for web, form in zip(site.webs, (forms[0], forms[-1]), strict=True)
        ]
        waiting = "SELECT pid FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
        wait_for(lambda: len(site.query(waiting)) >= 2, "both requests to wait")

    assert site.query(deadline, match_id)[0].deadline == before + timedelta(days=1)
    assert sorted(one.result().status_code for one in sent) == statuses
    assert len(site.query("SELECT id FROM django_admin_log WHERE object_id = %s", match_id)) == 1
