from django.urls import include, path, re_path, register_converter

from accounts import views
from accounts.links import UntidyPath

register_converter(UntidyPath, "untidy")

urlpatterns = [
    path("accounts/signup/", views.SignupView.as_view()),
    path("accounts/password/reset/", views.PasswordResetView.as_view()),
    re_path(r"^accounts/confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmEmailView.as_view()),
    path("accounts/resend/", views.resend_confirmation, name="resend_confirmation"),
    path("accounts/", include("allauth.urls")),
    path("<untidy:link>", views.tidy_link),
]
