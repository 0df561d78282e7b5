"""The site's own pages, its banner and its contact address."""

import hashlib
from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator

from accounts.models import User
from config.plumbing.forms import LinesField
from games.admin import words
from games.admin.acts import Act, ActForm
from games.admin.base import ReadOnlyAdmin
from games.models import SiteText
from games.models.site_text import LONGEST_BANNER, LONGEST_PAGE
from games.staff import conduct

EDIT = "games.change_sitetext"
MARKDOWN = (
    "Write # before a heading, - before an item of a list, **bold** and [a link](https://example.org). "
    "HTML and pictures are not shown."
)
PAGES = {
    "about": "Say who runs this site, and for whom. While this is empty, the page describes the game in each language.",
    "privacy": "Say who answers for the data, and whatever your law asks for. The page goes on with the list of "
    "what the site stores, which is always there.",
    "conduct": "Say how players should treat each other. While it is empty, the page has five rules in each language.",
}


class TextForm(ActForm):
    """Its fields are named after the columns that it changes."""

    def __init__(self, data: Any, *, subject: SiteText) -> None:
        super().__init__(data, subject=subject)
        self.initial = {name: getattr(subject, name) for name in self.fields}


class ContactForm(TextForm):
    contact = forms.EmailField(label="Address", max_length=254, required=False)


class BannerForm(TextForm):
    banner = forms.CharField(
        label="Text", max_length=LONGEST_BANNER, required=False, help_text="Empty it to take the banner down."
    )
    banner_from = forms.DateTimeField(
        label="From", widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )
    banner_until = forms.DateTimeField(
        label="Until", widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    )

    def __init__(self, data: Any, *, subject: SiteText) -> None:
        super().__init__(data, subject=subject)
        now = timezone.now()
        if not (subject.banner and subject.banner_until and subject.banner_until > now):
            self.initial.update(banner_from=now, banner_until=now + timedelta(days=7))
        self.fields["banner_until"].help_text = f"Both times are in {timezone.get_current_timezone_name()}."

    def clean(self) -> None:
        start, end = (self.cleaned_data.get(name) for name in ("banner_from", "banner_until"))
        if self.cleaned_data.get("banner") and start and end and end <= max(start, timezone.now()):
            self.add_error("banner_until", "The end must come after the start, and must not have passed.")


def _edit(what: str, label: str, explanation: str, form: type[TextForm]) -> Act[SiteText]:
    def run(actor: User, text: SiteText, changes: dict[str, Any]) -> None:
        conduct.require_permission(actor, EDIT)
        SiteText.objects.filter(pk=text.pk).update(**changes)
        conduct.log(actor=actor, subject=text, did=f"Changed the {label}.")

    return Act(
        slug=what,
        label=f"Change the {label}",
        explanation=explanation,
        permission=EDIT,
        applies=lambda text: True,
        require_neutral=lambda actor, text: None,
        run=run,
        done=f"The {label} is saved.",
        form=form,
        standing=lambda text: {"Now": _start_of(getattr(text, what))},
    )


def _start_of(typed: str) -> str:
    """With a mark that changes with any letter of it, so that two who edit at once do not overwrite each other."""
    start = Truncator(typed).chars(80)
    return f"{start} (edition {hashlib.sha256(typed.encode()).hexdigest()[:6]})" if start != typed else typed or "Empty"


def _page_form(page: str) -> type[TextForm]:
    area = forms.Textarea({"rows": 16, "dir": "auto"})
    text = LinesField(label="Text", max_length=LONGEST_PAGE, required=False, help_text=MARKDOWN, widget=area)
    return type("PageForm", (TextForm,), {page: text})


class SiteTextAdmin(ReadOnlyAdmin[SiteText]):
    acts = [
        _edit(
            "contact",
            "contact address",
            "It stands on the public pages and is shown to suspended players. Answers to the site's mail go to it.",
            ContactForm,
        ),
        _edit(
            "banner",
            "banner",
            "It stands above every page but the board between these times, until its reader dismisses it. "
            "It can hold **bold** and [a link](https://example.org).",
            BannerForm,
        ),
        *(_edit(page, f"{page} page", explanation, _page_form(page)) for page, explanation in PAGES.items()),
    ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return self.detail_view(request, "1")

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> SiteText | None:
        if object_id != "1":
            return None
        return SiteText.objects.get_or_create(pk=1)[0] if request.method == "POST" else SiteText.load()

    def title_of(self, subject: SiteText) -> str:
        return "Pages and banner"

    def facts(self, request: HttpRequest, subject: SiteText) -> dict[str, object]:
        times = f"from {words.when(subject.banner_from)} until {words.when(subject.banner_until)}"
        pages = {
            page.capitalize(): format_html(
                '<a href="{}">{}</a>', reverse(page), Truncator(getattr(subject, page)).chars(80) or "The standard text"
            )
            for page in PAGES
        }
        banner = f"“{subject.banner}”, {times}" if subject.banner else "None"
        return {"Contact address": subject.contact or "None", "Banner": banner, **pages}
