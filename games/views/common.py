"""What the site's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from games.engine import Refusal

View = Callable[..., HttpResponse]
ROWS_A_PAGE = 30


def visitor(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def player_page(view: View) -> View:
    """For logged-in players. The view is given the player after the request."""

    @wraps(view)
    def with_player(request: HttpRequest, **route: Any) -> HttpResponse:
        return view(request, cast(User, request.user), **route)

    return never_cache(login_required(with_player))


def player_button(*, back_to: str) -> Callable[[View], View]:
    """For what a button posts. A refusal is shown on the page `back_to`, and so is any login that is needed."""

    def decorate(view: View) -> View:
        @require_POST
        @wraps(view)
        def pressed(request: HttpRequest, **route: Any) -> HttpResponse:
            if (player := visitor(request)) is None:
                messages.info(request, "You were logged out, so nothing was done.")
                return redirect(back_to)
            try:
                return view(request, player, **route)
            except Refusal as refusal:
                if refusal.code == "not_found":
                    raise Http404 from None
                messages.error(request, refusal.message)
                return redirect(back_to)

        return pressed

    return decorate


def page_of(request: HttpRequest, rows: QuerySet[Any]) -> Page[Any]:
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
