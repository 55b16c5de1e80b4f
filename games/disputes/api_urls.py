from django.urls import include, path

from games.paper import api as paper
from games.proofs import api as proofs
from games.replay import api as replay

from . import api

of_a_game = [
    path("replay/", replay.ReplayView.as_view()),
    path("replay/<int:sequence>/", replay.FrameView.as_view()),
    path("export/", proofs.ExportView.as_view()),
    path("record/", proofs.RecordView.as_view()),
    path("receipts/", proofs.ReceiptsView.as_view()),
    path("disputes/", api.DisputesView.as_view()),
    path("disputes/<int:number>/notes/", api.NotesView.as_view()),
    path("disputes/<int:number>/withdraw/", api.WithdrawView.as_view()),
    path("disputes/<int:number>/director/", api.DirectorView.as_view()),
    path("disputes/<int:number>/look/", api.LookView.as_view()),
    path("rulings/", api.RulingsView.as_view()),
    path("rulings/preview/", api.PreviewView.as_view()),
    path("paper/", paper.SheetView.as_view()),
    path("paper/report/", paper.ReportView.as_view()),
    path("paper/confirm/", paper.ConfirmView.as_view()),
    path("paper/deals/", paper.DealsView.as_view()),
    path("paper/record/", paper.AttachView.as_view()),
]

urlpatterns = [path("games/<slug:game_id>/", include(of_a_game))]
