from django.urls import path

from . import views

urlpatterns = [
    path("drills/", views.drill_list, name="drills"),
    path("drills/week/<slug:puzzle_id>/", views.deal_of_the_week, name="deal-of-the-week"),
    path("drills/<slug:puzzle_id>/", views.drill, name="drill"),
    path("games/<slug:game_id>/practice/", views.start_practice, name="game-practice"),
]
