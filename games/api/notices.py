"""Notices, and the webhooks and browsers that they are delivered to."""

from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.utils.translation import gettext
from ninja import Router

from games.api import notice_shapes
from games.api.answers import reply
from games.api.auth import ApiRequest
from games.api.bodies import NewWebhook, PushSubscription, ReadNotices, RowId
from games.costs import costs
from games.errors import Refusal
from games.matches import sql
from games.matches.reading import instant
from games.models import Receiver
from games.notices import inbox
from games.notices.deliveries import receivers, webpush
from games.notices.kinds import KINDS
from games.wording import gettext_noop

router = Router(tags=["notices"])


@router.get("/notices", response=notice_shapes.Notices)
def list_notices(request: ApiRequest) -> HttpResponse:
    """Your newest 50 notices, without those that are no longer true."""
    items = inbox.notices_of(request.auth)
    turns = sum(is_his_turn for *_, is_his_turn in sql.running_matches(request.auth))
    return reply({"items": items, "unread": sum(not item["read"] for item in items), "turns": turns})


@router.post("/notices/read", response=notice_shapes.Notices)
def read_notices(request: ApiRequest, body: ReadNotices) -> HttpResponse:
    """Mark notices as read, on all your devices."""
    inbox.mark_read(player=request.auth, ids=body.ids, up_to=body.up_to)
    return list_notices(request)


@router.get("/webhooks", response=notice_shapes.Webhooks)
def list_webhooks(request: ApiRequest) -> HttpResponse:
    """Your webhooks, each with its latest deliveries."""
    return reply({"items": [_to_json(webhook) for webhook in receivers.webhooks_of(request.auth)]})


@router.post("/webhooks", response={201: notice_shapes.WebhookWithSecret})
@costs(3)
def add_webhook(request: ApiRequest, body: NewWebhook) -> HttpResponse:
    """Have your notices posted to a public https address, signed as Standard Webhooks says."""
    webhook = receivers.add_webhook(player=request.auth, url=body.url, form=body.form)
    return reply({**_to_json(webhook), "secret": webhook.secret}, 201)


@router.delete("/webhooks/{webhook_id}", response=notice_shapes.Webhooks)
def remove_webhook(request: ApiRequest, webhook_id: RowId) -> HttpResponse:
    """Remove a webhook, with all that is queued for it. The answer lists those that are left."""
    receivers.remove(receivers.webhook_of(request.auth, webhook_id))
    return list_webhooks(request)


@router.post("/webhooks/{webhook_id}/test", response=notice_shapes.Webhook)
def test_webhook(request: ApiRequest, webhook_id: RowId) -> HttpResponse:
    """Queue a `webhook.test`. This also turns on a webhook that was turned off."""
    webhook = receivers.webhook_of(request.auth, webhook_id)
    receivers.send_test(player=request.auth, receiver=webhook)
    return reply(_to_json(webhook))


@router.get("/push", response=notice_shapes.Push)
def get_push(request: ApiRequest) -> HttpResponse:
    """The key to subscribe with, whether this browser is subscribed, and how its latest push went."""
    browser = receivers.browser_of(request.auth, request.session.session_key).first()
    latest = receivers.latest_deliveries(browser).first() if browser else None
    has_failed = latest and latest.attempts and latest.status in (latest.Status.QUEUED, latest.Status.FAILED)
    answer = reply(
        {
            "key": webpush.public_key(),
            "on": bool(browser and not browser.off_at),
            "testing": bool(latest and latest.status == latest.Status.QUEUED and not latest.attempts),
            "trouble": gettext(latest.note) if latest and has_failed else "",
        }
    )
    if request.user == request.auth:
        # For the service worker, which cannot read cookies.
        answer["X-CSRFToken"] = get_token(request)
    return answer


@router.put("/push", response=notice_shapes.Push)
@costs(3)
def subscribe_to_push(request: ApiRequest, body: PushSubscription) -> HttpResponse:
    """Store this browser's subscription, which lasts until it logs out. It takes a login, and not a token."""
    if request.user != request.auth or not (session_key := request.session.session_key):
        why = gettext_noop("Push is for a browser that is logged in. A program can have a webhook.")
        raise Refusal("forbidden", why)
    keys = {"public_key": body.keys.p256dh, "auth": body.keys.auth}
    receivers.subscribe(player=request.auth, session_key=session_key, endpoint=body.endpoint, **keys)
    return get_push(request)


@router.delete("/push", response=notice_shapes.Push)
def unsubscribe_from_push(request: ApiRequest) -> HttpResponse:
    """End this browser's pushes."""
    for browser in receivers.browser_of(request.auth, request.session.session_key):
        receivers.remove(browser)
    return get_push(request)


def _to_json(webhook: Receiver) -> dict[str, Any]:
    deliveries = [
        {
            "type": KINDS[delivery.kind].webhook_type,
            "at": instant(delivery.finished_at or delivery.created_at),
            "status": delivery.status,
            "failed_attempts": delivery.attempts,
            "note": delivery.note,
        }
        for delivery in receivers.latest_deliveries(webhook)
    ]
    return {
        "id": webhook.pk,
        "url": webhook.url,
        "form": webhook.form,
        "on": not webhook.off_at,
        "deliveries": deliveries,
    }
