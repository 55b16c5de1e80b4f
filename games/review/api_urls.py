from django.urls import path

from . import api

urlpatterns = [
    path("games/<slug:game_id>/review/", api.ReviewView.as_view()),
    path("games/<slug:game_id>/disputes/<int:number>/best-play/", api.BestPlayView.as_view()),
]
