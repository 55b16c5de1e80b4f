"""The desk of an event that is too large to show whole."""

import re

from accounts.models import Player
from tests.support.tournaments import finish_round, play_rounds, points_of, start_next
from tournaments.desk import large
from tournaments.services.labels import show_points


def tables_on(response):
    return [int(number) for number in re.findall(r'data-table="(\d+)"', response.text)]


def places_on(page):
    ((_name, places),) = page.context["rankings"]
    return places


def test_the_largest_small_event_is_shown_whole(desk_of):
    desk = desk_of(large.MAX_SHOWN_WHOLE)
    start_next(desk.id)
    page = desk.get(find="P7")
    assert tables_on(page) == list(range(1, 41))
    assert len(page.context["entered"]) == len(places_on(page)) == 80
    assert "Find a player" not in page.text


def test_pages_and_the_search_reach_every_table_and_player(desk_of):
    desk = desk_of(91)
    published = start_next(desk.id)
    (bye,) = Player.objects.filter(id__in=published.sheet.sit_outs)
    Player.objects.filter(id=published.matches[44].players[1]).update(name="Émile de Vries")

    assert tables_on(desk.get()) + tables_on(desk.get(page=2)) == list(range(1, 46))
    assert "45 tables have no result yet." in desk.read()
    assert "And 71 more." in desk.read()
    assert f"{bye} Bye" in desk.read(page=2)
    assert f"{bye} Bye" in desk.read(find=bye.name)
    assert tables_on(desk.get(find="vries emi")) == tables_on(desk.get(find="44")) == [44]
    assert [player.name for player, _entry in desk.get(find="vries").context["entered"]] == ["Émile de Vries"]
    for nothing in ("Zed", "99", "9" * 5000):
        assert "No such player or table" in desk.read(find=nothing)

    match = desk.get("desk-table-names", 1, 44).json()
    assert match["names"][1] == "Émile de Vries"
    desk.do("enter-result", round=1, table=44, first=104, second=80, seen=match["seen"])
    assert desk.get("desk-table-names", 1, 46).json() is None

    assert len(places_on(desk.get())) == 2  # The winner and the bye.
    finish_round(desk.id)
    assert "Too many players are level on points to list." in desk.read()


def test_the_leaders_have_the_points_of_the_standings(desk_of, monkeypatch):
    monkeypatch.setattr(large, "MAX_SHOWN_WHOLE", 4)
    desk = desk_of(10, rounds=3)
    desk.do("request-bye", player=next(iter(desk.t.entries)), round=1, kind="half-bye")
    start_next(desk.id)
    desk.do("forfeit", round=1, table=1, winner=1)
    desk.do("forfeit", round=1, table=2, winner="")
    desk.do("enter-result", round=1, table=3, first=90, second=90, insist=True)
    finish_round(desk.id)
    play_rounds(desk.id, 1)
    start_next(desk.id)

    leaders = places_on(desk.get())
    points = {name: show_points(int(100 * total)) for name, total in points_of(desk.id).items() if total}
    assert {leader.player.name: leader.score for leader in leaders} == points
    assert [leader.score for leader in leaders] == list(points.values())

    finish_round(desk.id)
    assert [place.player.name for place in places_on(desk.get())] == list(points_of(desk.id))
