from django.contrib.auth.decorators import login_required
from django.urls import include, path

from . import dialogs, festival_pages, printouts, prize_page, setup, views
from .history.views import history_page

desk = [
    path("", views.desk_page, name="desk"),
    path("settings/", setup.edit_settings, name="desk-settings"),
    path("prizes/", prize_page.prize_page, name="desk-prizes"),
    path("import/", views.import_entries, name="desk-import"),
    path("print/<slug:kind>/", printouts.printout, name="desk-print"),
    path("codes/", printouts.codes, name="desk-codes"),
    path("players/", dialogs.add_players, name="desk-add-players"),
    path("players/<slug:player_id>/", dialogs.player, name="desk-player"),
    path("players/<slug:player_id>/swap/", dialogs.swap, name="desk-swap"),
    path("rounds/<int:round_number>/tables/<int:table>/", dialogs.match, name="desk-match"),
    path("rounds/<int:round_number>/tables/<int:table>/names/", views.table_names, name="desk-table-names"),
    path("players/<slug:player_id>/group/", dialogs.group, name="desk-group"),
    path("choose/", dialogs.choose, name="desk-choose"),
    path("record/", dialogs.record, name="desk-record"),
    path("teams/", dialogs.add_team, name="desk-add-team"),
    path("rounds/<int:round_number>/teams/<slug:team_id>/", dialogs.line_up, name="desk-line-up"),
    path("rounds/<int:round_number>/team-matches/<int:table>/", dialogs.team_match, name="desk-team-match"),
    path("ruling/", dialogs.ruling, name="desk-ruling"),
    path("hall/", dialogs.hall, name="desk-hall"),
    path("tie/", dialogs.tie, name="desk-tie"),
    path("end/", dialogs.end, name="desk-end"),
    path("remove/", views.remove, name="desk-remove"),
]

festival = [
    path("", festival_pages.overview_page, name="festival-desk"),
    path("settings/", festival_pages.settings_page, name="festival-settings"),
    path("separate/", festival_pages.separate, name="festival-separate"),
    path("codes/", festival_pages.codes, name="festival-codes"),
    path("prizes/", festival_pages.prize_lists, name="festival-prizes"),
]

urlpatterns = [
    path("admin/festivals/", festival_pages.settings_page, name="festival-new"),
    path("admin/festivals/<slug:slug>/", include(festival)),
    path("admin/desk/<slug:slug>/", include(desk)),
    path("admin/history/<slug:slug>/", history_page, name="tournament-history"),
    path("admin/proposal/", login_required(setup.proposal), name="desk-proposal"),
]
