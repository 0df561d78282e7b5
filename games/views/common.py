"""What the site's pages share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.names import LONGEST_TYPED
from config.plumbing.addresses import network_of
from config.plumbing.paging import Chained
from games import limits
from games.display.refusals import message_of
from games.errors import Refusal

View = Callable[..., HttpResponse]
ROWS_A_PAGE = 30
PAGES_COUNTED = 20
UNSENT_FORM = "unsent_form"


def player_of(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def player_page(view: View) -> View:
    """For logged-in players. The view is given the player after the request."""

    @wraps(view)
    def with_player(request: HttpRequest, **route: Any) -> HttpResponse:
        if (player := player_of(request)) is None:
            return log_in_first(request, request.get_full_path())
        return view(request, player, **route)

    return never_cache(with_player)


def keep_until_login(request: HttpRequest, form: type[BaseForm]) -> None:
    """Saves a form posted with no login, for `typed_before_login`. Never use it on a form with a password.

    Anyone can post one, so only the form's own fields are kept, each cut to its limit, and only so many an hour.
    """
    if request.method != "POST" or player_of(request):
        return
    with suppress(limits.RateLimited):
        limits.spend("forms kept for a login", network_of(request.META["REMOTE_ADDR"]))
        longest = {name: getattr(field, "max_length", None) for name, field in form.base_fields.items()}  # type: ignore[attr-defined]
        typed = {name: normalize_newlines(request.POST[name]) for name in longest if name in request.POST}
        kept = {name: text[: longest[name] or LONGEST_TYPED] for name, text in typed.items()}
        request.session[UNSENT_FORM] = {request.path: kept}


def typed_before_login(request: HttpRequest) -> dict[str, str]:
    return dict(request.session.pop(UNSENT_FORM, {}).get(request.path, {}))


def player_button(*, back_to: str, shown_on: str | None = None) -> Callable[[View], View]:
    """For a view that a button posts to. A refusal is shown on the page `back_to`.

    A visitor must log in, and is then led to `shown_on` if it is given, or else to `back_to`. `shown_on` is the
    button's own page, whose route must take the same arguments.
    """

    def decorate(view: View) -> View:
        @require_POST
        @wraps(view)
        def pressed(request: HttpRequest, **route: Any) -> HttpResponse:
            own_page = reverse(shown_on, kwargs=route) if shown_on else reverse(back_to)
            return _as_player(view, request, route, after_login=own_page, after_refusal=back_to)

        return pressed

    return decorate


def page_under(home: str) -> Callable[[View], View]:
    """For a player's page or button that belongs to a club or a tournament. A refusal is shown on the page `home`.

    The first argument of the route is that page's too.
    """

    def decorate(view: View) -> View:
        @never_cache
        @wraps(view)
        def with_player(request: HttpRequest, **route: Any) -> HttpResponse:
            home_path = reverse(home, args=[next(iter(route.values()))])
            own_page = home_path if request.method == "POST" else request.get_full_path()
            return _as_player(view, request, route, after_login=own_page, after_refusal=home_path)

        return with_player

    return decorate


def _as_player(
    view: View, request: HttpRequest, route: dict[str, Any], *, after_login: str, after_refusal: str
) -> HttpResponse:
    if (player := player_of(request)) is None:
        return log_in_first(request, after_login)
    try:
        return view(request, player, **route)
    except Refusal as refusal:
        show_refusal(request, refusal)
        return redirect(after_refusal)


def show_refusal(request: HttpRequest, refusal: Refusal) -> None:
    """Puts a refusal into the next page's messages, or raises `Http404` if its subject was not found."""
    if refusal.code == "not_found":
        raise Http404 from None
    messages.error(request, message_of(refusal))


@contextmanager
def refusal_shown_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal ends the block and becomes the form's error, so that what was typed is shown again."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, message_of(refusal))


@contextmanager
def refusal_as_404() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise Http404 from None


def log_in_first(request: HttpRequest, then: str) -> HttpResponse:
    if request.method == "POST" and "as_guest" not in request.POST:
        messages.info(request, _("You were logged out, so nothing was done. Log in, and try again."))
    return redirect_to_login(then)


def page_of(request: HttpRequest, *parts: QuerySet[Any]) -> Page[Any]:
    """A page of these lists, one after another. Only so many pages beyond it are counted."""
    asked = request.GET.get("page", "")
    most = ROWS_A_PAGE * (PAGES_COUNTED + (int(asked) if asked.isdecimal() and len(asked) < 9 else 1))
    paginator = Paginator(cast(Any, Chained(*parts, most=most)), ROWS_A_PAGE)
    page = paginator.get_page(asked)
    vars(page)["is_uncounted"] = paginator.count >= most
    return page
