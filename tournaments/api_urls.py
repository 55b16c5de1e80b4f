from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.desk.imports.api")),
    path("", include("tournaments.desk.api_urls")),
    path("", include("tournaments.ladders.api")),
    path("", include("tournaments.leagues.api.urls")),
    path("", include("tournaments.api.urls")),
]
