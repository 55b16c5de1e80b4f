import json
from datetime import date
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import Player, RatingChange
from games.models import Game, StoredEvent
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.gacrux import (
    ROUND_ROBIN,
    SWISS,
    generate_event,
    judge,
    write_results_file,
)
from tests.support.tournaments import new_tournament, play_rounds, start_next, tournament_of
from tournaments.models import Tournament
from tournaments.services import entries, results

pytestmark = pytest.mark.django_db

HEADER = "round,first,second,first_score,second_score,outcome,date\n"
EVENING = f"""{HEADER}1,Ann,Bill,104,61,,2024-03-01
1,Cara,Dev,75,75,,2024-03-01
1,Eve,,,,bye,
2,Eve,Ann,,,first forfeits,
2,Bill,Cara,50,110,,2024-03-08
2,Dev,,,,half bye,
"""


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


def standings(slug):
    return json.loads(run("standings", slug, "--json"))["standings"]


@pytest.fixture
def load(tmp_path):
    def load(content, *options, slug="old"):
        (tmp_path / "results").write_bytes(content if isinstance(content, bytes) else content.encode())
        return run("import_results", tmp_path / "results", "--slug", slug, *options)

    return load


@pytest.mark.parametrize(("cycles", "count"), [(SWISS, 17), (ROUND_ROBIN, 6)])
def test_an_imported_event_has_the_tie_breaks_that_gacrux_gives_it(load, cycles, count):
    players, played = generate_event(cycles, count, 5, seed=0)
    load(write_results_file(played), "--format", "round-robin" if cycles else "swiss")
    found, judged = {row["name"]: row for row in standings("old")}, judge(players, played, cycles)
    assert found.keys() == judged.keys()
    for player, values in judged.items():
        assert {key: found[player][key] for key in values} == values, player


def test_an_import_is_a_finished_rated_tournament_of_the_clubs_own_players(load, ann):
    assert load(EVENING) == "4 matches in 2 rounds. Players: 4 new, 1 unchanged.\n"
    run_sweeps()
    points = {row["name"]: row["points"] for row in standings("old")}
    assert points == {"Ann": 2, "Cara": 1.5, "Dev": 1, "Eve": 1, "Bill": 0}
    assert Tournament.objects.get().status == "finished"
    assert sorted(game.played_at.date() for game in Game.objects.all()) == [
        date(2024, 3, d) for d in (1, 1, 8)
    ]
    assert RatingChange.objects.get(player=ann.player).change > 0
    assert not ann.player.notices.exists()
    assert run("standings", "old").splitlines()[1].split()[:3] == ["1", "Ann", "2"]
    assert_log_is_sound()


def test_the_same_file_again_changes_nothing_and_another_is_refused(load):
    load(EVENING)
    events = StoredEvent.objects.count()
    assert "Nothing was changed" in load(EVENING)
    with pytest.raises(CommandError, match="Choose another slug"):
        load(EVENING.replace("104", "105").replace("Eve", "Fay"))
    assert (StoredEvent.objects.count(), Player.objects.count()) == (events, 5)


@pytest.mark.parametrize(
    ("content", "slug", "cause"),
    [
        (
            EVENING + "3,Ann,Bill,lots,4,,\n3,Cara,Cara,1,2,,",
            "old",
            r"Row 8: The score “lots”.*Row 9: Cara is on",
        ),
        (EVENING + "4,Ann,Bill,100,4,,", "old", "no results for round 3"),
        (EVENING + "100,Ann,Bill,100,4,,", "old", "at most 99 rounds"),
        (EVENING + "3,Ann,Bill,100,4,,2999-01-01", "old", "Row 8: The date 2999-01-01 is still to come"),
        (EVENING, "not/a slug", "A slug is"),
    ],
)
def test_one_bad_row_imports_nothing_and_is_named(load, content, slug, cause):
    with pytest.raises(CommandError, match=cause):
        load(content, slug=slug)
    assert (StoredEvent.objects.count(), Player.objects.count()) == (0, 0)


def test_two_members_of_one_name_are_never_guessed_between(load):
    Player.objects.bulk_create([Player(name="Ann"), Player(name="Ann")])
    with pytest.raises(CommandError, match="2 players called Ann"):
        load(EVENING)


def test_a_dry_run_changes_nothing(load):
    assert "5 new" in load(EVENING, "--dry-run")
    assert not Player.objects.exists()
    with pytest.raises(CommandError, match="no tournament at 'old'"):
        standings("old")


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_exported_results_import_again_with_names_in_any_script(load, client, extension):
    names = ["=1+1", "Zoë O'Neil, Jr", "李小龍", "Мария", "محمد"]
    field = Player.objects.bulk_create(Player(name=name) for name in names)
    key = new_tournament(field, rounds=3)
    entries.request_bye(key, field[0].id, 2, "half-bye", by=None)
    start_next(key)
    results.forfeit(key, 1, 1, 1, by=None)
    results.enter_result(key, 1, 2, (80, 80), by=None)
    slug = play_rounds(key).slug
    exported = client.get(reverse("tournament-file", args=[slug, "results", extension]))
    assert "0 new" in load(exported.content, "--unrated")
    assert standings("old") == standings(slug)
    assert not tournament_of(Tournament.objects.get(slug="old").id).plan.rated


def test_the_admin_previews_and_then_imports(browser_of, olga, ann):
    client, url = browser_of(olga), reverse("import-results")

    def upload(text):
        file = SimpleUploadedFile("old.csv", text.encode())
        return client.post(url, {"file": file, "name": "Old Cup", "format": "swiss", "rule_set": "rubicon"})

    refused = upload(EVENING + "3,Ann,,1,2,,").text
    assert "Row 8: The second player is missing" in refused
    assert 'value="Old Cup"' in refused
    stale, preview = upload(EVENING), upload(EVENING)
    assert "Bill, Cara, Dev, Eve" in preview.text
    assert "out of date" in client.post(url, {"upload": stale.context["upload"]}, follow=True).text
    assert not Tournament.objects.exists()
    for _ in range(2):  # A double click.
        assert client.post(url, {"upload": preview.context["upload"]}).url == "/tournaments/old-cup/"
    assert "Nothing was changed" not in client.get("/tournaments/old-cup/").text
    assert Tournament.objects.get().rule_set == "rubicon"
    assert browser_of(ann).get(url, follow=True).status_code == 403
