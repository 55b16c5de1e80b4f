from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.imports.players_page")),
    path("", include("tournaments.imports.results_page")),
    path("", include("tournaments.desk.urls")),
    path("", include("tournaments.leagues.urls")),
    path("", include("tournaments.public.urls")),
]
