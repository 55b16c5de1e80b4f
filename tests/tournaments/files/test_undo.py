"""An import is all or nothing as users see it, and can be undone."""

from unittest import mock

import pytest
from django.core.cache import cache
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import registries
from accounts.models import Player, Rating, RatingChange
from accounts.ratings import services as ratings
from games.models import Dispute, Game
from games.services import disputes
from piquet_site.core.errors import Conflict, NotFound
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import new_game
from tests.support.leagues import new_league, open_next
from tournaments.desk.imports.actions import ImportResults
from tournaments.desk.imports.uploads import Upload
from tournaments.files import imports, steps, writing
from tournaments.files.models import Import, ImportStep
from tournaments.leagues.services import seasons
from tournaments.models import Entry, OpenMatch, Tournament

pytestmark = pytest.mark.django_db

SEASON = """event,date,round,first,second,score
,2024-01-01,,Ann,Eve,100-9
Spring,2024-03-01,1,Ann,Bill,104-61
Spring,2024-03-01,1,Cara,Dev,75-101
Spring,2024-03-01,2,Ann,Dev,12-111
Autumn,2024-10-01,1,Bill,Dev,120-20
"""


@pytest.fixture
def start(monkeypatch):
    """Starts an import with a step for each game, and writes none of it."""
    monkeypatch.setattr(steps, "STEP_SIZE", 1)
    return lambda text=SEASON: ImportResults(data={}, context={"upload": Upload("season.csv", text)}).run(
        "", None
    )


def what_users_see():
    ratings.update_ratings()
    return (
        set(Player.objects.listed().values_list("name", flat=True)),
        [each.objects.count() for each in (Game, Tournament, Entry)],
        [OpenMatch.objects.of(key).count() for key in Player.objects.listed().values_list("id", flat=True)],
        set(Rating.objects.values_list("player", "mean", "variance", "games")),
        set(RatingChange.objects.values_list("player", "game_id", "rating")),
    )


def test_undoing_takes_out_events_games_ratings_and_new_players(load, command, client, ann, bill):
    new_game(ann, bill, paper=True, rated=True, totals=(100, 40))
    before = what_users_see()
    done = load(SEASON)
    imported, game = what_users_see(), Game.objects.get(second__name="Eve")
    assert (imported[1], len(imported[3])) == ([6, 2, 6], 5)

    assert command("undo_import", done["import"]) == "The import is undone.\n"
    assert what_users_see() == before
    assert [client.get(url).status_code for url in ("/tournaments/spring/", game.get_absolute_url())] == [
        404,
        404,
    ]
    assert not Player.objects.filter(name="Eve").exists()
    assert "already" in command("undo_import", done["import"])
    assert_log_is_sound()

    assert load(SEASON)["events"] == done["events"]
    assert sorted(row[1:] for row in what_users_see()[3]) == sorted(row[1:] for row in imported[3])
    with pytest.raises(CommandError, match="no import 'nothing'"):
        command("undo_import", "nothing")


def test_a_new_player_who_has_since_played_or_been_given_an_address_stays(load, command, ann):
    done = load(SEASON)
    new_game(ann.player, Player.objects.get(name="Eve"), paper=True, totals=(100, 40))
    Player.objects.filter(name="Dev").update(email="dev@example.org")
    command("undo_import", done["import"])
    assert what_users_see()[0] == {"Ann", "Dev", "Eve"}


def test_an_event_that_counts_in_a_series_is_not_undone_from_under_it(load, command):
    done, league = load(SEASON), new_league(0, "Tuesdays", kind="nights")
    open_next(league)
    seasons.count_night(league, spring := Tournament.objects.get(slug="spring"), by=None)
    with pytest.raises(CommandError, match="count in Tuesdays"):
        command("undo_import", done["import"])
    seasons.count_night(league, spring, False, by=None)
    command("undo_import", done["import"])
    run_sweeps()
    assert not Tournament.objects.exists()


def test_a_night_whose_import_was_undone_since_it_was_looked_up_is_not_counted(load):
    done, league = load(SEASON), new_league(0, "Tuesdays", kind="nights")
    open_next(league)
    spring = Tournament.objects.get(slug="spring")
    imports.undo_import(done["import"], by=None)  # Its events are withheld, and not yet removed.
    with pytest.raises(NotFound):
        seasons.count_night(league, spring, by=None)


def test_a_list_of_players_is_undone_too(command, tmp_path, ann):
    (tmp_path / "list.csv").write_text("Name,Phone\nAnn,\nUna Lee,0123\n")
    command("undo_import", command("import_players", tmp_path / "list.csv", "--json")["import"])
    assert what_users_see()[0] == {"Ann"}
    assert not Player.objects.exclude(phone="").exists()


