"""An evening with no rounds, at the desk."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from piquet_site.core import presence
from tests.support.desk import DeskClient
from tests.support.tournaments import finish_round, new_tournament, points_of
from tournaments.domain.evolve import TOURNAMENT


@pytest.fixture
def desk(desk_of):
    return desk_of(5, format="drop-in")


def test_the_button_pairs_those_whom_the_desk_showed(desk):
    assert "5 players are waiting" in desk.read()
    stale = desk.form("pair-now")
    desk.do("pause-player", player=next(iter(desk.t.entries)))
    assert "this has changed" in desk.refused("pair-now", **stale)
    assert "Table 2:" in desk.do("pair-now", **desk.form("pair-now"))
    page = desk.read()
    assert "Nobody is waiting" in page
    assert "Round" not in page


def test_the_desk_says_how_long_each_has_waited(desk):
    desk.do("pair-now")
    with time_machine.travel(timezone.now() + timedelta(minutes=7, seconds=5)):
        assert "1 player is waiting P5 7 min" in desk.read()


def test_a_game_recorded_twice_is_questioned_whoever_is_named_first(desk):
    one, other, *_rest = desk.t.entries
    stale = desk.form("record-game", "desk-record")
    game = {"first": one, "second": other, "first_total": 104, "second_total": 61}
    assert "Recorded: P1 104, P2 61." in desk.do("record-game", **stale, **game)
    assert "The result is 104–61" in desk.refused("record-game", **stale | {"key": "other-desk"}, **game)
    turned = {"first": other, "second": one, "first_total": 61, "second_total": 104}
    asked = desk.go_ahead("record-game", **desk.form("record-game", "desk-record"), **turned)
    assert "This would count as another game." in asked
    assert points_of(desk.id)["P1"] == 2


def test_unlikely_totals_are_questioned_and_record_nothing(desk):
    one, other, *_rest = desk.t.entries
    game = {"first": one, "second": other, "first_total": 120, "second_total": 105}
    assert "Enter it anyway" in desk.refused("record-game", **game)
    desk.do("record-game", **game, insist="true")


def test_a_match_is_called_off_and_history_speaks_of_no_rounds(desk):
    one, other, *_rest = desk.t.entries
    desk.do("choose-match", first=one, second=other)
    assert "is still playing" in desk.refused("choose-match", first=one, second=other)
    desk.go_ahead("call-off", **desk.form("call-off", "desk-match", 1, 1))
    desk.do("pair-now")
    desk.do("close-play")
    desk.do("close-play", **desk.form("close-play", closed=False))
    assert "1 player is waiting" in desk.read()
    desk.do("close-play", **desk.form("close-play", closed=True))
    assert "The last games are being played" in desk.read()
    finish_round(desk.id)
    assert desk.t.status == "finished"
    history = desk.read("tournament-history")
    assert "Table 1: P1 – P2. The match was called off." in history
    assert "Round" not in history
    assert "tournament." not in history.replace("the tournament.", "")


def test_slips_are_blank_and_pairings_are_not_printed(desk):
    assert desk.read("desk-print", "slips").count("Initials") == 10
    desk.do("pair-now")
    assert desk.get("desk-print", "tables").status_code == 409
    assert "round" not in desk.read("desk-print", "standings")


def test_the_api_runs_an_evening(desk, olga, api_of):
    api, url = api_of(olga), f"/api/v1/organise/tournaments/{desk.slug}/"
    before = api.get(url).json()
    after = api.post(f"{url}pair-now/", {"seen": before["queue"]["seen"]}).json()
    assert (before["step"], after["step"], after["round"]) == ("pair", "wait", None)
    assert (len(after["matches"]), len(after["queue"]["waiting"])) == (2, 1)
    match = after["matches"][1]
    result = {name: match[name] for name in ("round", "table", "seen")} | {"first": 104, "second": 61}
    assert len(api.post(f"{url}enter-result/", result).json()["queue"]["waiting"]) == 3


def test_a_longer_evening_takes_no_more_queries(desk):
    counts = []
    for each in (desk, DeskClient(desk.client, new_tournament(15, "Larger", format="drop-in"))):
        each.do("pair-now")
        finish_round(each.id)
        each.do("pair-now")
        with CaptureQueriesContext(connection) as queries:
            each.read()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_an_arena_is_started_from_the_desk_and_promises_no_pairs(desk_of):
    desk = desk_of(4, format="drop-in", venue="online", pace="interval")
    page = desk.read()
    assert "only while their page is open" in page
    assert "will play" not in page.replace("I will play", "")
    assert "Nobody else can be paired yet" in desk.do("pair-now", **desk.form("pair-now"))
    assert "Whoever is free is paired at once" in desk.read()
    desk.do("choose-match", **dict(zip(("first", "second"), desk.t.entries, strict=False)))
    assert "2 players have the page closed" in desk.read()
    presence.publish("web", {TOURNAMENT.stream(desk.t.id): list(desk.t.entries)})
    assert "2 players are waiting" in desk.read()
