"""Guards against a form that is sent twice, or sent after the facts on its page have changed."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from games.models import SentForm

SENT_TWICE = "That form was sent more than once. It was carried out the first time only."
CHANGED = "Nothing was done, because this has changed since you opened the form. Check how it stands now."


@dataclass(frozen=True)
class Standing:
    """The facts that a form shows. `mark` is a hash of these alone, so it cannot reveal a secret."""

    facts: dict[str, str]

    @property
    def mark(self) -> str:
        return _digest(self.facts)

    def has_changed_since(self, sent: Mapping[str, object]) -> bool:
        return sent.get("standing", self.mark) != self.mark


@transaction.atomic
def carry_out(request: HttpRequest, respond: Callable[[], HttpResponse]) -> HttpResponse:
    """Calls `respond` once, however often the form is sent. `respond` must redirect if it has acted.

    Django masks the CSRF token differently on each page that it renders, so two equal posts are the same form sent
    twice. The second waits here until the first has committed.
    """
    if "csrfmiddlewaretoken" not in request.POST:
        return respond()
    sent, is_new = SentForm.objects.get_or_create(digest=_digest([request.path, sorted(request.POST.lists())]))
    if not is_new:
        messages.info(request, SENT_TWICE)
        return HttpResponseRedirect(sent.led_to)
    response = respond()
    if isinstance(response, HttpResponseRedirect):
        sent.led_to = response.url
        sent.save()
    else:
        sent.delete()
    return response


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
