from django.urls import path

from . import views

urlpatterns = [
    path("", views.record_page, name="score"),
    path("cards/", views.cards_page, name="score-cards"),
    path("points/", views.points_page, name="score-points"),
]
