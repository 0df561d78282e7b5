from django.urls import include, path

from accounts.views import SignupView, resend_confirmation

urlpatterns = [
    path("accounts/signup/", SignupView.as_view()),
    path("accounts/resend/", resend_confirmation, name="resend_confirmation"),
    path("accounts/", include("allauth.urls")),
]
