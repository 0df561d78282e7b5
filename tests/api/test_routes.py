import pytest
from django.test import Client

from games.api import aid_shapes, match_shapes
from games.engine.record import verify
from games.models import Match
from tests.support.api import Api, checked, error_of
from tests.support.matches import Game, load_record, make_player


def test_a_match_from_challenge_to_record(ada, ben):
    red, blue, stranger = Api(ada), Api(ben), Api(make_player())
    made = checked(
        red.post("/matches", {"opponent": "ben", "size": "small", "nonce": "aa"}), match_shapes.Challenge, 201
    )
    at = f"/matches/{made['id']}"
    assert checked(blue.get(at), match_shapes.Challenge) == made and made["status"] == "waiting"
    assert error_of(stranger.get(at)) == error_of(stranger.post(f"{at}/accept")) == (404, "not_found")
    assert error_of(red.post(f"{at}/accept")) == (403, "forbidden")
    assert red.get(f"{at}/events").json() == {"items": []}

    view = checked(blue.post(f"{at}/accept", {"nonce": "bb"}), match_shapes.View)
    assert (view["commitment"], view["nonces"][view["you"]], view["turn"]) == (made["commitment"], "bb", 1)
    assert checked(blue.post(f"{at}/accept", {"nonce": "cc"}), match_shapes.View) == view
    assert error_of(blue.post(f"{at}/decline")) == (409, "taken")
    assert error_of(blue.get(f"{at}/record")) == (409, "not_over")
    assert error_of(stranger.get(f"{at}/record")) == (404, "not_found")

    sample = load_record("rescue")
    game = Game(made["id"]).restage(record=sample)
    players = {game.match.seat_of(ada).side: red, game.match.seat_of(ben).side: blue}
    for action in sample["actions"]:
        api = players[game.match.to_move]
        body = {"version": api.get(at).json()["version"], "action": action}
        if action["type"] == "move":
            checked(api.post(f"{at}/plan", {"child": action["child"], "via": action["path"][:1]}), aid_shapes.Plan)
        view = checked(api.post(f"{at}/actions", body), match_shapes.View)
    assert (view["status"], view["result"]) == ("finished", sample["result"])
    assert len(checked(api.get(f"{at}/events?after=3"), match_shapes.Events)["items"]) == view["version"] - 3
    assert verify(checked(stranger.get(f"{at}/record"), match_shapes.Record)).outcome.winner == "red"
    assert checked(red.get("/matches"), match_shapes.Summaries)["items"][0]["result"] == sample["result"]
    assert checked(red.post(f"{at}/rematch"), match_shapes.Challenge)["invited"] == "ben"


def test_an_invitation_is_open_to_whoever_has_it_until_it_is_taken_or_withdrawn(ada, ben):
    maker, first, second = Api(ada), Api(ben), Api(make_player())
    taken, withdrawn = (f"/matches/{maker.post('/matches', body).json()['id']}" for body in (None, {"listed": True}))
    assert [f"/matches/{one['id']}" for one in checked(first.get("/lobby"), match_shapes.Challenges)["items"]] == [
        withdrawn
    ]
    assert second.get(taken).json()["invited"] is None
    assert error_of(second.post(f"{taken}/decline")) == (403, "forbidden")
    assert first.post(f"{taken}/accept").status_code == 200
    assert error_of(second.post(f"{taken}/accept")) == (409, "taken")
    assert error_of(second.get(taken)) == (404, "not_found")
    assert checked(maker.post(f"{withdrawn}/decline"), match_shapes.Challenge)["result"]["reason"] == "abort"
    assert error_of(second.post(f"{withdrawn}/accept")) == (409, "match_over")


def test_the_list_is_paged_with_a_fixed_number_of_queries(ada, django_assert_num_queries):
    api = Api(ada)
    ids = [api.post("/matches", {"size": "small"}).json()["id"] for _ in range(5)]
    with django_assert_num_queries(5):
        first = api.get("/matches?limit=3").json()
    with django_assert_num_queries(6):
        second = api.get("/matches?limit=3&offset=3").json()
    assert (first["count"], [item["id"] for item in first["items"] + second["items"]]) == (5, ids)


