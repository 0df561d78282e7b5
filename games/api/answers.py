"""How routes answer. They send the services' JSON as it is; the shapes describe it, and tests hold it to them."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from pydantic import BaseModel


class Error(BaseModel):
    code: str
    message: str


def reply(data: dict[str, Any], status: int = 200) -> HttpResponse:
    return JsonResponse(
        data, status=status, headers={"Cache-Control": "no-store"}, json_dumps_params={"separators": (",", ":")}
    )
