"""A real SMTP server on loopback, and the mail that it received."""

import email
import email.policy
import ipaddress
import re
import ssl
from datetime import UTC, datetime

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.servers import free_port


def make_certificate(folder):
    """A file with a self-signed certificate for loopback, and its key."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=test")
    draft = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2020, 1, 1, tzinfo=UTC), datetime(2049, 1, 1, tzinfo=UTC)
    )
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    signed = draft.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    path = folder / "server.pem"
    path.write_bytes(
        signed.public_bytes(Encoding.PEM) + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    return path


class Received:
    def __init__(self, raw, recipients=()):
        self.raw, self.recipients = raw, list(recipients)
        self.message = email.message_from_bytes(raw, policy=email.policy.default)
        self.to, self.subject = str(self.message["To"]), str(self.message["Subject"])
        self.text, self.html = (self._body(kind) for kind in ("plain", "html"))
        self.pictures = [part.get_content() for part in self.message.walk() if part.get_content_type() == "image/png"]
        self.links = re.findall(r"https?://\S+", self.text)

    def _body(self, kind):
        body = self.message.get_body((kind,))
        return body.get_content().replace("\r\n", "\n") if body else ""


class MailServer:
    """`options` go to aiosmtpd. It keeps its port and its inbox when it is stopped and started again."""

    def __init__(self, **options):
        self.port, self.options, self.controller = free_port(), options, None
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.inbox = []
        # Every recipient that was tried, and the reply for each one that is to be refused.
        self.tried, self.refusals = [], {}

    def start(self):
        self.controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="localhost", ready_timeout=60, **self.options
        )
        self.controller.start()
        return self

    def stop(self):
        if self.controller:
            self.controller.stop()
            self.controller = None

    def mail_to(self, player):
        return [mail for mail in self.inbox if player.email in mail.recipients]

    async def handle_RCPT(self, server, session, envelope, address, options):
        self.tried.append(address)
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.inbox.append(Received(envelope.original_content, envelope.rcpt_tos))
        return "250 OK"


class StrictRelay(MailServer):
    """Insists on STARTTLS, a login, a full name in EHLO, and lines of at most 998 ASCII characters that end in CRLF."""

    def __init__(self, certificate):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        super().__init__(tls_context=context, require_starttls=True, authenticator=self._log_in, auth_required=True)
        self.url = f"smtp+tls://flag:secret@127.0.0.1:{self.port}"
        # The reply to "MAIL" or "DATA", if it is to be a refusal.
        self.replies = {}

    def _log_in(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"flag", b"secret"), handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "." not in session.host_name:
            return "504 5.5.2 Helo command rejected: need fully-qualified hostname"
        if "MAIL" not in self.replies:
            envelope.mail_from = address
        return self.replies.get("MAIL", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if not re.fullmatch(rb"([\t -~]{0,998}\r\n)*", envelope.original_content):
            return "554 5.6.0 The message is not 7-bit text"
        return self.replies.get("DATA") or await super().handle_DATA(server, session, envelope)
