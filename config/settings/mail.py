"""All mail goes into the outbox. A worker hands it to MAIL_TRANSPORT."""

import re
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.settings import environment
from config.settings.base import BASE_URL

_EXAMPLE = "smtp+tls://user:password@host:587"
_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 587}
_SERVER = urlsplit(environment.url("EMAIL_URL", tuple(_PORTS), _EXAMPLE))
if _SERVER.scheme and (not _SERVER.hostname or _SERVER.path.strip("/") or _SERVER.query or _SERVER.fragment):
    raise ImproperlyConfigured(f"EMAIL_URL must be an address such as {_EXAMPLE}. Percent-encode / ? # in a password.")

MAIL_IS_LOCAL = not _SERVER.scheme
EMAIL_BACKEND = "games.services.mail_backend.EmailBackend"
MAIL_TRANSPORT = "config.localmail.EmailBackend" if MAIL_IS_LOCAL else "django.core.mail.backends.smtp.EmailBackend"
EMAIL_HOST = _SERVER.hostname or ""
EMAIL_PORT = _SERVER.port or _PORTS.get(_SERVER.scheme, 25)
EMAIL_HOST_USER = unquote(_SERVER.username or "")
EMAIL_HOST_PASSWORD = unquote(_SERVER.password or "")
if not (EMAIL_HOST_USER + EMAIL_HOST_PASSWORD).isascii():
    raise ImproperlyConfigured("EMAIL_URL: Python's SMTP client can log in only with an ASCII name and password.")
# Django sites spell STARTTLS as smtps://, but port 465 speaks TLS from the first byte.
EMAIL_USE_SSL = _SERVER.scheme == "smtp+ssl" or (_SERVER.scheme == "smtps" and EMAIL_PORT == 465)
EMAIL_USE_TLS = _SERVER.scheme in ("smtp+tls", "smtps") and not EMAIL_USE_SSL
EMAIL_TIMEOUT = 10

_HOST = urlsplit(BASE_URL).hostname or ""
MAIL_DOMAIN = "localhost" if re.fullmatch(r"[\d.]*|.*:.*", _HOST) else _HOST.encode("idna").decode()
DEFAULT_FROM_EMAIL = environment.text("STF_FROM_EMAIL", f"Steal the Flag <noreply@{MAIL_DOMAIN}>")
if not (DEFAULT_FROM_EMAIL.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(DEFAULT_FROM_EMAIL)[1])):
    raise ImproperlyConfigured("STF_FROM_EMAIL must be one address, such as Steal the Flag <flag@example.org>.")

TURN_EMAIL_DELAY = environment.whole_number("STF_TURN_EMAIL_DELAY", 180)
