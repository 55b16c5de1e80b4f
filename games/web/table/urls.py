from django.urls import path

from . import views

urlpatterns = [
    path("games/", views.game_list, name="games"),
    path("games/<slug:game_id>/", views.game_page, name="game"),
    path("games/<slug:game_id>/sit/", views.sit_down, name="game-sit"),
    path("games/<slug:game_id>/move/", views.move, name="game-move"),
    path("games/<slug:game_id>/weigh/", views.weigh, name="game-weigh"),
    path("games/<slug:game_id>/resign/", views.resign, name="game-resign"),
]
