"""Events that are gone from the end of a stream, or with all of it."""

import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.domain.terms import Terms, TimeControl
from games.eventlog import guard
from games.models import Game, StoredEvent
from tests.games.eventlog.test_maintenance import complaint_of
from tests.support.background import run_sweeps
from tests.support.games import new_game, play_on
from tests.support.leagues import new_league
from tests.support.tournaments import new_tournament
from tournaments.leagues.models import League
from tournaments.models import Tournament


def output_of(*command):
    out = io.StringIO()
    call_command(*command, stdout=out)
    return out.getvalue()


def lose(events):
    guard.remove()
    events.delete()
    guard.install()


def newest(stream):
    return StoredEvent.objects.filter(stream=stream).latest("sequence")


@pytest.fixture(params=["game", "tournament", "league"])
def stream(request, ann, bill):
    make = {
        "game": lambda: play_on(new_game(ann, bill), 3).id,
        "tournament": lambda: new_tournament(4),
        "league": lambda: new_league([ann, bill]),
    }
    return f"{request.param}:{make[request.param]()}"


def rows():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Tournament, League)]


@pytest.mark.parametrize("whole", [False, True])
def test_a_loss_is_found_and_outlasts_a_rebuild(stream, whole):
    before, first_lost = rows(), 1 if whole else newest(stream).sequence
    lose(StoredEvent.objects.filter(stream=stream, sequence__gte=first_lost))

    for command in ("verify", "rebuild", "verify"):
        assert f"{stream}, event {first_lost}: it is missing" in complaint_of(command)
    assert rows() == before


def test_playing_on_does_not_cover_a_loss(ann, bill):
    game = play_on(new_game(ann, bill), 3)
    lost = newest(f"game:{game.id}")
    lose(lost)

    play_on(game.id, 4)

    assert f"event {lost.sequence}: it is not the event that was written" in complaint_of("verify")


def test_a_move_sends_no_query_for_its_head(ann, bill):
    game = play_on(new_game(ann, bill), 3)

    with CaptureQueriesContext(connection) as queries:
        play_on(game.id, 1)

    assert not [query for query in queries if "event_head" in query["sql"]]
    lose(newest(f"game:{game.id}"))
    assert "it is missing" in complaint_of("verify")


only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL stores no such value.")


@pytest.mark.parametrize(
    "change",
    [
        "payload = 'x' || payload",
        pytest.param("payload = CAST(x'ff' AS TEXT)", marks=only_sqlite),
        pytest.param("at = 'noon'", marks=only_sqlite),
    ],
)
def test_rebuild_mends_the_sound_streams_and_lists_the_rest(ann, bill, change):
    damaged, sound = sorted(play_on(new_game(ann, bill, rated=True)).id for _ in range(2))
    guard.remove()
    with connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE event_log SET {change} WHERE stream = %s AND sequence = 9", [f"game:{damaged}"]
        )
    Game.objects.filter(id=sound).update(first_total=-1)

    assert f"game:{damaged}, event" in complaint_of("rebuild")

    assert Game.objects.filter(first_total__gt=0).count() == 2


def test_accepted_damage_stays_on_record_and_hides_no_later_loss(ann, bill):
    shortened, gone = (play_on(new_game(ann, bill), 3).id for _ in range(2))
    lose(newest(f"game:{shortened}"))
    lose(StoredEvent.objects.filter(stream=f"game:{gone}"))

    output_of("rebuild", "--accept-damage")

    assert play_on(shortened).outcome.ending == "played"
    listed = output_of("verify")
    assert all(f": game:{game}, event" in listed for game in (shortened, gone))
    assert Game.objects.get(id=gone).due_at is None
    assert "agrees" in output_of("rebuild", "--check")
    lose(newest(f"game:{shortened}"))
    assert "events were written" in complaint_of("verify").splitlines()[-1]


@pytest.mark.parametrize("how", ["lost", "garbled"])
def test_the_site_goes_on_around_a_running_game_that_cannot_be_read(olga, ann, browser_of, time_machine, how):
    game = play_on(new_game(olga, ann, Terms(clock=TimeControl(600))), 3)
    events = StoredEvent.objects.filter(stream=f"game:{game.id}")
    guard.remove()
    events.delete() if how == "lost" else events.update(payload="x", hash="x")

    output_of("rebuild", "--accept-damage")

    time_machine.move_to(timezone.now() + timedelta(hours=1))
    run_sweeps()
    for path in ("/", "/games/", "/admin/", "/admin/backups/", ann.player.get_absolute_url()):
        assert browser_of(olga).get(path).status_code == 200, path


def test_a_stream_with_an_accepted_change_keeps_its_clock_and_is_still_checked(ann, bill):
    game = play_on(new_game(ann, bill, Terms(clock=TimeControl(600))), 3)
    stream = f"game:{game.id}"
    guard.remove()
    StoredEvent.objects.filter(stream=stream, sequence=2).update(request_key="changed")
    guard.install()

    output_of("rebuild", "--accept-damage")

    assert Game.objects.get(id=game.id).due_at == game.due_at
    play_on(game.id, 2)
    assert "Accepted" in output_of("verify")
    lose(newest(stream))
    assert "events were written" in complaint_of("verify")


def test_what_is_written_and_lost_with_no_triggers_does_not_pass(ann, bill):
    guard.remove()
    game = play_on(new_game(ann, bill), 3)
    with pytest.raises(CommandError, match="triggers that guard the log are missing"):
        output_of("verify")

    StoredEvent.objects.all().delete()
    output_of("prepare")

    assert "so is the whole stream" in complaint_of("verify")
    output_of("rebuild", "--accept-damage")
    assert "Verified" in output_of("verify")
    assert Game.objects.filter(id=game.id).exists()
