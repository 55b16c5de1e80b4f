from django.urls import include, path

urlpatterns = [
    path("", include("games.web.challenges.urls")),
    path("", include("games.web.table.urls")),
    path("", include("games.web.paper.urls")),
    path("", include("games.web.disputes.urls")),
    path("", include("games.web.replay.urls")),
    path("", include("games.web.proofs.urls")),
    path("", include("games.web.review.urls")),
    path("rules/", include("games.web.learn.urls")),
    path("score/", include("games.web.scoring.urls")),
]
