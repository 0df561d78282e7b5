"""Links between the admin's pages. Whoever may not open a page gets its name as plain text."""

from contextvars import ContextVar

from django.contrib.admin.utils import quote
from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html

from accounts.models import User
from games.staff import conduct

# Set while a page is rendered, because Django does not pass the request to a list's columns.
reader: ContextVar[User] = ContextVar("reader")


def url_of(subject: Model, page: str = "change") -> str:
    meta = subject._meta
    return reverse(f"admin:{meta.app_label}_{meta.model_name}_{page}", args=[quote(subject.pk)])


def link_to(subject: Model | None, text: object = None) -> str:
    if subject is None:
        return ""
    text = text or (subject.display_name if isinstance(subject, User) else subject)
    if not conduct.may_read(reader.get(), type(subject)):
        return format_html("{}", text)
    return format_html('<a href="{}">{}</a>', url_of(subject), text)
