from django.urls import include, path

from .table import views as table

urlpatterns = [
    path("", include("games.disputes.urls")),
    path("games/<slug:game_id>/", table.game_page, name="game"),
]