def test_undoing_a_list_takes_back_what_it_gave_to_members_but_not_later_changes(command, tmp_path):
    una = Player.objects.create(name="Una Lee", tags=["junior"], notes="Paid.", columns={"Town": "Ely"})
    (file := tmp_path / "list.csv").write_text(
        "Name,Email,Rating,Phone,Tags,Notes,Town,Size\nUna Lee,una@example.org,1900,0123,senior,Owes.,Rye,M\n"
    )
    import_id = command("import_players", file, "--json")["import"]
    assert registries.downloads["changes by imported lists"]([una.id])[0]["phone"] == ["", "0123"]
    Player.objects.filter(id=una.id).update(phone="0999", tags=["captain", "junior", "senior"])

    command("undo_import", import_id)

    una.refresh_from_db()
    assert (una.email, una.starting_rating, una.notes, una.columns) == ("", None, "Paid.", {"Town": "Ely"})
    assert (una.phone, una.tags) == ("0999", ["captain", "junior"])

    command("import_players", file)
    registries.erasers["changes by imported lists"]([una.id])
    assert registries.downloads["changes by imported lists"]([una.id]) == []


def test_nothing_shows_until_the_last_step_and_the_sweep_finishes_for_a_dead_process(start, ann):
    before, import_id, progress = what_users_see(), start(), []
    while ImportStep.objects.count() > 1:
        imports.take_step()
        assert what_users_see() == before
        progress.append(Import.objects.get(id=import_id).progress)
    assert len(progress) > 5
    assert progress == sorted(set(progress))
    assert_log_is_sound()
    with pytest.raises(Conflict, match="Another import is being written"):
        start("date,winner,loser\n2024-01-02,Ann,Zed")

    cache.delete(imports.RUNNING)
    run_sweeps()
    assert (what_users_see()[1], Import.objects.get().status) == ([5, 2, 6], "done")


def test_the_command_first_finishes_an_import_that_was_cut_off(start, load):
    start()
    imports.take_step()
    assert load(SEASON)["import"] is None
    assert what_users_see()[1] == [5, 2, 6]


@pytest.mark.parametrize("how", ["undone", "failed"])
def test_one_that_is_stopped_or_fails_half_way_leaves_nothing(start, load, monkeypatch, how):
    before, import_id = what_users_see(), start()
    for _ in range(4):
        imports.take_step()
    with monkeypatch.context() as patch:
        patch.setattr(writing, "write_event", lambda *_: 1 / 0)
        if how == "undone":
            imports.undo_import(import_id, by=None)
        imports.run_steps()
    assert (what_users_see(), Import.objects.get().status) == (before, how)
    assert [event["slug"] for event in load(SEASON)["events"]] == ["spring", "autumn"]
    assert_log_is_sound()


def test_ctrl_c_takes_the_import_out(load, monkeypatch):
    before = what_users_see()
    monkeypatch.setattr(writing, "record_games", mock.Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(CommandError, match="Stopped"):
        load(SEASON)
    assert (what_users_see(), Tournament._base_manager.count(), ImportStep.objects.count()) == (before, 0, 0)


def test_a_step_takes_the_same_queries_for_any_number_of_games(load, monkeypatch):
    monkeypatch.setattr("tournaments.management.commands.import_results.update_ratings", lambda: None)

    def count(day, games):
        rows = (f"{day},2024-01-{day},{n // 2 + 1},A{n % 2},B{n % 2},1{day}-{n}" for n in range(games))
        with CaptureQueriesContext(connection) as queries:
            load("\n".join(["event,date,round,first,second,score", *rows]))
        return len(queries)

    count(10, 2)
    assert count(11, 4) == count(12, 20)


def test_many_changes_of_rating_are_stored_in_slices_and_survive_a_death_between_them(load, monkeypatch):
    monkeypatch.setattr(ratings, "_SLICE", 3)
    with monkeypatch.context() as patch:
        patch.setattr(ratings, "_pause", lambda: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            load(SEASON)
    assert (RatingChange.objects.count(), Rating.objects.count()) == (3, 0)
    ratings.update_ratings()
    assert (RatingChange.objects.count(), ratings.OUTBOX.read()) == (10, {})
    assert_log_is_sound()


def test_a_dispute_leaves_the_queue_with_its_undone_game(load, command, ann):
    done = load(SEASON)
    disputes.raise_dispute(Game.objects.get(second__name="Eve").id, ann.player_id, "I had 110.")
    assert Dispute.objects.waiting().count() == 1

    command("undo_import", done["import"])

    assert not Dispute.objects.waiting()
