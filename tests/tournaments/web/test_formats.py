"""Groups, drop-ins and teams on the public pages, the hall screen and the API."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from tests.support.tournaments import (
    finish_round,
    new_team_event,
    new_tournament,
    play_rounds,
    start_next,
    tournament_of,
)
from tournaments.services import drop_in, entries, organising, results, teams

from .test_pages import words

pytestmark = pytest.mark.django_db

CUP, API = "/tournaments/winter-cup/", "/api/v1/tournaments/winter-cup/"
TABS = ("", "rounds/", "crosstable/", "screen/", "you/")
LISTS = ("", "entries/", "rounds/", "standings/", "groups/", "teams/", "individuals/")


def new_teams(count, **options):
    return new_team_event(count, title="Winter Cup", **options)


def card_of(name):
    return f"{CUP}players/{Player.objects.get(name=name).id}/"


def test_groups_are_shown_from_the_draw_to_the_podium(client):
    key = new_tournament(7, format="groups", groups=2, qualify=1)
    assert "Group A P1 P4 P5 Group B P2 P3 P6 P7" in words(client.get(CUP))
    start_next(key)
    assert "(through)" not in words(client.get(CUP))
    assert re.search(r"Group A 1 P\d In play .* Group B 2 P", words(client.get(f"{CUP}rounds/")))
    finish_round(key)
    play_rounds(key, 2)
    page = words(client.get(CUP))
    assert "1 (through) P1 2" in page
    assert "1 (through) P2 3" in page
    assert page.count("(through)") == 2
    assert "1 P1 2 1 1 2 P4 1 0 1 3 P5 0 0 0 Group B" in words(client.get(f"{CUP}crosstable/"))
    assert "P3, in place 2 of Group B" in words(client.get(card_of("P3")))
    assert "Group B 1 P2 3 2 P3 2" in words(client.get(f"{CUP}screen/"))
    rows = client.get(f"{API}standings/").json()["results"]
    assert [(row["group"], row["rank"]) for row in rows][2:4] == [("A", 3), ("B", 1)]

    play_rounds(key)
    page = words(client.get(CUP))
    assert page.index("Won by P1") < page.index("Final places") < page.index("Group A")
    second = client.get(f"{API}groups/").json()["results"][1]
    assert (second["name"], second["standings"][0]["rank"]) == ("B", 1)
    assert second["through"] == [Player.objects.get(name="P2").id]


def test_a_team_match_shows_its_boards_in_the_order_of_the_teams(client):
    key = new_teams(2, boards=3, format="round-robin")
    assert "T1 P1 Captain P2 P3 P4 Substitute" in words(client.get(CUP))
    (meeting,) = start_next(key).team_matches.values()
    home, away = meeting.players
    names = dict(Player.objects.values_list("id", "name"))
    (a1, a2, a3), (b1, b2, _b3) = ([names[each] for each in side] for side in meeting.line_ups)
    teams.set_line_up(key, 1, away, meeting.line_ups[1][:2], by=None)
    results.enter_result(key, 1, 2, (104, 61), by=None)  # On board 2 the second team deals first.
    page = words(client.get(CUP))
    assert "1–1 so far" in page
    assert f"1 {a1} In play {b1} 2 {a2} 61–104 {b2} 3 {a3} Forfeit Nobody" in page
    assert f"2 {a2} 61–104 {b2}" in words(client.get(f"{CUP}screen/"))

    results.enter_result(key, 1, 1, (100, 100), by=None)
    assert "1½–1½" in words(client.get(f"{CUP}rounds/"))
    assert f"1 {b2} Lost 61–104 Board 2 0" in words(client.get(card_of(a2)))
    assert "Won by forfeit Board 3 1 Total 1" in words(client.get(card_of(a3)))
    assert "Drew 1½–1½ 1½ Total 1½" in words(client.get(f"{CUP}players/{home}/"))
    assert f"Board 2 1 {b2} " in words(client.get(f"{CUP}players/"))
    (match,) = client.get(f"{API}rounds/").json()["results"][0]["team_matches"]
    assert (match["board_points"], match["winner"]) == ([1.5, 1.5], None)
    assert match["boards"][2]["players"] == [meeting.line_ups[0][2], None]
    row = client.get(f"{API}standings/").json()["results"][0]
    assert (row["player"]["is_team"], row["points"], row["board_points"]) == (True, 1, 1.5)
    assert sum(each["points"] for each in client.get(f"{API}individuals/").json()["results"]) == 3


def test_a_level_knockout_match_says_how_it_was_won(client):
    key = new_teams(2, format="knockout")
    start_next(key)
    results.enter_result(key, 1, 1, (104, 61), by=None)
    results.enter_result(key, 1, 2, (104, 99), by=None)
    assert "Level on boards. T1 won on the point margin." in words(client.get(f"{CUP}rounds/"))
    assert "1 T1 1 2 T2 1" in words(client.get(CUP))


def test_all_against_all_has_a_grid_of_the_two_sides(client):
    play_rounds(new_teams(2, format="all-against-all"), totals=lambda t, match: (104, 61))
    page = words(client.get(f"{CUP}crosstable/"))
    assert "Number Player Points 3 4 1 " in page
    assert "Number Player Points 1 2 3 " in page


def test_a_drop_in_numbers_each_players_own_games_and_ranks_by_average(client):
    key = new_tournament(5, format="drop-in", ranking="average", least_games=2)
    p1, p2, p3, p4, p5 = Player.objects.order_by("name").values_list("id", flat=True)
    for first, second in [(p3, p4), (p1, p2), (p2, p3), (p2, p1)]:
        drop_in.record(key, first, second, (104, 61), by=None)
    drop_in.call_off(key, *drop_in.choose(key, p1, p4, by=None).key, by=None)
    drop_in.choose(key, p1, p3, by=None)
    drop_in.set_paused(key, p5, True, by=None)
    entries.withdraw(key, p4, by=None)
    page = words(client.get(CUP))
    assert "Playing 1 table Waiting P2 Pausing P5" in page
    assert "1 P2 3 2 0.67" in page
    assert "fewer than 2 results come last" in page
    assert not {"Round", "Withdrawn"} & set(page.split())
    assert "1 P1 Lost 61–104 0 2 P3 Won 104–61 1 3 P1 Won" in words(client.get(card_of("P2")))
    assert words(client.get(f"{CUP}rounds/")).count("104–61") == 4
    assert "Waiting P2" in words(client.get(f"{CUP}screen/"))
    assert client.get(API).json()["current_round"] is None
    assert client.get(f"{API}rounds/").json()["count"] == 5


def test_the_wall_is_all_pairings_until_there_is_a_result(client):
    key = new_tournament(30)
    start_next(key)
    page = client.get(f"{CUP}screen/")
    assert ([len(half) for half in page.context["halves"]], "Standings" in words(page)) == ([8, 7], False)
    results.enter_result(key, 1, 1, (104, 61), by=None)
    assert "Standings" in words(client.get(f"{CUP}screen/"))


def test_an_events_details_are_shown_as_text(client):
    key = new_tournament(2)
    organising.describe(key, description="All **welcome** <b>", place="The <Crown>", fee="£3", by=None)
    page = client.get(CUP).text
    assert "All <strong>welcome</strong> &lt;b&gt;" in page
    assert "The &lt;Crown&gt;" in page
    assert client.get(API).json()["fee"] == "£3"


@pytest.mark.parametrize("kind", ["groups", "drop-in", "teams"])
def test_no_page_or_list_takes_more_queries_for_a_larger_event(client, kind):
    counts = []
    for size in (4, 16):
        if kind == "teams":
            key = new_team_event(size, title=f"Of {size}")
        else:
            key = new_tournament(size, f"Of {size}", format=kind, groups=size // 2, qualify=1)
        drop_in.pair_now(key, by=None) if kind == "drop-in" else start_next(key)
        results.enter_result(key, *tournament_of(key).unfinished[0].key, (104, 61), by=None)
        card = f"players/{next(iter(tournament_of(key).entries))}/"
        paths = [f"/tournaments/of-{size}/{tab}" for tab in (*TABS, card)]
        paths += [f"/api/v1/tournaments/of-{size}/{each}" for each in LISTS]
        counts.append([])
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200, path
            counts[-1].append(len(queries))
    assert counts[0] == counts[1]
    assert max(counts[1]) <= 8
