"""A real SMTP server on loopback, and the mail that it received."""

import email
import email.policy
import re

from aiosmtpd.controller import Controller

from tests.support.servers import free_port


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
