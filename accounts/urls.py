from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path, register_converter

from accounts import login_codes, recovery_views, views
from accounts.links import UntidyPath

register_converter(UntidyPath, "untidy")

urlpatterns = [
    path("accounts/login/", views.LoginView.as_view(), name="account_login"),
    path("accounts/signup/", views.SignupView.as_view(), name="account_signup"),
    path("accounts/password/change/", login_required(views.PasswordChangeView.as_view())),
    path("accounts/password/reset/", views.PasswordResetView.as_view(), name="account_reset_password"),
    path("accounts/code/", login_codes.request_code, name="request_login_code"),
    path("accounts/code/enter/", login_codes.enter_code, name="enter_login_code"),
    path("accounts/guest/", views.guest_login, name="guest_login"),
    path("accounts/recover/", recovery_views.recover, name="recover"),
    path("accounts/recovery-code/", recovery_views.code_page, name="recovery_code"),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmEmailView.as_view(), name="account_confirm_email"
    ),
    path("accounts/resend/", views.resend_confirmation, name="resend_confirmation"),
    path("accounts/hide-banner/", views.hide_address_banner, name="hide_address_banner"),
    path("language/", views.set_language, name="set_language"),
    path("accounts/", include("allauth.urls")),
    path("<untidy:link>", views.tidy_link),
]
