"""The admin site. It is separate from Django's default site, so pages that libraries register there are not served."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import SimpleTemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils import timezone

from accounts.models import User
from accounts.preferences import zone_of_reader
from games.admin import links, once
from games.admin.balance import balance_view
from games.admin.base import actor_of
from games.admin.overview import overview_for
from games.admin.setup_page import setup_view
from games.errors import Refusal
from games.staff import conduct

# Every list, in the order of the menu.
SECTIONS = {
    "match": "Matches",
    "tournament": "Tournaments",
    "club": "Clubs",
    "report": "Reports",
    "mail": "Outbox",
    "delivery": "Push and webhooks",
    "user": "Players",
    "emailaddress": "Addresses",
    "apitoken": "API tokens",
    "block": "Blocks",
    "group": "Groups",
    "ruleset": "Rule sets",
    "balance": "Balance",
    "sitetext": "Pages and banner",
    "logentry": "Staff log",
}
UNUSED_VIEWS = ("autocomplete", "view_on_site", "password_change_done")


def _rendered(view: Callable[..., HttpResponse], request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
    earlier = links.reader.set(actor_of(request))
    try:
        with timezone.override(zone_of_reader(request)):
            response = view(request, *args, **kwargs)
            return response.render() if isinstance(response, SimpleTemplateResponse) else response
    except Refusal as refusal:
        raise PermissionDenied(refusal.message) from refusal
    finally:
        links.reader.reset(earlier)


class StaffSite(admin.AdminSite):
    site_header = "Steal the Flag admin"
    site_title = "Admin"
    index_title = "Overview"
    index_template = "admin/overview.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and conduct.is_on_duty(request.user)

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False, *, repeatable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if "%00" in request.get_full_path():
                raise BadRequest("No address here holds a NUL.")
            respond = partial(_rendered, view, request, *args, **kwargs)
            return once.carry_out(request, respond) if request.method == "POST" and not repeatable else respond()

        return super().admin_view(guarded, cacheable)

    def get_urls(self) -> list[URLResolver | URLPattern]:
        own = [path("setup/", self.admin_view(partial(setup_view, self)), name="setup")]
        own += [path("balance/", self.admin_view(partial(balance_view, self)), name="balance")]
        return [*own, *(url for url in super().get_urls() if getattr(url, "name", None) not in UNUSED_VIEWS)]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        urls = {
            model["object_name"].lower(): model["admin_url"]
            for app in context["available_apps"]
            for model in app["models"]
        }
        urls["balance"] = urls.get("ruleset") and reverse("admin:balance")
        sections = [
            {"name": name, "url": urls[model], "is_current": request.path.startswith(urls[model])}
            for model, name in SECTIONS.items()
            if urls.get(model)
        ]
        return {**context, "sections": sections, "section": next((one for one in sections if one["is_current"]), None)}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return super().index(request, overview_for(request))

    def app_index(self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("admin:index")

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Never checks a password: the site's own login does, with its limit on guesses."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied("The admin is for staff.")
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def logout(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account_logout")

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account_change_password")
