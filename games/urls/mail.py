from django.urls import path

from games.views import mail

urlpatterns = [
    path("account/mail/", mail.preferences_page, name="mail_preferences"),
    path("unsubscribe/<str:token>/", mail.unsubscribe_page, name="unsubscribe"),
]
