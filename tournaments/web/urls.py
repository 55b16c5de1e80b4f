from django.urls import include, path

from . import entering, festivals, own, prizes, screen, views

one_tournament = [
    path("", views.tournament_page, name="tournament"),
    path("rounds/", views.round_page, {"number": 0}, name="tournament-rounds"),
    path("rounds/<int:number>/", views.round_page, name="tournament-round"),
    path("rounds/<int:round_number>/boards/<int:number>/", views.board_page, name="tournament-board"),
    path("crosstable/", views.crosstable_page, name="tournament-crosstable"),
    path("players/", views.individuals_page, name="tournament-individuals"),
    path("players/<slug:player_id>/", views.card_page, name="tournament-card"),
    path("standings/", prizes.filter_page, name="tournament-filter"),
    path("prizes/", prizes.prizes_page, name="tournament-prizes"),
    path("export/", views.export_page, name="tournament-export"),
    path("export/<slug:subject>.<slug:extension>", views.export_file, name="tournament-file"),
    path("screen/", screen.hall_screen, name="tournament-screen"),
    path("you/", own.own_page, name="tournament-you"),
    path("you/line-up/", own.line_up_page, name="tournament-line-up"),
    path("you/<slug:name>/", own.act, name="tournament-act"),
    path("entry/", entering.entry_page, name="tournament-entry"),
    path("enter/", entering.enter, name="tournament-enter"),
    path("check-in/", entering.check_in, name="tournament-check-in"),
    path("withdraw/", entering.withdraw, name="tournament-withdraw"),
    path("bye/", entering.ask_for_bye, name="tournament-bye"),
]

urlpatterns = [
    path("tournaments/", views.tournament_list, name="tournaments"),
    path("tournaments/<slug:slug>/", include(one_tournament)),
    path("festivals/<slug:slug>/", festivals.festival_page, name="festival"),
    path("festivals/<slug:slug>/screen/", festivals.festival_screen, name="festival-screen"),
    path(
        "festivals/<slug:slug>/export/<slug:subject>.<slug:extension>",
        festivals.festival_file,
        name="festival-file",
    ),
]
