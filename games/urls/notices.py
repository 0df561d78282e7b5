from django.urls import path

from games.costs import costs
from games.views.notices import app, mail, notice_settings

urlpatterns = [
    path("account/notices/", costs(3)(notice_settings.settings_page), name="notice_settings"),
    # An older address of the same page, kept because sent mail and old pages link to it.
    path("account/mail/", costs(3)(notice_settings.settings_page), name="mail_preferences"),
    path("account/mail/resume/", notice_settings.resume_mail, name="resume_mail"),
    path("account/push/test/", notice_settings.test_push, name="test_push"),
    path("unsubscribe/<str:token>/", mail.unsubscribe_page, name="unsubscribe"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
]
