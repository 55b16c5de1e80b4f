"""Release 1 stored names with any character in them."""

import io
import json

import pytest
from django.core.management import call_command

from accounts.models import Player
from tests.support.tournaments import new_players, new_tournament, play_rounds
from tournaments.files.sheets import read_table
from tournaments.services import entries

STORED, SHOWN = "Ann\r\nLee\x1b[2J\x9b\uffff", "Ann Lee[2J"


@pytest.fixture
def played(olga):
    players = new_players(2)
    play_rounds(new_tournament(players, format="round-robin"))
    Player.objects.filter(id=players[0].id).update(name=STORED)


def test_standings_print_a_name_on_one_line_without_control_characters(played):
    call_command("standings", "winter-cup", stdout=(printed := io.StringIO()))

    _header, first, _second = printed.getvalue().removesuffix("\n").split("\n")
    assert SHOWN in first
    assert first.isprintable()


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_opens_whatever_a_name_holds(played, client, extension):
    data = client.get(f"/tournaments/winter-cup/export/standings.{extension}").content

    assert read_table(data).rows[1].cells[1] == SHOWN


def test_standings_print_their_notes_safely(db):
    players = new_players(4)
    key = new_tournament(players, format="round-robin")
    play_rounds(key, 1)
    entries.withdraw(key, players[3].id, by=None)
    Player.objects.filter(id=players[3].id).update(name=STORED)

    call_command("standings", "winter-cup", stdout=(printed := io.StringIO()))
    call_command("standings", "winter-cup", "--json", stdout=(data := io.StringIO()))

    assert f"\n{SHOWN} left before half way" in printed.getvalue()
    assert "left before half way" in json.loads(data.getvalue())["notes"][0]
