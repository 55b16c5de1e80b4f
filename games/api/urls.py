from django.urls import URLPattern, URLResolver, include, path
from rest_framework.routers import SimpleRouter

from . import challenges, chat, disputes, guide, lobby, paper, play, proofs, replay, scoring, skill

router = SimpleRouter(use_regex_path=False)
router.register("games", play.GameViewSet)
router.register("challenges", challenges.ChallengeViewSet)

of_a_dispute = [
    path("notes/", disputes.NotesView.as_view(), name="dispute-notes"),
    path("withdraw/", disputes.WithdrawView.as_view(), name="dispute-withdraw"),
    path("director/", disputes.DirectorView.as_view(), name="dispute-director"),
    path("look/", disputes.LookView.as_view(), name="dispute-look"),
    path("chat/", chat.DirectorView.as_view(), name="dispute-chat"),
    path("best-play/", replay.BestPlayView.as_view(), name="dispute-best-play"),
]

of_a_game: list[URLPattern | URLResolver] = [
    path("rematch/", challenges.RematchView.as_view(), name="game-rematch"),
    path("leave/", challenges.LeaveView.as_view(), name="game-leave"),
    path("chat/", chat.ChatView.as_view(), name="game-chat"),
    path("chat/<int:number>/", chat.MessageView.as_view(), name="chat-message"),
    path("guide/", guide.StepsView.as_view(), name="game-guide"),
    path("replay/", replay.ReplayView.as_view(), name="game-replay"),
    path("replay/<int:sequence>/", replay.FrameView.as_view(), name="game-frame"),
    path("review/", replay.ReviewView.as_view(), name="game-review"),
    path("export/", proofs.ExportView.as_view(), name="game-export"),
    path("record/", proofs.RecordView.as_view(), name="game-record"),
    path("receipts/", proofs.ReceiptsView.as_view(), name="game-receipts"),
    path("disputes/", disputes.DisputesView.as_view(), name="game-disputes"),
    path("disputes/<int:number>/", include(of_a_dispute)),
    path("rulings/", disputes.RulingsView.as_view(), name="game-rulings"),
    path("rulings/preview/", disputes.PreviewView.as_view(), name="ruling-preview"),
    path("paper/", paper.SheetView.as_view(), name="paper-sheet"),
    path("paper/report/", paper.report, name="paper-report"),
    path("paper/confirm/", paper.confirm, name="paper-confirm"),
    path("paper/accept/", paper.accept, name="paper-accept"),
    path("paper/date/", paper.correct_date, name="paper-date"),
    path("paper/take-back/", paper.withdraw, name="paper-withdraw"),
    path("paper/deals/", paper.deals, name="paper-deals"),
    path("paper/record/", paper.attach, name="paper-record"),
]

urlpatterns = [
    *router.urls,
    path("games/<slug:game_id>/", include(of_a_game)),
    path("players/<slug:player_id>/skill/", skill.SkillView.as_view(), name="player-skill"),
    path("lobby/", lobby.LobbyView.as_view(), name="lobby"),
    path("lobby/play/", lobby.PresetView.as_view(), name="lobby-play"),
    path("me/guided-deal/", guide.BeginView.as_view(), name="guided-deal"),
    path("me/presence/", lobby.PresenceView.as_view(), name="presence"),
    path("score/", scoring.ScoreView.as_view(), name="score"),
]
