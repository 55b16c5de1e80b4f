from django.urls import include, path

urlpatterns = [
    path("", include("tournaments.desk.api_urls")),
    path("", include("tournaments.leagues.api_urls")),
    path("", include("tournaments.public.api_urls")),
]
