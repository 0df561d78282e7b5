from django.contrib import admin
from django.urls import include, path

from games.api import api
from games.views.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
]
