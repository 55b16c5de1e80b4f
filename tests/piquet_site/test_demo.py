from datetime import timedelta

from django.utils import timezone, translation

from accounts.models import Club, Player
from games.models import Game
from piquet_site import demo
from tests.support.background import assert_log_is_sound
from tournaments.models import Tournament


def test_the_sample_clubs_past_games_are_dated_in_the_past(db, client):
    demo.prepare()
    now = timezone.now()
    for title, days in (("Autumn Swiss", 28), ("Club League, season 1, division 1", 28)):
        games = Game.objects.filter(context=f"tournament:{Tournament.objects.get(title__body=title).id}")
        assert max(game.played_at for game in games) < now - timedelta(days=days - 1)
    assert not Game.objects.filter(played_at__gt=now).exists()
    assert client.login(username="player", password="sample-club")
    running = Game.objects.filter(status="playing", paper=False, first__name="Pat Poplar", second__bot="")
    assert [len(client.get(f"/api/v1/games/{game.id}/chat/").json()) for game in running] == [3]
    assert_log_is_sound()


def test_the_sample_club_is_made_in_the_active_language_and_says_that_it_is_a_sample(db, client, settings):
    settings.PIQUET_DEMO = True
    with translation.override("fr"):
        demo.front_door.populate(demo.cast.found_club())
    assert Club.objects.values_list("language", "time_zone").get() == ("fr", "Europe/Paris")
    assert Player.objects.filter(name="Paul Peuplier").exists()
    page = client.get("/").text
    assert "Le lundi à 19 h 30" in page
    assert "Ses joueurs et ses résultats sont fictifs." in page
