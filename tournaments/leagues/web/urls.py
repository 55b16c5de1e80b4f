from django.urls import path

from tournaments.leagues import actions

from . import views

_FIXTURE = "leagues/<slug:slug>/fixtures/<slug:fixture_id>/"

urlpatterns = [
    path("leagues/", views.league_list, name="leagues"),
    path("leagues/<slug:slug>/", views.league_page, name="league"),
    path("leagues/<slug:slug>/seasons/<int:number>/", views.league_page, name="season"),
    path("leagues/<slug:slug>/join/", views.change_place, {"action": actions.Join}, name="join-league"),
    path("leagues/<slug:slug>/leave/", views.change_place, {"action": actions.Leave}, name="leave-league"),
    path(_FIXTURE, views.fixture_page, name="fixture"),
    path(f"{_FIXTURE}accept/", views.arrange, {"action": actions.AcceptOffer}, name="fixture-accept"),
    path(f"{_FIXTURE}back-out/", views.arrange, {"action": actions.BackOut}, name="fixture-back-out"),
    path(f"{_FIXTURE}paper/", views.arrange, {"action": actions.PlayOnPaper}, name="fixture-paper"),
]
