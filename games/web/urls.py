from django.urls import include, path

from . import challenges, disputes, paper, proofs, recording, replay, review, rulings

of_a_game = [
    path("rematch/", challenges.rematch, name="game-rematch"),
    path("leave/", challenges.leave_table, name="game-leave"),
    path("paper/", paper.own_table, name="paper-table"),
    path("report/", paper.report, name="paper-report"),
    path("confirm/", paper.confirm, name="paper-confirm"),
    path("pad/", paper.note_deal, name="paper-pad"),
    path("take-back/", recording.withdraw, name="paper-withdraw"),
    path("date/", recording.correct_date, name="paper-date"),
    path("accept-report/", recording.accept, name="paper-accept"),
    path("typed-record/", paper.typed_record, name="paper-record"),
    path("disputes/", disputes.dispute_page, name="disputes"),
    path("disputes/new/", disputes.flag, name="dispute-flag"),
    path("disputes/<int:number>/note/", disputes.note, name="dispute-note"),
    path("disputes/<int:number>/withdraw/", disputes.withdraw, name="dispute-withdraw"),
    path("disputes/<int:number>/director/", disputes.name_director, name="dispute-director"),
    path("disputes/<int:number>/look/", disputes.look, name="dispute-look"),
    path("rule/", rulings.rule, name="rule"),
    path("replay/", replay.replay, name="replay"),
    path("replay/<int:sequence>/", replay.replay, name="replay"),
    path("audit.json", proofs.audit_file, name="game-audit"),
    path("record.piquet", proofs.record_file, name="game-record"),
    path("receipt.txt", proofs.receipt_file, name="game-receipt"),
    path("review/", review.review_page, name="review"),
    path("review/request/", review.ask_for_review, name="review-request"),
]

urlpatterns = [
    path("play/", challenges.play, name="play"),
    path("play/<slug:challenge_id>/", challenges.challenge_page, name="challenge"),
    path("play/<slug:challenge_id>/accept/", challenges.accept, name="challenge-accept"),
    path("play/<slug:challenge_id>/decline/", challenges.decline, name="challenge-decline"),
    path("play/<slug:challenge_id>/withdraw/", challenges.withdraw, name="challenge-withdraw"),
    path("", include("games.web.table.urls")),
    path("", include("games.web.chat")),
    path("", include("games.web.guide")),
    path("games/<slug:game_id>/", include(of_a_game)),
    path("record/", recording.record, name="record-game"),
    path("my-table/", paper.my_table, name="my-table"),
    path("verify/", proofs.verify, name="verify"),
    path("rules/", include("games.web.learn.urls")),
    path("score/", include("games.web.scoring.urls")),
]
