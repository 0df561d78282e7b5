"""The page that tells a superuser what is wrong with the site's set-up."""

from django.contrib.admin import AdminSite
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from games.admin import setup_checks
from games.admin.base import actor_of


def setup_view(site: AdminSite, request: HttpRequest) -> HttpResponse:
    if not actor_of(request).is_superuser:
        raise PermissionDenied("The set-up is for superusers.")
    faults_first = sorted(setup_checks.findings(request).items(), key=lambda row: not row[1].remedy)
    rows = [(subject, _with_code(found.text), _with_code(found.remedy)) for subject, found in faults_first]
    page = {"title": "Set-up", "subject_title": "Overview", "subject_url": reverse("admin:index"), "findings": rows}
    return TemplateResponse(request, "admin/setup.html", {**site.each_context(request), **page})


def _with_code(text: str) -> str:
    parts = enumerate(text.split("`"))
    return format_html_join("", "{}", ([format_html("<code>{}</code>", part) if n % 2 else part] for n, part in parts))
