"""How routes answer. They send the services' JSON as it is; the shapes describe it, and tests hold it to them."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from pydantic import BaseModel


class Error(BaseModel):
    code: str
    message: str


def answers(schema: Any, status: int = 200) -> dict[Any, Any]:
    return {status: schema, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): Error}


def reply(data: dict[str, Any], status: int = 200) -> HttpResponse:
    return JsonResponse(
        data, status=status, headers={"Cache-Control": "no-store"}, json_dumps_params={"separators": (",", ":")}
    )
