from django.urls import include, path

from . import api

one_tournament = [
    path("", api.TournamentDetail.as_view(), name="tournament"),
    path("entries/", api.Entries.as_view(), name="tournament-entries"),
    path("rounds/", api.Rounds.as_view(), name="tournament-rounds"),
    path("rounds/<int:round_number>/boards/<int:number>/", api.Boards.as_view(), name="tournament-board"),
    path("standings/", api.Standings.as_view(), name="tournament-standings"),
    path("enter/", api.Enter.as_view(), name="tournament-enter"),
    path("withdraw/", api.Withdraw.as_view(), name="tournament-withdraw"),
    path("check-in/", api.CheckIn.as_view(), name="tournament-check-in"),
    path("byes/<int:number>/", api.Bye.as_view(), name="tournament-bye"),
]

urlpatterns = [
    path("me/matches/", api.OwnMatches.as_view(), name="own-matches"),
    path("tournaments/", api.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<slug:slug>/", include(one_tournament)),
]
