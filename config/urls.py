from django.urls import include, path

from games.admin import site as admin_site
from games.api import api
from games.views.health import healthz, metrics

handler500 = "games.views.health.server_error"

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path("admin/", admin_site.urls),
    path("api/v1/", api.urls),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
]
