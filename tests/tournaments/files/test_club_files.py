"""Small files with made-up names, each in a shape that clubs' real files have."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError

from accounts.models import Player
from games.models import Game

FILES = Path(__file__).parent / "club_files"
EXPECTED = json.loads((FILES / "expected.json").read_bytes())

pytestmark = pytest.mark.django_db


def read_players(command, name, *flags):
    players = command("import_players", FILES / name, "--dry-run", "--json", *flags)["players"]
    return [{"name": each["name"], "rating": each["rating"]} for each in players]


@pytest.mark.parametrize(
    "name", [name for name in EXPECTED if "players" in EXPECTED[name] and "1250" not in name]
)
def test_a_list_gives_its_players(command, name):
    assert read_players(command, name) == EXPECTED[name]["players"]
    assert EXPECTED[name].get("or_says", "") in command.said


def test_a_guessed_encoding_is_named_and_another_can_be_given(command):
    name = "players-windows-1250.csv"
    guessed = read_players(command, name)
    assert "encoding was taken to be" in command.said
    assert guessed[0]["name"] in command.said
    assert read_players(command, name, "--encoding", "windows-1250") == EXPECTED[name]["players"]
    assert command.said == ""
    with pytest.raises(CommandError, match="--encoding: This encoding is unknown"):
        read_players(command, name, "--encoding", "rot13")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Ayşe Yılmaz", "cp1254"),
        ("Çağla Öztürk", "cp1254"),
        ("Jiří Dvořák", "cp1250"),
        ("Ana Kovač", "cp1250"),
        ("René Kučera", "cp1250"),
        ("Naďa Léblová", "cp1250"),
        ("Eglė Petraitytė", "cp1257"),
        ("Jānis Ozols", "cp1257"),
        ("Erdős Péter", "cp1250"),
    ],
)
def test_names_that_a_guess_may_garble_are_not_imported_unasked(command, load, tmp_path, name, encoding):
    (file := tmp_path / "list.csv").write_bytes(f"name\n{name}\nAnn Lee".encode(encoding))
    with pytest.raises(CommandError, match=r"encoding was taken to be \w.*--encoding"):
        command("import_players", file)
    with pytest.raises(CommandError, match=r"encoding was taken to be \w.*--encoding"):
        load(f"date,winner,loser\n2024-01-02,{name},Ann Lee".encode(encoding))
    assert not Player.objects.exists()

    command("import_players", file, "--encoding", encoding)
    assert Player.objects.filter(name=name).exists()


@pytest.mark.parametrize("name", ["players-not-a-list.trf", "results-dated-games.csv"])
def test_another_kind_of_file_is_not_taken_for_players(command, name):
    with pytest.raises(CommandError, match="not a list of players") as refusal:
        command("import_players", FILES / name, "--accept")
    assert "\n" not in str(refusal.value)
    assert not Player.objects.exists()


@pytest.mark.parametrize("name", [name for name in EXPECTED if "games" in EXPECTED[name]])
def test_results_give_their_games_and_points(command, standings, name):
    expected = EXPECTED[name]
    if flags := expected.get("flags", []):
        with pytest.raises(CommandError, match=flags[0]) as refusal:
            command("import_results", FILES / name)
        assert str(refusal.value).count("day or month first") == 1
    done = command("import_results", FILES / name, "--json", *flags)
    assert done["games"] == Game.objects.count() == expected["games"]
    points = [{row["name"]: row["points"] for row in standings(event["slug"])} for event in done["events"]]
    assert points == expected["points"]
    assert {name.split()[0] for name in Player.objects.values_list("name", flat=True)} <= {
        "Ada",
        "Ben",
        "Cleo",
        "Dan",
    }
    assert command("import_results", FILES / name, "--json", *flags) == {
        "import": None,
        "events": [],
        "games": 0,
    }
