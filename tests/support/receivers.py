"""The other end of push and webhooks: an HTTP server on loopback, and a browser's side of the push protocol."""

import base64
import json
import os
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from games.notices.deliveries import receivers
from tests.support.pages import browser_of


@dataclass(frozen=True)
class Posted:
    path: str
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)


class Listener(ThreadingHTTPServer):
    """Keeps what is posted to it. `answers` gives a path its status and headers, and a path in `stalled` gets none."""

    daemon_threads = True
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.posted, self.answers, self.stalled, self.connections = [], {}, set(), 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.stalled.clear()
        self.shutdown()
        self.server_close()

    def verify_request(self, *connection):
        self.connections += 1
        return True

    def handle_error(self, *connection):
        """Callers hang up on purpose."""

    def at(self, path):
        return [one for one in self.posted if one.path == path]


class _Handler(BaseHTTPRequestHandler):
    timeout = 2

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posted.append(
            Posted(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        )
        while self.path in self.server.stalled:
            time.sleep(0.02)
        status, headers = self.server.answers.get(self.path, (201, {}))
        self.send_response(status)
        for name, value in {"Content-Length": "0", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *words):
        pass


def encode(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


class Device:
    """A browser's keys. It decrypts by RFC 8291 itself, and so shares no code with the sender."""

    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {"endpoint": endpoint, "keys": {"p256dh": encode(self.point), "auth": encode(self.auth)}}

    def subscribe(self, player, client=None):
        self.client = client or browser_of(player)
        keys = self.subscription["keys"]
        receivers.subscribe(
            player=player,
            session_key=self.client.session.session_key,
            endpoint=self.subscription["endpoint"],
            public_key=keys["p256dh"],
            auth=keys["auth"],
        )
        return self

    def read(self, posted):
        def derive(secret, salt, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

        salt, sender, sealed = posted.body[:16], posted.body[21:86], posted.body[86:]
        shared = self.key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender))
        secret = derive(shared, self.auth, b"WebPush: info\0" + self.point + sender, 32)
        key = derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        padded = AESGCM(key).decrypt(derive(secret, salt, b"Content-Encoding: nonce\0", 12), sealed, None)
        return json.loads(padded.rstrip(b"\0").removesuffix(b"\2"))


def verified_claims(posted, site_key):
    """Those of the VAPID token (RFC 8292). It raises unless the site's key has signed them."""
    parts = dict(part.split("=") for part in posted.headers["authorization"].removeprefix("vapid ").split(","))
    assert parts["k"] == site_key
    signed, _, signature = parts["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(site_key))
    key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
    header, claims = (json.loads(decode(part)) for part in signed.split("."))
    assert header["alg"] == "ES256"
    return claims
