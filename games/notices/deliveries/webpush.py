"""What a browser's push service is sent: a message that only that browser can read, and a token that names the site."""

import json
import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from functools import cache, lru_cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.text import Truncator
from py_vapid import Vapid
from yarl import URL

from config.plumbing.outgoing import Call
from games.errors import Malformed
from games.matches.timing import clocks
from games.models import Delivery, Receiver, Seat
from games.models.terms import DAY
from games.notices import inbox, kinds

# At four bytes each, these stay far below the 4,096 bytes that every service takes.
LONGEST_TEXT = 300
KEPT_BY_THE_SERVICE_SECONDS = 7 * DAY
# Apple refuses a token that lasts over a day, and asks for a new one at most hourly.
TOKEN_RENEWED_SECONDS = 6 * 3600
AUTH_BYTES = 16
# FCM keeps the waiting messages of four topics for a device, and discards others. Those with no topic it keeps.
MOST_TOPICS = 4


def public_key() -> str:
    point = _key(settings.SECRET_KEY).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def check_keys(p256dh: str, auth: str) -> None:
    try:
        point = urlsafe_base64_decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        is_sound = len(point) == 65 and len(urlsafe_base64_decode(auth)) == AUTH_BYTES
    except ValueError:
        is_sound = False
    if not is_sound:
        raise Malformed("keys must hold the p256dh and the auth of the browser's subscription.")


class Browsers:
    """What the pushes to these subscriptions need to know, in two queries for all of them."""

    def __init__(self, browsers: Sequence[Receiver]) -> None:
        self.turns = inbox.turns_by_player({browser.player_id for browser in browsers})
        # By subscription, the tags of the pushes that its service may still be keeping.
        self.tags: defaultdict[int, set[str]] = defaultdict(set)
        since = timezone.now() - timedelta(seconds=KEPT_BY_THE_SERVICE_SECONDS)
        finished = Delivery.objects.filter(receiver__in=browsers, finished_at__gte=since)
        for row in finished.values("receiver_id", "status", "match_id", "kind", "facts").distinct():
            if row["status"] == Delivery.Status.SENT:
                self.tags[row["receiver_id"]].add(Delivery(**row).subject_key)


def call_for(delivery: Delivery, seat: Seat | None, browsers: Browsers) -> Call:
    # It brings two HTTP libraries with it, which a process that sends no push need not load.
    from pywebpush import WebPusher

    browser, tag = delivery.receiver, delivery.subject_key
    text = kinds.worded(kinds.KINDS[delivery.kind].push_text, delivery, seat)
    message = {
        "title": kinds.headline(delivery, seat),
        "body": Truncator(text).chars(LONGEST_TEXT)[: 2 * LONGEST_TEXT],
        "path": kinds.path_of(delivery),
        "tag": tag,
        "turns": browsers.turns[delivery.player_id],
    }
    pusher = WebPusher({"endpoint": browser.url, "keys": {"p256dh": browser.public_key, "auth": browser.secret}})
    is_of_the_clock = seat is not None and delivery.kind in ("turn", "reminder")
    lifetime = clocks.time_left(seat.match).total_seconds() if seat and is_of_the_clock else KEPT_BY_THE_SERVICE_SECONDS
    origin = str(URL(browser.url, encoded=True).origin())
    headers = {
        "Authorization": _token(settings.SECRET_KEY, origin, int(time.time() // TOKEN_RENEWED_SECONDS)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(min(max(lifetime, 0), KEPT_BY_THE_SERVICE_SECONDS))),
        "Urgency": "high" if is_of_the_clock else "normal",
    }
    if len({tag, *browsers.tags[browser.pk]}) <= MOST_TOPICS:
        # The service replaces a waiting message of the same topic. It need not learn which match that is.
        headers["Topic"] = salted_hmac("push topic", f"{browser.pk} {tag}", algorithm="sha256").hexdigest()[:32]
    return Call(browser.url, headers, pusher.encode(json.dumps(message, ensure_ascii=False).encode())["body"])


@cache
def _key(secret_key: str) -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so every process has the same, and a backup of that one key holds both."""
    digest = salted_hmac("push key", "", secret_key, algorithm="sha256").digest()
    # 31 bytes are always below the order of the curve.
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


@lru_cache(maxsize=64)
def _token(secret_key: str, origin: str, period: int) -> str:
    contact = settings.BASE_URL if settings.BASE_URL.startswith("https://") else f"mailto:push@{settings.MAIL_DOMAIN}"
    claims = {"aud": origin, "sub": contact, "exp": (period + 2) * TOKEN_RENEWED_SECONDS}
    # The strict check refuses an address with a port.
    return str(Vapid(_key(secret_key), {"no-strict": True}).sign(claims)["Authorization"])
