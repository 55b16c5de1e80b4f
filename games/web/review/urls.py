from django.urls import path

from . import views

urlpatterns = [
    path("games/<slug:game_id>/review/", views.review_page, name="review"),
    path("games/<slug:game_id>/review/request/", views.ask_for_review, name="review-request"),
]
