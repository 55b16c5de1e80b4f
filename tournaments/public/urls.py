from django.urls import path

from . import views

urlpatterns = [path("tournaments/<slug:slug>/", views.tournament_page, name="tournament")]
