from django.urls import include, path

from games.admin import site as admin_site
from games.api import api
from games.views.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin_site.urls),
    path("api/v1/", api.urls),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
]
