import json
import re

from django.apps import apps
from django.core import serializers

from accounts.tokens import issue_token
from games.engine.record import verify
from games.matches.beside_play import chat, notes
from games.matches.timing import vacation
from games.models import Match
from games.people import account, complaints
from tests.support.api import user_for_token
from tests.support.matches import PASSWORD, Game, make_challenge, make_player
from tests.support.pages import browser_of, words_of


def download(client):
    return client.get("/account/data/").getvalue().decode()


def whole_database():
    return "".join(serializers.serialize("json", model._default_manager.all()) for model in apps.get_models())


def test_the_time_zone_is_saved_and_checked(ada):
    client = browser_of(ada)
    assert "valid choice" in words_of(client.post("/account/", {"time_zone": "../etc"}))
    client.post("/account/", {"time_zone": "America/Lima"})
    ada.refresh_from_db()
    assert ada.time_zone == "America/Lima"


def test_a_vacation_is_started_and_ended_and_runs_out(clock, game, ada):
    client = browser_of(ada)
    client.post("/account/vacation/start/")
    assert game.view("blue")["clock"]["paused"]
    clock.run(days=10)
    client.post("/account/vacation/end/")
    assert not game.view("blue")["clock"]["paused"]
    assert "you have 20 days left" in words_of(client.get("/account/"))
    client.post("/account/vacation/start/")
    clock.run(days=20)
    assert "used this year's 30 days" in words_of(client.post("/account/vacation/start/", follow=True))


def test_a_token_is_shown_once_stored_nowhere_and_revoked_only_by_its_owner(ada, ben):
    client = browser_of(ada)
    token = re.search(r"stf_[\w-]+", client.post("/account/tokens/", {"label": "my bot"}).text)[0]
    assert token not in client.get("/account/programmers/").text + whole_database()
    revoke = f"/account/tokens/{ada.api_tokens.get().pk}/revoke/"
    browser_of(ben).post(revoke)
    assert user_for_token(token) == ada
    client.post(revoke)
    assert user_for_token(token) is None
    assert client.post(f"/account/tokens/{10**30}/revoke/").status_code == 302


def test_my_data_has_my_matches_and_no_secret_of_a_live_one(game, ada, ben):
    over = Game.start(ada, ben)
    over.resign("red")
    waiting = make_challenge(player=ben, size="small")
    for player in (ada, ben):
        notes.write_notes(match_id=game.id, player=player, text=f"notes by {player}")
    chat.say(match_id=game.id, player=ada, text="good luck")
    client = browser_of(ben)
    before = download(client)
    matches = {match["id"]: match for match in json.loads(before)["matches"]}
    assert matches[game.id]["view"] == game.view("blue")
    assert (matches[game.id]["notes"], matches[game.id]["chat"][0]["text"]) == ("notes by ben", "good luck")
    verify(matches.pop(over.id)["record"])
    secrets = (game.match.seed, waiting.seed, "notes by ada", ada.email)
    assert [secret for secret in secrets if secret in str(matches)] == []
    assert ben.password not in before

    game.move("red1", (9, 2), (10, 2))
    assert download(client) == before


def test_deleting_tells_the_open_board_of_a_finished_match(game, ada):
    game.resign("red")
    before = game.match.details_version
    account.delete_account(player=ada)
    assert game.match.details_version > before


def test_too_many_downloads_are_refused_in_words(clock, ada, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "downloads of your data": (0, 3600)}
    assert "Too many downloads" in words_of(browser_of(ada).get("/account/data/", follow=True))


def test_deleting_resigns_my_matches_and_leaves_history_without_my_name(ben):
    quitter = make_player("Quintessa")
    old, mine, theirs = Game.start(quitter, ben), Game.start(quitter, ben, rated=True), Game.start(ben, quitter)
    old.resign("blue")
    mine.pass_turns(2)
    make_challenge(player=ben, opponent="quintessa", size="small")
    make_challenge(player=quitter, listed=True, size="small")
    notes.write_notes(match_id=mine.id, player=quitter, text="Quintessa's plan")
    complaints.block(player=quitter, other=make_player())
    vacation.start(player=quitter)
    token = issue_token(user=quitter, label="Quintessa's bot")
    client, other_device = browser_of(quitter), browser_of(quitter)

    assert "not your password" in words_of(client.post("/account/delete/", {"password": "a guess"}))
    assert mine.match.status == "playing"
    assert "account is deleted" in words_of(client.post("/account/delete/", {"password": PASSWORD}, follow=True))

    assert not Match.objects.exclude(status="finished").exists()
    assert [(game.match.winner, game.match.reason) for game in (mine, theirs)] == [
        ("blue", "resign"),
        ("red", "resign"),
    ]
    assert "quintessa" not in whole_database().lower() and quitter.email not in whole_database()
    assert user_for_token(token) is None and other_device.get("/matches/").status_code == 302
    assert words_of(client.get("/players/ben/")).count("against Deleted player") == 3
    assert [row.player for row in client.get("/leaderboard/").context["page"]] == [ben]
    verify(client.get(f"/matches/{old.id}/record.json").json())
    assert make_player("Quintessa").pk != quitter.pk


def test_a_suspended_player_can_still_take_their_data_and_leave(game, ada):
    ada.suspended_at = ada.date_joined
    ada.save()
    client = browser_of(ada)
    assert json.loads(download(client))["name"] == "ada"
    client.post("/account/delete/", {"password": PASSWORD})
    assert game.match.winner == "blue"
