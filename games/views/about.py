"""What the site says of itself. Anyone may read it, even on a closed site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import SiteText
from games.people import personal_data

# Search engines get the pages about the game, and none that names a player.
INDEXED = ("/$", "/rules/", "/tutorial/", "/puzzles/", "/about/", "/privacy/", "/conduct/", "/static/")


@require_safe
def owners_page(request: HttpRequest, page: str) -> HttpResponse:
    text = SiteText.load()
    context = {"text": getattr(text, page), "contact": text.contact, "holdings": personal_data.stored_and_kept}
    return render(request, f"about/{page}.html", context)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    allowed = [] if settings.CLOSED else [f"Allow: {path}" for path in INDEXED]
    return HttpResponse("\n".join(["User-agent: *", *allowed, "Disallow: /", ""]), content_type="text/plain")
