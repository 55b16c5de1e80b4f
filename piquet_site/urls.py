from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularSwaggerSplitView

from . import views
from .backups.views import backups

handler500 = "piquet_site.middleware.server_error"

api: list[URLPattern | URLResolver] = [
    path("", views.ApiRoot.as_view(), name="root"),
    path("schema/", views.api_schema, name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    path("", include("accounts.api_urls")),
    path("", include("games.api.urls")),
    path("", include("tournaments.api_urls")),
    re_path("", views.api_not_found),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.health, name="health"),
    path("admin/backups/", backups, name="backups"),
    path("admin/address/", views.choose_address, name="address"),
    path("api/v1/", include((api, "api"))),
    path("", include("accounts.urls")),
    path("", include("games.web.urls")),
    path("", include("tournaments.urls")),
    # Last, because it claims every address under admin/ that the apps have not.
    path("admin/", admin.site.urls),
]
