from django.urls import path

from games.web import replay

from . import views

urlpatterns = [
    path("games/catalogue.js", views.catalogue, name="games-catalogue"),
    path("games/", views.game_list, name="games"),
    path("games/<slug:game_id>/", views.game_page, name="game"),
    path("games/<slug:game_id>/sit/", views.sit_down, name="game-sit"),
    path("games/<slug:game_id>/resign/", views.resign, name="game-resign"),
    path("games/<slug:game_id>/replay/<int:sequence>/steps/", replay.steps, name="replay-steps"),
]
