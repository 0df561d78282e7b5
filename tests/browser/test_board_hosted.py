"""An open board on a site as it is hosted: web and worker apart, on PostgreSQL and Redis.

The page is on one web process. The opponent and the staff use another, so all news crosses Redis.
"""

import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.board_page import STILL, BoardPage
from tests.hosting.compose import PASSWORD, Deployment


@pytest.fixture(scope="module")
def hosted(chromium, tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("hosted"), webs=2, workers=1) as deployment:
        deployment.tokens = deployment.make_players("ada", "ben", "boss")
        deployment.query("UPDATE accounts_user SET is_staff = true, is_superuser = true WHERE username = 'boss'")
        yield deployment


def call(hosted, name, route, body=None):
    headers = {"Authorization": f"Bearer {hosted.tokens[name]}"}
    url = f"{hosted.webs[1].url}/api/v1/matches{route}"
    answer = httpx.request("GET" if body is None else "POST", url, json=body, headers=headers, timeout=60)
    return answer.raise_for_status().json()


def act(hosted, name, match, **action):
    version = call(hosted, name, f"/{match}")["version"]
    return call(hosted, name, f"/{match}/actions", {"version": version, "action": action})


def log_in(visit, web, name, path):
    page = visit(f"/accounts/login/?next={path}", base_url=web.url, **STILL)
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.wait_for_url(web.url + path)
    return page


def test_a_move_the_clock_and_the_staff_reach_an_open_board(hosted, visit):
    match = call(hosted, "ada", "", {"opponent": "ben", "size": "small"})["id"]
    if call(hosted, "ben", f"/{match}/accept", {})["you"] == "blue":
        act(hosted, "ada", match, type="end_turn")
    board = BoardPage(log_in(visit, hosted.webs[0], "ada", f"/matches/{match}/")).settled().connected()
    expect(board.advice).to_contain_text("Waiting for ben")

    act(hosted, "ben", match, type="end_turn")
    expect(board.advice).to_contain_text("Your turn")
    view = call(hosted, "ada", f"/{match}")
    child = f"{view['you']}1"
    reach = call(hosted, "ada", f"/{match}/plan", {"child": child, "via": []})["reach"]
    step = next(way["at"] for way in reach if way["cost"] == 1)
    act(hosted, "ada", match, type="move", child=child, path=[step])
    board.expect_at(child, step)

    hosted.query("UPDATE games_match SET deadline = now() WHERE id = %s", match)
    expect(board.part("announcements")).to_have_text("Time ran out, so the clock ended your turn.")

    staff = log_in(visit, hosted.webs[1], "boss", f"/admin/games/match/{match}/change/")
    staff.get_by_role("link", name="Extend the deadline").click()
    staff.get_by_role("button", name="Extend the deadline").click()
    expect(board.part("announcements")).to_contain_text("The staff gave ben 1 day more.")
    expect(board.part("clock")).to_have_text(re.compile(r"3\sd 23\sh|4\sd 0\sh"))

    act(hosted, "ben", match, type="resign")
    expect(board.part("result-title")).to_have_text("You win!")
    staff.reload()
    staff.get_by_role("link", name="Annul").click()
    staff.get_by_role("button", name="Annul").click()
    expect(board.part("result-title")).to_have_text("Annulled")


def test_the_computers_turn_reaches_an_open_board(hosted, visit):
    match = call(hosted, "ada", "", {"computer": "easy", "size": "small"})["id"]
    call(hosted, "ada", f"/{match}/accept", {})
    board = BoardPage(log_in(visit, hosted.webs[0], "ada", f"/matches/{match}/")).connected()
    expect(board.advice).to_contain_text("Your turn", timeout=60_000)
    turn = call(hosted, "ada", f"/{match}")["turn"]

    board.end_turn()
    expect(board.part("turn")).to_have_text(f"Turn {turn + 2}", timeout=60_000)
    expect(board.advice).to_contain_text("Your turn")
