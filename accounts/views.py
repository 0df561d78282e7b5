from typing import Any

from allauth.account import views as allauth_views
from allauth.account.internal.flows.email_verification import get_address_for_user, send_verification_email_to_address
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:
            # Two sign-ups passed validation with one name, and the database took the other.
            form.add_error("username", "That name is taken.")
            return self.form_invalid(form)


@require_POST
@login_required(redirect_field_name=None)
def resend_confirmation(request: HttpRequest) -> HttpResponse:
    address = get_address_for_user(request.user)
    if address is None:
        return redirect("account_email")
    if not address.verified and not send_verification_email_to_address(request, address):
        messages.info(request, "You asked for a link a moment ago. Give it a few minutes before you ask again.")
    return redirect(get_next_redirect_url(request) or "account_email")
