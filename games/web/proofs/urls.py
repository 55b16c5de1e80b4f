from django.urls import path

from . import views

urlpatterns = [
    path("verify/", views.verify, name="verify"),
    path("games/<slug:game_id>/audit.json", views.audit_file, name="game-audit"),
    path("games/<slug:game_id>/record.piquet", views.record_file, name="game-record"),
    path("games/<slug:game_id>/receipt.txt", views.receipt_file, name="game-receipt"),
]
