from django.urls import path

from . import views

urlpatterns = [
    path("my-table/", views.my_table, name="my-table"),
    path("games/<slug:game_id>/paper/", views.own_table, name="paper-table"),
    path("games/<slug:game_id>/report/", views.report, name="paper-report"),
    path("games/<slug:game_id>/confirm/", views.confirm, name="paper-confirm"),
    path("games/<slug:game_id>/pad/", views.note_deal, name="paper-pad"),
    path("games/<slug:game_id>/typed-record/", views.typed_record, name="paper-record"),
]
