from django.urls import path

from . import api

urlpatterns = [
    path("me/drills/", api.DrillListView.as_view(), name="drills"),
    path("me/drills/<slug:puzzle_id>/", api.DrillDetailView.as_view(), name="drill"),
    path("deals-of-the-week/", api.DealListView.as_view(), name="deals-of-the-week"),
    path("deals-of-the-week/<slug:puzzle_id>/", api.DealDetailView.as_view(), name="deal-of-the-week"),
    path("games/<slug:game_id>/practice/", api.PracticeView.as_view(), name="game-practice"),
]
