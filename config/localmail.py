"""Mail for a site with no mail server: each is printed, and kept in the data folder."""

import secrets
import sys
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone


class EmailBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.DATA_DIR / "mail"
        folder.mkdir(exist_ok=True)
        for message in email_messages:
            path = folder / f"{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(4)}.eml"
            # Whoever watches the folder never sees half a mail.
            draft = settings.DATA_DIR / f"{path.name}.draft"
            draft.write_bytes(message.message().as_bytes())
            draft.rename(path)
            # The body as written, not as encoded for the wire, so that its links stay whole.
            heading = f"--- Mail to {', '.join(message.to)}: {message.subject}"
            text = f"\n{heading}\n{message.body}\n--- Kept as {path}\n\n"
            # A name that the terminal cannot show must not make the mail fail.
            encoding = sys.stdout.encoding or "utf-8"
            print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)
        return len(email_messages)
