import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from games.display import highlights
from games.display.spans import span
from games.matches import reading
from games.matches.beside_play import chat
from games.matches.timing import vacation
from tests.support.matches import Game, make_challenge, make_player
from tests.support.pages import browser_of, words_of

DAY = 86400


def listed(response):
    return re.findall(r'class="match-row" href="/matches/(\w+)/"', response.text)


def test_those_waiting_on_me_come_first_and_next_match_walks_through_them(ada, ben):
    finished, theirs = Game.start(ada, ben), Game.start(ben, ada, clock=DAY)
    finished.resign("blue")
    slow, urgent = Game.start(ada, ben, clock=7 * DAY), Game.start(ada, ben, clock=DAY)
    asked = make_challenge(player=ben, opponent="ada", size="small")
    client = browser_of(ada)
    page = client.get("/matches/")
    assert listed(page) == [urgent.id, slow.id, asked.pk, theirs.id, finished.id]
    assert "(3) My matches" in page.text and "Won by resignation" in page.text

    assert client.get("/matches/next/").url == f"/matches/{urgent.id}/"
    assert client.get(f"/matches/next/?after={urgent.id}").url == f"/matches/{slow.id}/"
    urgent.end_turn()
    slow.end_turn()
    assert client.get("/matches/next/").url == asked.get_absolute_url()
    assert "No other match is waiting" in words_of(client.get(f"/matches/next/?after={asked.pk}", follow=True))


def test_next_match_goes_round_all_that_wait_whether_i_play_them_or_not(ada, ben):
    games = {game.id: game for game in (Game.start(ada, ben) for _ in range(4))}
    a, b, c, d = games
    client = browser_of(ada)

    def after(match_id):
        return client.get(f"/matches/next/?after={match_id}").url.split("/")[2]

    visited = [after("")]
    for _ in range(8):
        visited.append(after(visited[-1]))
    assert visited == [a, b, c, d, a, b, c, d, a]
    assert after(a) == b
    games[b].end_turn()
    assert [after(b), after(c), after(d)] == [c, d, a]


def test_a_row_says_what_happened_and_its_picture_is_of_that_place(ada, ben):
    quiet, robbed, client = Game.start(ada, ben), Game.start(ada, ben), browser_of(ben)
    q, r = robbed.match.position.field.homes["blue"]
    robbed.place(red1=(q - 1, r)).move("red1", (q, r))
    quiet.move("red1", (9, 2))
    for game in (quiet, robbed):
        game.end_turn()
    chat.say(match_id=quiet.id, player=ada, text="Hello")
    rows = re.findall(r'class="highlight">(.*)', client.get("/matches/").text)
    assert [re.sub("<.*?>", "", row).strip() for row in rows] == ["New message", "Your flag was stolen"]
    assert highlights.focus_of(reading.engine_view(robbed.seat("blue"))) == (q, r)
    pictures = [client.get(f"/matches/{game.id}/thumbnail.png").content for game in (quiet, robbed)]
    assert pictures[0] != pictures[1] and Image.open(BytesIO(pictures[0])).size == (208, 152)
    robbed.pass_turns(2)
    assert "stolen" not in client.get("/matches/").text


def test_the_time_left_is_shown_in_my_zone_and_an_opponent_sees_my_vacation(clock, ben):
    ada = make_player("ada", time_zone="Asia/Tokyo")
    Game.start(ada, ben)
    clock.run(hours=20)
    page = browser_of(ada).get("/matches/").text
    assert "2\xa0days 4\xa0hours left" in page and "Thursday 18 Mar, 21:00 JST" in page
    vacation.start(player=ada)
    clock.run(days=5)
    assert "On vacation, with 2 days 4 hours left" in words_of(browser_of(ben).get("/matches/"))


def test_an_unseen_move_changes_neither_my_list_nor_my_thumbnail(clock, game, ben):
    client = browser_of(ben)

    def everything():
        page = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", client.get("/matches/").text)
        return page, client.get(re.search(r'src="(\S+thumbnail\S+)"', page)[1]).content

    before = everything()
    assert before[1].startswith(b"\x89PNG")
    game.move("red1", (9, 2), (10, 2))
    assert everything() == before


def test_a_list_that_refreshes_itself_leaves_messages_for_the_page_that_is_being_read(ada):
    client = browser_of(ada)
    client.get("/matches/next/")
    assert "No match is waiting" not in client.get("/matches/", headers={"X-Refresh": "1"}).text
    assert "No match is waiting" in client.get("/matches/").text


def test_a_thumbnail_is_for_its_player_alone(game, ada, client):
    url = f"/matches/{game.id}/thumbnail.png?v={game.view('red')['version']}"
    assert "private" in browser_of(ada).get(url)["Cache-Control"]
    assert client.get(url).status_code == browser_of(make_player()).get(url).status_code == 404
    waiting = make_challenge(player=ada, size="small")
    assert browser_of(ada).get(f"/matches/{waiting.pk}/thumbnail.png").status_code == 404


def test_lists_take_no_more_queries_for_more_rows(ada):
    client, counts = browser_of(ada), []
    for _ in range(2):
        rival = make_player()
        Game.start(ada, rival)
        Game.start(rival, ada, rated=True).pass_turns(2).resign("red")
        for player in (ada, rival):
            make_challenge(player=player, size="small", listed=True)
        with CaptureQueriesContext(connection) as queries:
            for path in ("/matches/", "/lobby/", "/players/", "/players/ada/", "/leaderboard/"):
                assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[1] <= counts[0] <= 56


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (-5, "under a minute"),
        (119, "1 minute"),
        (3600 + 120, "1 hour 2 minutes"),
        (DAY + 120, "1 day"),
        (3 * DAY - 1, "2 days 23 hours"),
    ],
)
def test_spans_are_rounded_down(seconds, words):
    assert span(timedelta(seconds=seconds)) == words
