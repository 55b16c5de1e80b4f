from django.urls import path

from . import views

urlpatterns = [
    path("games/<slug:game_id>/replay/", views.replay, name="replay"),
    path("games/<slug:game_id>/replay/<int:sequence>/", views.replay, name="replay"),
]
