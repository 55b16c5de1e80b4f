from datetime import timedelta

from django.utils import timezone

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
