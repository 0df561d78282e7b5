"""The API, called in this process with a player's token."""

import json

from django.test import Client
from pydantic import TypeAdapter

from accounts.tokens import digest_of, issue_token
from games.matches import sql


class Api:
    def __init__(self, player):
        self.token = issue_token(user=player, label="test")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def get(self, path):
        return self.client.get(f"/api/v1{path}")

    def post(self, path, body=None, method="POST"):
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1{path}", content, "application/json")

    def put(self, path, body):
        return self.post(path, body, "PUT")


def error_of(response):
    body = response.json()
    assert set(body) == {"code", "message"} and body["message"]
    return response.status_code, body["code"]


def checked(response, shape, status=200):
    """The body, which must fit the OpenAPI page's description and hold nothing that it leaves out."""
    assert response.status_code == status, response.content
    adapter = TypeAdapter(shape)
    parsed = adapter.validate_json(response.content, strict=True)
    assert adapter.dump_python(parsed, by_alias=True, exclude_unset=True) == response.json()
    return response.json()


def user_for_token(token):
    return sql.token_owner(digest_of(token))
