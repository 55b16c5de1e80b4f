from django.urls import path

from . import ruling_page, views

urlpatterns = [
    path("games/<slug:game_id>/disputes/", views.dispute_page, name="disputes"),
    path("games/<slug:game_id>/disputes/new/", views.flag, name="dispute-flag"),
    path("games/<slug:game_id>/disputes/<int:number>/note/", views.note, name="dispute-note"),
    path("games/<slug:game_id>/disputes/<int:number>/withdraw/", views.withdraw, name="dispute-withdraw"),
    path(
        "games/<slug:game_id>/disputes/<int:number>/director/", views.name_director, name="dispute-director"
    ),
    path("games/<slug:game_id>/disputes/<int:number>/look/", views.look, name="dispute-look"),
    path("games/<slug:game_id>/rule/", ruling_page.rule, name="rule"),
]
