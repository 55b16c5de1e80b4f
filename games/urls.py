from django.urls import include, path

urlpatterns = [
    path("", include("games.challenges.urls")),
    path("", include("games.table.urls")),
    path("", include("games.paper.urls")),
    path("", include("games.disputes.urls")),
    path("", include("games.replay.urls")),
    path("", include("games.proofs.urls")),
    path("", include("games.review.urls")),
    path("rules/", include("games.learn.urls")),
    path("score/", include("games.scoring.urls")),
]
