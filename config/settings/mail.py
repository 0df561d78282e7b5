from urllib.parse import urlsplit

import environ

from config.settings import environment
from config.settings.base import BASE_URL

_EMAIL_URL = environment.url(
    "EMAIL_URL", ("smtp", "smtps", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587"
)
if _EMAIL_URL:
    globals().update(environ.Env.email_url_config(_EMAIL_URL))
else:
    EMAIL_BACKEND = "config.localmail.EmailBackend"
MAIL_IS_LOCAL = not _EMAIL_URL
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("STF_FROM_EMAIL", f"Steal the Flag <noreply@{urlsplit(BASE_URL).hostname}>")
TURN_EMAIL_DELAY = environment.whole_number("STF_TURN_EMAIL_DELAY", 180)