def test_chat_and_notes_are_kept_as_typed_and_notes_are_private(game, ada, ben):
    red, blue, at = Api(ada), Api(ben), f"/matches/{game.id}"
    text, version = "<b>näher</b> 🌲\n'; --", game.view("blue")["version"]
    line = checked(red.post(f"{at}/chat", {"text": text}), match_shapes.ChatLine, 201)
    assert checked(blue.get(f"{at}/chat"), match_shapes.Chat)["items"] == [line] and line["text"] == text
    assert blue.get(f"{at}/chat?after=1").json()["items"] == blue.get(f"{at}/chat?after={10**30}").json()["items"] == []
    checked(red.put(f"{at}/notes", {"text": text}), match_shapes.Notes)
    assert (red.get(f"{at}/notes").json()["text"], blue.get(f"{at}/notes").json()["text"]) == (text, "")
    assert checked(blue.post(f"{at}/give-time"), match_shapes.View)["version"] == version
    assert checked(blue.post(f"{at}/draw", {"answer": "offer"}), match_shapes.View)["version"] == version
    for bad in ("", "  ", "x" * 501, "\0", "\ud800", 5):
        assert error_of(red.post(f"{at}/chat", {"text": bad})) == (422, "malformed")


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"opponent": "nobody"}, (404, "not_found")),
        ({"opponent": ""}, (404, "not_found")),
        ({"opponent": "a\0b"}, (404, "not_found")),
        ({"opponent": "ADA"}, (422, "malformed")),
        ({"opponent": "ben", "computer": "easy"}, (422, "malformed")),
        ({"opponent": "ben", "listed": True}, (422, "malformed")),
        ({"computer": "easy", "rated": True}, (422, "malformed")),
        ({"computer": "genius"}, (422, "malformed")),
        ({"size": "huge"}, (422, "malformed")),
        ({"clock": 5}, (422, "malformed")),
        ({"team": ["boy"]}, (422, "malformed")),
        *[({"nonce": nonce}, (422, "malformed")) for nonce in ("", "AB", "ab\n", "a" * 65, 12)],
        *[(body, (422, "malformed")) for body in (b"{", b"[]", b"null", b'"x"', b"\xff", b'{"opponent": "\\ud800"}')],
    ],
)
def test_a_bad_challenge_gets_its_error_and_makes_nothing(ada, ben, body, error):
    assert error_of(Api(ada).post("/matches", body)) == error
    assert not Match.objects.exists()


def move(*path, child="red1", **more):
    return {"type": "move", "child": child, "path": list(path), **more}


BAD_ACTIONS = [
    *[(action, "malformed") for action in (None, [], "end_turn", {}, {"type": "draw"}, {"type": ["move"]})],
    *[(move(at), "malformed") for at in ([9], [9, 2, 0], ["9", 2], [9.0, 2], [True, 2], None, "ab")],
    (move(), "malformed"),
    (move([9, 2], child="red4"), "malformed"),
    (move([9, 2], halt=None), "malformed"),
    (move(*[[9, 2], [8, 2]] * 101), "malformed"),
    ({"type": "timeout", "side": "blue"}, "malformed"),
    ({"type": "bonus", "bonus": "wings"}, "malformed"),
    ({"type": "retreat"}, "malformed"),
    ({"type": "retreat", "to": [9, 2]}, "no_retreat"),
    (move([9, 2], child="blue1"), "child_unavailable"),
    (move([10**30, 2]), "not_adjacent"),
    (move([9, 1], [9, 0], [9, -1]), "impassable"),
    (move([7, 2]), "own_zone"),
    (move([8, 3], [7, 4], [6, 5], [5, 5]), "occupied"),
    (move(*[[9, 2], [8, 2]] * 4), "too_far"),
    ({"type": "bonus", "bonus": "eagle_eye"}, "not_enough_command_points"),
]


def test_a_bad_action_gets_its_error_and_changes_nothing(game, ada, ben):
    red, blue, at = Api(ada), Api(ben), f"/matches/{game.id}/actions"
    version, before = game.view("red")["version"], Match.objects.values().get()
    for action, code in BAD_ACTIONS:
        assert error_of(red.post(at, {"version": version, "action": action})) == (422, code), action
    end = {"type": "end_turn"}
    for body in (
        {"action": end},
        {"version": "2", "action": end},
        {"version": True, "action": end},
        {"version": 2},
        None,
    ):
        assert error_of(red.post(at, body)) == (422, "malformed"), body
    for wrong in (version - 1, version + 1, -1, 10**30):
        assert error_of(red.post(at, {"version": wrong, "action": end})) == (409, "stale")
    assert error_of(blue.post(at, {"version": version, "action": end})) == (409, "not_your_turn")
    assert Match.objects.values().get() == before


def test_resigning_works_whatever_the_version_and_only_for_oneself(game, ben):
    blue, at = Api(ben), f"/matches/{game.id}/actions"
    resign = {"version": 999, "action": {"type": "resign", "side": "red"}}
    assert blue.post(at, resign).json()["result"] == {"winner": "red", "reason": "resign"}
    assert error_of(blue.post(at, resign)) == (409, "match_over")


def test_wrong_addresses_methods_and_queries_get_json_errors(game, ada):
    api = Api(ada)
    for path in ("/nothing", "/matches/1", "/matches/a%00b", f"/matches/{'a' * 20}", f"/matches/{game.id}/nothing"):
        assert error_of(api.get(path)) == (404, "not_found")
    assert error_of(api.get(f"/matches/{game.id}/actions")) == (405, "method_not_allowed")
    for query in ("/matches?limit=0", "/matches?offset=x", f"/matches/{game.id}/events?after=-1"):
        assert error_of(api.get(query)) == (422, "malformed")


def test_a_browser_needs_its_csrf_token_and_a_stranger_a_login(ada):
    browser = Client(enforce_csrf_checks=True)
    assert (
        error_of(browser.get("/api/v1/matches")) == error_of(browser.post("/api/v1/matches")) == (401, "unauthorized")
    )
    assert error_of(browser.get("/api/v1/matches", headers={"Authorization": "Bearer x"})) == (401, "unauthorized")
    browser.force_login(ada)
    assert error_of(browser.post("/api/v1/matches", {}, "application/json")) == (403, "forbidden")
    browser.cookies["csrftoken"] = secret = "a" * 32
    assert browser.post("/api/v1/matches", {}, "application/json", headers={"X-CSRFToken": secret}).status_code == 201
