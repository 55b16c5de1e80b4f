from django.urls import path

from . import views

urlpatterns = [
    path("play/", views.play, name="play"),
    path("play/<slug:challenge_id>/", views.challenge_page, name="challenge"),
    path("play/<slug:challenge_id>/accept/", views.accept, name="challenge-accept"),
    path("play/<slug:challenge_id>/decline/", views.decline, name="challenge-decline"),
    path("play/<slug:challenge_id>/withdraw/", views.withdraw, name="challenge-withdraw"),
    path("games/<slug:game_id>/rematch/", views.rematch, name="game-rematch"),
    path("games/<slug:game_id>/leave/", views.leave_table, name="game-leave"),
]
