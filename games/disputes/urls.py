from django.urls import include, path

from games.paper import views as paper
from games.proofs import views as proofs
from games.replay import views as replay

from . import views

of_a_game = [
    path("replay/", replay.replay, name="replay"),
    path("replay/<int:sequence>/", replay.replay, name="replay"),
    path("audit.json", proofs.audit_file, name="game-audit"),
    path("record.piquet", proofs.record_file, name="game-record"),
    path("receipt.txt", proofs.receipt_file, name="game-receipt"),
    path("disputes/", views.docket, name="disputes"),
    path("disputes/new/", views.flag, name="dispute-flag"),
    path("disputes/<int:number>/note/", views.note, name="dispute-note"),
    path("disputes/<int:number>/withdraw/", views.withdraw, name="dispute-withdraw"),
    path("disputes/<int:number>/director/", views.name_director, name="dispute-director"),
    path("disputes/<int:number>/look/", views.look, name="dispute-look"),
    path("rule/", views.rule, name="rule"),
    path("paper/", paper.own_table, name="paper-table"),
    path("report/", paper.report, name="paper-report"),
    path("confirm/", paper.confirm, name="paper-confirm"),
    path("pad/", paper.note_deal, name="paper-pad"),
    path("typed-record/", paper.typed_record, name="paper-record"),
]

urlpatterns = [
    path("games/<slug:game_id>/", include(of_a_game)),
    path("my-table/", paper.my_table, name="my-table"),
    path("verify/", proofs.verify, name="verify"),
]
