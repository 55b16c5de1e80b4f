from django.urls import include, path

from . import views

one_tournament = [
    path("", views.TournamentDetail.as_view(), name="tournament"),
    path("entries/", views.Entries.as_view(), name="tournament-entries"),
    path("rounds/", views.Rounds.as_view(), name="tournament-rounds"),
    path("rounds/<int:round_number>/boards/<int:number>/", views.Boards.as_view(), name="tournament-board"),
    path("standings/", views.Standings.as_view(), name="tournament-standings"),
    path("enter/", views.Enter.as_view(), name="tournament-enter"),
    path("withdraw/", views.Withdraw.as_view(), name="tournament-withdraw"),
    path("check-in/", views.CheckIn.as_view(), name="tournament-check-in"),
    path("byes/<int:number>/", views.Bye.as_view(), name="tournament-bye"),
]

urlpatterns = [
    path("me/matches/", views.OwnMatches.as_view(), name="own-matches"),
    path("tournaments/", views.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<slug:slug>/", include(one_tournament)),
]
