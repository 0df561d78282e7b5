"""Plays one match against the computer through the API: python example_bot.py URL TOKEN [LEVEL]"""

import json
import secrets
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL, TOKEN, LEVEL = sys.argv[1].rstrip("/"), sys.argv[2], (*sys.argv[3:], "easy")[0]


def call(path, body=None):
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    request = Request(f"{URL}/api/v1{path}", None if body is None else json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=60) as response:
            return json.load(response)
    except HTTPError as error:
        if error.code not in (429, 503):
            sys.exit(f"{error.code} {error.read().decode()}")
        time.sleep(int(error.headers.get("Retry-After", 1)))
        return call(path, body)


def distance(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]), abs(a[0] + a[1] - b[0] - b[1]))


def choose(match, view):
    """One child runs for the enemy flag, and then for home."""
    if view["retreat"]:
        return {"type": "retreat", "to": view["retreat"]["options"][0]}
    flags, enemy = view["field"]["flags"], "blue" if view["you"] == "red" else "red"
    if movers := [child for child in view["children"] if child.get("can_move")]:
        child = min(movers, key=lambda child: (not child["carrying"], distance(child["at"], flags[enemy])))
        goal = flags[view["you"] if child["carrying"] else enemy]
        reach = call(f"{match}/plan", {"child": child["id"]})["reach"]
        best = min((place["at"] for place in reach), key=lambda at: distance(at, goal))
        if distance(best, goal) < distance(child["at"], goal):
            path = call(f"{match}/plan", {"child": child["id"], "via": [best]})["path"]
            return {"type": "move", "child": child["id"], "path": path}
    return {"type": "end_turn"}


match = "/matches/" + call("/matches", {"computer": LEVEL, "size": "small"})["id"]
view = call(f"{match}/accept", {"nonce": secrets.token_hex(16)})
print(f"Playing {view['you']} at {view['url']}")
while view["status"] == "playing":
    if view["to_move"] == view["you"]:
        view = call(f"{match}/actions", {"version": view["version"], "action": choose(match, view)})
    else:
        time.sleep(0.2)
        view = call(match)
print(f"Winner: {view['result']['winner']} ({view['result']['reason']})")
