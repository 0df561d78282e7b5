"""A scripted player that knows only the HTTP API. It runs for the flag and carries it home."""

import json
import random
import re

import httpx


def distance(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def runner_of(view):
    """The child whose plan `choose_action` needs, if any."""
    able = [child for child in view["children"] if child.get("can_move")]
    return None if view["retreat"] else max(able, key=lambda child: child["carrying"], default=None)


def choose_action(view, plan, chance):
    if view["retreat"]:
        return {"type": "retreat", "to": chance.choice(view["retreat"]["options"])}
    if (bonuses := [one["id"] for one in view["shop"] if not one["refusal"]]) and chance.random() < 0.2:
        return {"type": "bonus", "bonus": chance.choice(bonuses)}
    if not plan or not plan["reach"]:
        return {"type": "end_turn"}
    enemy = "blue" if view["you"] == "red" else "red"
    goal = view["field"]["flags"][view["you"] if runner_of(view)["carrying"] else enemy]
    ways = {tuple(step["at"]): tuple(step["from"]) for step in plan["reach"]}
    # The noise leads him out of dead ends.
    at = min(ways, key=lambda at: at != tuple(goal) and distance(at, goal) + 2 * chance.random())
    path = []
    while at in ways:
        path.insert(0, list(at))
        at = ways[at]
    return {"type": "move", "child": plan["child"], "path": path, "halt": chance.random() < 0.5}


class ApiPlayer:
    def __init__(self, url, token, verify=False):
        headers = {"Authorization": f"Bearer {token}"}
        self.client = httpx.Client(base_url=f"{url}/api/v1", headers=headers, timeout=60, verify=verify)
        self.token, self.chance = token, random.Random(token)

    def get(self, path):
        return _body_of(self.client.get(path))

    def post(self, path, body=None):
        return _body_of(self.client.post(path, json=body or {}))

    def view(self, match_id):
        return self.get(f"/matches/{match_id}")

    def act(self, match_id, action):
        return self.post(f"/matches/{match_id}/actions", {"version": self.view(match_id)["version"], "action": action})

    def take_turn(self, match_id):
        """Does nothing if it is not this player's turn. Returns the view."""
        view = self.view(match_id)
        turn = view["turn"]
        while view["status"] == "playing" and view["to_move"] == view["you"] and view["turn"] == turn:
            runner = runner_of(view)
            plan = runner and self.post(f"/matches/{match_id}/plan", {"child": runner["id"]})
            action = choose_action(view, plan, self.chance)
            view = self.post(f"/matches/{match_id}/actions", {"version": view["version"], "action": action})
        return view


def _body_of(response):
    assert response.is_success, f"{response.request.method} {response.url}: {response.status_code} {response.text}"
    return response.json()


def start_match(maker, invitee, **terms):
    """Returns its id, and the red and the blue player."""
    match_id = maker.post("/matches", {"size": "small", **terms})["id"]
    invitee_is_red = invitee.post(f"/matches/{match_id}/accept")["you"] == "red"
    return (match_id, invitee, maker) if invitee_is_red else (match_id, maker, invitee)


def play_out(match_id, *players, rounds=15):
    """Plays until a flag is home, or else resigns. Returns the record."""
    for player in players * rounds:
        if player.take_turn(match_id)["result"]:
            break
    else:
        players[0].act(match_id, {"type": "resign"})
    return players[0].get(f"/matches/{match_id}/record")


def submit_form(browser, path, **fields):
    """`browser` is an httpx.Client, which keeps cookies."""
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    origin = str(browser.base_url).rstrip("/")
    return browser.post(path, data={"csrfmiddlewaretoken": token, **fields}, headers={"Origin": origin})


def next_frame(socket, *kinds):
    frames = iter(lambda: json.loads(socket.recv(timeout=60)), None)
    return next(frame for frame in frames if frame["type"] in kinds)
