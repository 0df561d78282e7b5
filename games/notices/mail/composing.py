"""Builds the messages that go to the mail server."""

import hashlib
from collections.abc import Sequence
from email.charset import QP, Charset
from email.mime.image import MIMEImage

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, SafeMIMEMultipart, SafeMIMEText
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.models import Mail, SiteText
from games.notices.kinds import KINDS
from games.notices.mail.cards import Card, counting_card
from games.notices.mail.subscriptions import unsubscribe_url
from games.notices.wording import one_line

LONGEST_LINE = 998
SEVEN_BIT_UTF8 = Charset("utf-8")
SEVEN_BIT_UTF8.body_encoding = QP


class Message(EmailMultiAlternatives):
    # Its only attachments are the pictures that its HTML shows.
    mixed_subtype = 'related; type="multipart/alternative"'

    def message(self) -> SafeMIMEText | SafeMIMEMultipart:
        mime: SafeMIMEText | SafeMIMEMultipart = super().message()
        # Some mail providers miss an unsubscribe link that is folded onto a line of its own.
        mime.policy = mime.policy.clone(max_line_length=LONGEST_LINE)
        return mime


def account_message(mail: Mail) -> Message:
    assert mail.content is not None
    return _message([mail], mail.subject, mail.content["text"], mail.content["html"])


def notice_message(player: User, mails: Sequence[Mail], cards: Sequence[Card], more: Sequence[Card]) -> Message:
    """`more` are the cards that do not fit, and are only counted."""
    cards = sorted(cards, key=lambda card: list(KINDS).index(card.kind))
    subject, unsubscribe = _subject([*cards, *more]), unsubscribe_url(player)
    context = {
        "subject": subject,
        "name": one_line(player.shown_name),
        "cards": [*cards, counting_card(more)] if more else cards,
        "preferences_url": settings.BASE_URL + reverse("mail_preferences"),
        "unsubscribe_url": unsubscribe,
    }
    text, html = (render_to_string(f"mail/match.{ending}", context) for ending in ("txt", "html"))
    message = _message(mails, subject, text, html)
    message.extra_headers["List-Unsubscribe"] = f"<{unsubscribe}>"
    message.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    for number, card in enumerate(cards, 1):
        if card.picture:
            image = MIMEImage(card.picture, "png")
            image.add_header("Content-ID", f"<field{number}@stealtheflag>")
            image.add_header("Content-Disposition", "inline", filename=f"field{number}.png")
            message.attach(image)
    return message


def _subject(cards: Sequence[Card]) -> str:
    turns = [card for card in cards if card.kind == "turn"]
    if len(turns) > 1:
        names = _list_of(list(dict.fromkeys(turn.opponent for turn in turns)))
        words = ngettext(
            "Your turn against %(names)s in %(count)s match",
            "Your turn against %(names)s in %(count)s matches",
            len(turns),
        )
        return words % {"names": names, "count": len(turns)}
    if count := len(cards) - 1:
        # Translators: A subject, and the number of other matches that the mail is about.
        words = ngettext("%(headline)s (and %(count)s more)", "%(headline)s (and %(count)s more)", count)
        return words % {"headline": cards[0].headline, "count": count}
    return cards[0].headline


def _list_of(names: Sequence[str]) -> str:
    """Three names at most, to keep a subject short."""
    values = dict(zip(("first", "second", "third"), names, strict=False))
    match len(names):
        case 1:
            return names[0]
        case 2:
            return gettext("%(first)s and %(second)s") % values
        case 3:
            return gettext("%(first)s, %(second)s and %(third)s") % values
    count = len(names) - 2
    words = ngettext("%(first)s, %(second)s and %(count)s other", "%(first)s, %(second)s and %(count)s others", count)
    return words % {**values, "count": count}


def _message(mails: Sequence[Mail], subject: str, text: str, html: str) -> Message:
    # The same rows make the same id, so that a mailbox can drop the copy that a crash after sending causes.
    rows = sorted((mail.pk, mail.created_at.isoformat()) for mail in mails)
    headers = {
        "Message-ID": f"<{hashlib.sha256(repr(rows).encode()).hexdigest()[:32]}@{settings.MAIL_DOMAIN}>",
        "Auto-Submitted": "auto-generated",
    }
    # A mail reader would decode "=?...?=" in a name. An invisible joiner gets the subject encoded as a whole.
    subject = one_line(subject).replace("=?", "=\N{WORD JOINER}?")
    reply_to = [contact] if (contact := SiteText.contact_address()) else None
    message = Message(subject, text.strip() + "\n", to=[mails[0].address], reply_to=reply_to, headers=headers)
    if not (text + html).isascii():
        # Django would send 8-bit text, which RFC 5321 allows only by agreement with the server.
        message.encoding = SEVEN_BIT_UTF8
    if html:
        message.attach_alternative(html, "text/html")
    return message
