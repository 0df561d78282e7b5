from typing import Any

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.encoding import escape_uri_path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts import guests, languages, login_codes, recovery
from accounts.adapter import address_to_confirm, send_confirmation
from accounts.addresses import confirmed_address
from accounts.children import shown_as
from accounts.forms import GuestCodeForm
from accounts.links import STUCK_ON
from accounts.models import User
from accounts.names import as_name
from accounts.recovery_views import redirect_via_new_code


class RedirectPlayersMixin:
    """Sends a player who has an account on to where he was going."""

    def dispatch(self, request: HttpRequest, **route: Any) -> Any:
        view: Any = super()
        if request.user.is_authenticated and not guests.guest_of(request):
            return redirect(view.get_authenticated_redirect_url())
        return view.dispatch(request, **route)


class LoginView(RedirectPlayersMixin, allauth_views.LoginView):  # type: ignore[misc]
    def get_context_data(self, **context: Any) -> Any:
        """A mail app may close its browser while the player fetches his code, and open this page again."""
        return super().get_context_data(awaits_code=login_codes.is_pending(self.request), **context)

    def form_valid(self, form: Any) -> Any:
        """A player who could not replace a forgotten password is given a recovery code."""
        response = super().form_valid(form)
        return response if recovery.can_reset_password(form.user) else redirect_via_new_code(self.request, response)


class SignupView(RedirectPlayersMixin, allauth_views.SignupView):  # type: ignore[misc]
    def get_initial(self) -> Any:
        guest = guests.guest_of(self.request)
        return {**super().get_initial(), "username": guest and as_name(guest.nickname)}

    def form_valid(self, form: Any) -> Any:
        try:
            response = super().form_valid(form)
        except IntegrityError:
            # Two sign-ups passed validation with one name, and the database took the other.
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)
        if self.user.is_child:
            messages.success(self.request, shown_as(self.user))
        # A player who gave an address gets a code too: the address may be mistyped, or the site unable to send mail.
        return redirect_via_new_code(self.request, response)


class PasswordChangeView(allauth_views.PasswordChangeView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        """A new password ends the recovery code, so a player who had one is given another."""
        had_code = bool(form.user.recovery_digest)
        response = super().form_valid(form)
        return redirect_via_new_code(self.request, response) if had_code else response


class PasswordResetView(allauth_views.PasswordResetView):  # type: ignore[misc]
    def get_success_url(self) -> Any:
        """Tells the player to look in their mail, even if `next` is given. The mailed link leads there later."""
        return self.passthrough_next_url(reverse("account_reset_password_done"))


class ConfirmEmailView(allauth_views.ConfirmEmailView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, **route: Any) -> Any:
        try:
            player = self.get_object().email_address.user
        except Http404:
            # Show the page that says that the link no longer works, also when the button is pressed twice.
            return self.get(request, **route)
        if request.user != player:
            # The player must be logged in, or a mistyped address's owner could confirm it and reset the password.
            return render(request, "account/email_confirm_login.html", {"player": player}, status=403)
        return super().dispatch(request, **route)

    def get_context_data(self, **context: Any) -> Any:
        return super().get_context_data(going_to=self.get_next_url(), **context)


@sensitive_post_parameters()
@never_cache
def guest_login(request: HttpRequest) -> HttpResponse:
    """Logs a guest in, by a code from another browser or as one whom a login displaced in this browser."""
    earlier, form = guests.guests_of_this_browser(request), GuestCodeForm(request.POST or None)
    pressed = next((one for one in earlier if str(one.pk) == request.POST.get("earlier")), None)
    guest = pressed or (form.is_valid() and form.cleaned_data["code"])
    if not guest:
        return render(request, "accounts/guest_login.html", {"form": form, "earlier": earlier})
    if guest != request.user:
        guests.before_login(request, guest)
        login(request, guest, settings.AUTHENTICATION_BACKENDS[0])
    return redirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)


@require_POST
def resend_confirmation(request: HttpRequest) -> HttpResponse:
    page = get_next_redirect_url(request) or reverse("account_email")
    if not isinstance(request.user, User):
        messages.info(request, _("You were logged out, so nothing was done."))
        return redirect_to_login(page)
    address = address_to_confirm(request.user)
    if address is None:
        return redirect(page if confirmed_address(request.user) else "account_email")
    if not send_confirmation(request, address):
        messages.info(request, _("You asked for a link a moment ago. Give it a few minutes before you ask again."))
    return redirect(page)


@require_POST
def hide_address_banner(request: HttpRequest) -> HttpResponse:
    User.objects.filter(pk=request.user.pk or 0).update(hides_address_banner=True)
    return redirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)


@require_POST
def set_language(request: HttpRequest) -> HttpResponse:
    """Sets the language for this browser, and for the player on all devices. An empty one means the browser's again."""
    language = languages.offered(request.POST.get("language"))
    if request.user.pk:
        User.objects.filter(pk=request.user.pk).update(language=language)
    else:
        request.session[languages.VISITORS_CHOICE] = language
    response = redirect(get_next_redirect_url(request) or "/")
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE if language else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The CSRF failure page. The usual cause is a login, which renews the token and so outdates forms in other tabs."""
    is_entrance = request.path in (reverse("account_login"), reverse("account_signup"))
    if is_entrance and isinstance(request.user, User) and not guests.guest_of(request):
        messages.info(request, _("You are already logged in as %(name)s.") % {"name": request.user.shown_name})
        return redirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)
    page = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(page, request.get_host())
    return render(request, "403_csrf.html", {"form_page": is_ours and page}, status=403)


@require_safe
def tidy_link(request: HttpRequest, link: str) -> HttpResponse:
    tidy = "/" + link.rstrip(STUCK_ON)
    for path in (tidy, f"{tidy}/"):
        if is_valid_path(path):
            query = request.GET.urlencode()
            return redirect(escape_uri_path(path) + (query and f"?{query}"))
    raise Http404
