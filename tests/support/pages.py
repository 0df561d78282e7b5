"""The site's pages, fetched in this process."""

import html
import re

from django.core import mail
from django.test import Client


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def words_of(response):
    """What a reader sees, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def link_in_last_mail():
    return re.search(r"https?://\S+/accounts/\S+", mail.outbox[-1].body)[0]
