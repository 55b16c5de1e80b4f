from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from drf_spectacular.views import SpectacularSwaggerSplitView

from . import views
from .backups.views import backups
from .club.api import ClubView, PictureView
from .front_door import home
from .home_screen import manifest
from .phones import phones_page

handler400 = "piquet_site.middleware.bad_request"
handler500 = "piquet_site.middleware.server_error"

api: list[URLPattern | URLResolver] = [
    path("", views.ApiRoot.as_view(), name="root"),
    path("schema/", views.api_schema, name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api:schema"), name="docs"),
    path("club/", ClubView.as_view(), name="club"),
    path("club/picture/", PictureView.as_view(), name="club-picture"),
    path("", include("accounts.api_urls")),
    path("", include("games.api.urls")),
    path("", include("games.coaching.api_urls")),
    path("", include("tournaments.api_urls")),
    re_path("", views.api_not_found),
]

urlpatterns = [
    path("", home, name="home"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("healthz", views.health, name="health"),
    path("admin/backups/", backups, name="backups"),
    path("admin/address/", phones_page, name="address"),
    path("api/v1/", include((api, "api"))),
    path("", include("accounts.urls")),
    path("", include("games.web.urls")),
    path("", include("games.coaching.urls")),
    path("", include("tournaments.urls")),
    # Last, because it claims every address under admin/ that the apps have not.
    path("admin/", admin.site.urls),
]
