from django.urls import include, path

from tournaments.actions import AT_A_DROP_IN

from . import drop_in, festivals, teams, views

one_tournament = [
    path("", views.TournamentDetail.as_view(), name="tournament"),
    path("entries/", views.Entries.as_view(), name="tournament-entries"),
    path("rounds/", views.Rounds.as_view(), name="tournament-rounds"),
    path("rounds/<int:round_number>/boards/<int:number>/", views.Boards.as_view(), name="tournament-board"),
    path("standings/", views.Standings.as_view(), name="tournament-standings"),
    path("prizes/", festivals.Prizes.as_view(), name="tournament-prizes"),
    path("enter/", views.Enter.as_view(), name="tournament-enter"),
    path("withdraw/", views.Withdraw.as_view(), name="tournament-withdraw"),
    path("check-in/", views.CheckIn.as_view(), name="tournament-check-in"),
    path("byes/<int:number>/", views.Bye.as_view(), name="tournament-bye"),
    path("groups/", views.Groups.as_view(), name="tournament-groups"),
    path("teams/", teams.Teams.as_view(), name="tournament-teams"),
    path("individuals/", teams.Individuals.as_view(), name="tournament-individuals"),
    path("line-up/", teams.LineUp.as_view(), name="tournament-line-up"),
    path("squad-order/", teams.SquadOrder.as_view(), name="tournament-squad-order"),
    path("drop-in/", drop_in.Queue.as_view(), name="tournament-drop-in"),
    *(
        path(f"drop-in/{name}/", drop_in.view_for(action).as_view(), name=f"tournament-drop-in-{name}")
        for name, action in AT_A_DROP_IN.items()
    ),
]

urlpatterns = [
    path("festivals/", festivals.Festivals.as_view(), name="festivals"),
    path("festivals/<slug:slug>/", festivals.OneFestival.as_view(), name="festival"),
    path("me/matches/", views.OwnMatches.as_view(), name="own-matches"),
    path("tournaments/", views.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<slug:slug>/", include(one_tournament)),
]
