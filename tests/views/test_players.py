import pytest

from accounts.models import Block, User
from games.matches import play
from games.matches.beside_play import draws
from games.models import Match, Rating, Report
from games.people import complaints
from tests.support.limits import forget_rate_limits
from tests.support.matches import Game, make_challenge, make_player
from tests.support.pages import browser_of, words_of


@pytest.mark.parametrize(
    ("text", "names"),
    [(" ZOE\u0308 ", ["Zoë", "zoë2"]), ("2", ["zoë2"]), ("%", []), ("\0", []), ("", [])],
)
def test_the_search_finds_any_spelling_and_no_closed_account(db, client, text, names):
    make_player("zoë2")
    make_player("Zoë")
    make_player("zoë3", is_active=False)
    assert [player.username for player in client.get("/players/", {"q": text}).context["page"]] == names


def test_a_profile_has_one_address(ada, client):
    assert client.get("/players/ADA/").url == "/players/ada/"
    assert client.get("/players/nobody/").status_code == client.get("/players/%00/").status_code == 404


def test_a_profile_counts_results_and_shows_no_live_match_or_address(ada, ben, client):
    won, lost, drawn, annulled, aborted, live = (Game.start(ada, ben) for _ in range(6))
    won.resign("blue")
    lost.resign("red")
    for player in (ada, ben):
        draws.answer_draw(match_id=drawn.id, player=player, answer="offer")
    annulled.resign("blue")
    Match.objects.filter(pk=annulled.id).update(annulled=True)
    play.call_off(match=aborted.match)
    Game.start(ada, make_player()).resign("blue")

    page = client.get("/players/ada/")
    assert page.context["results"]._asdict() == {"won": 2, "drawn": 1, "lost": 1}
    assert f"/matches/{won.id}/replay/" in page.text
    assert [secret for secret in (live.id, annulled.id, aborted.id, ada.email) if secret in page.text] == []
    assert "you have won 1, drawn 1 and lost 1" in words_of(browser_of(ben).get("/players/ada/"))


def test_the_leaderboard_shares_ranks_and_leaves_out_suspended_players(db, client):
    for name, score in [("low", 1400), ("top", 1700), ("tied", 1700), ("cheat", 2000)]:
        Rating.objects.create(player=make_player(name), mu=25, sigma=8, score=score, matches=1)
    User.objects.filter(username="cheat").update(suspended_at="2027-01-01T00:00Z")
    rows = client.get("/leaderboard/?page=nonsense").context["page"]
    assert [(row.rank, row.player.username) for row in rows] == [(1, "top"), (1, "tied"), (3, "low")]
    assert [client.get(f"/players/{name}/").context["rank"] for name in ("tied", "low", "cheat")] == [1, 3, None]


def test_blocking_closes_challenges_and_hides_the_lobby_until_it_is_undone(game, ada, ben):
    asked = make_challenge(player=ben, opponent="ada", size="small")
    posted = make_challenge(player=ben, size="small", listed=True)
    client = browser_of(ada)
    for _ in range(2):
        client.post("/players/ben/block/")
    assert Match.objects.get(pk=asked.pk).status == "finished"
    assert game.match.status == "playing"
    assert posted.pk not in client.get("/lobby/").text
    assert "/players/ben/unblock/" in client.get("/account/").text

    browser_of(ben).post("/players/ada/unblock/")
    assert Block.objects.count() == 1
    client.post("/players/ben/unblock/")
    assert posted.pk in client.get("/lobby/").text
    assert "cannot block yourself" in words_of(client.post("/players/ada/block/", follow=True))


def test_a_report_carries_its_match_and_can_block(game, ada, ben):
    browser_of(ada).post(f"/players/ben/report/?match={game.id}", {"text": "<rude>", "block": "on"})
    assert Report.objects.values_list("reporter", "reported", "match", "text").get() == (
        *(ada.pk, ben.pk),
        *(game.id, "<rude>"),
    )
    assert Block.objects.filter(blocker=ada, blocked=ben).exists()


def test_a_report_cannot_open_the_chat_of_other_peoples_match(game, ada):
    cy = make_player("cy")
    for reporter, reported, cause in [(cy, "ben", "no such match"), (ada, "cy", "did not play")]:
        page = browser_of(reporter).post(f"/players/{reported}/report/?match={game.id}", {"text": "my words"})
        assert cause in words_of(page) and "my words" in page.text
    assert not Report.objects.exists()


def test_too_many_reports_are_refused_with_the_text_kept(clock, ada, ben, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "reports": (1, 3600)}
    forget_rate_limits()
    complaints.report(player=ada, other=ben, text="first")
    page = browser_of(ada).post("/players/ben/report/", {"text": "my second try"})
    assert "Too many reports" in page.text and "my second try" in page.text


def test_a_line_break_in_a_report_counts_once_as_it_did_in_the_browser(ada, ben):
    text = "a\n" * (complaints.LONGEST_REPORT // 2 - 1) + "ab"
    for sent, status in ((f"{text}c", 200), (text, 302)):
        answer = browser_of(ada).post("/players/ben/report/", {"text": sent.replace("\n", "\r\n")})
        assert answer.status_code == status
    assert ada.reports_made.get().text == text
