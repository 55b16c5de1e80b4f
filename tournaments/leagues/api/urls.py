from django.urls import path
from rest_framework.routers import SimpleRouter

from .views import FixtureViewSet, LeagueViewSet, SeasonViewSet

router = SimpleRouter()
router.register("leagues", LeagueViewSet)

_SEASONS, _FIXTURES = "leagues/<slug:slug>/seasons/", "leagues/<slug:slug>/fixtures/"

urlpatterns = [
    *router.urls,
    path("leagues/<slug:slug>/join/", LeagueViewSet.as_view({"post": "join"}), name="league-join"),
    path("leagues/<slug:slug>/leave/", LeagueViewSet.as_view({"post": "leave"}), name="league-leave"),
    path(_SEASONS, SeasonViewSet.as_view({"post": "create"}), name="season-list"),
    path(f"{_SEASONS}<int:number>/", SeasonViewSet.as_view({"get": "retrieve"}), name="season-detail"),
    path(f"{_SEASONS}<int:number>/close/", SeasonViewSet.as_view({"post": "close"}), name="season-close"),
    path(_FIXTURES, FixtureViewSet.as_view({"get": "list"}), name="fixture-list"),
    path(
        f"{_FIXTURES}<slug:fixture_id>/", FixtureViewSet.as_view({"get": "retrieve"}), name="fixture-detail"
    ),
    *(
        path(
            f"{_FIXTURES}<slug:fixture_id>/{name}/",
            FixtureViewSet.as_view({"post": name.replace("-", "_")}),
            name=f"fixture-{name}",
        )
        for name in ("offer", "accept", "back-out", "paper", "extend")
    ),
]
