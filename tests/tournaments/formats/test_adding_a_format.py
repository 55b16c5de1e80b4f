"""A format is one file, and nothing outside `tournaments/formats` knows its name."""

import ast
import json
import re
from pathlib import Path

import msgspec
import pytest
from django.core.management import call_command
from django.urls import reverse

from accounts.ratings.queries import ratings_of
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.desk import DeskClient, filled_in, words_of
from tests.support.formats import toy_formats
from tests.support.tournaments import new_players, new_tournament, play_rounds, points_of
from tournaments.domain.plan import Plan
from tournaments.formats import FORMATS
from tournaments.models import Entry, Tournament

ROOT = Path(__file__).parents[3]
SOURCE = [
    path
    for app in ("accounts", "games", "piquet_site", "tournaments")
    for path in (ROOT / app).rglob("*.*")
    if not {"formats", "migrations", "vendor"} & set(path.relative_to(ROOT).parts)
]
# These are also plain words, which name a setting or a part of a page. They count only beside "format".
WORDS = {"groups", "ladder"}
KEYS = "|".join(FORMATS.keys() - WORDS)


@pytest.fixture
def _hill():
    with toy_formats():
        yield


@pytest.mark.usefixtures("_hill")
def test_a_toy_format_is_played_to_its_end(olga, browser_of, api_of, client, capsys):
    organiser, url = browser_of(olga), reverse("admin:tournaments_tournament_add")
    form = organiser.get(url)
    assert "King of the hill" in form.text
    organiser.post(
        url, filled_in(form, title="Toy", format="hill", venue="paper", pace="manual", check_in=False)
    )
    desk, players = DeskClient(organiser, Tournament.objects.get(format="hill").id), new_players(5)
    ratings = ratings_of(players, "classic")
    desk.do("admit", players=[player.id for player in players])

    met = []
    for number in (1, 2, 3):
        desk.do("publish-round", round=number)
        assert "King of the hill" in desk.read()
        for match in desk.t.unfinished:
            met.append("".join(str([each.id for each in players].index(p) + 1) for p in match.players))
            desk.do("enter-result", round=number, table=match.table, first=60, second=105)
        if number == 1:
            assert "no more entries" in desk.refused("admit", players=[olga.player_id])
            assert "laid down" in desk.refused(
                "swap", first=players[0].id, second=players[2].id, reason="Why"
            )
            assert "as many rounds as it needs" in desk.refused("set-rounds", rounds=5)
    assert met == ["12", "34", "24", "13", "42", "31"]
    points = {"P2": 2, "P4": 2, "P1": 1, "P3": 1, "P5": 0}
    assert (desk.t.status, points_of(desk.id)) == ("finished", points)

    for name, *args in [
        ("tournament",),
        ("tournament-round", 3),
        ("tournament-crosstable",),
        ("tournament-screen",),
        ("tournament-card", players[1].id),
        ("tournament-file", "standings", "csv"),
    ]:
        assert b"P2" in client.get(desk.url(name, *args)).getvalue()
    assert "King of the hill" in words_of(client.get(reverse("tournaments")))
    assert "King of the hill" in organiser.get(reverse("admin:tournaments_tournament_changelist")).text
    assert "P2" in desk.read("tournament-history")

    api = api_of(olga)
    rows = api.get(f"/api/v1/tournaments/{desk.slug}/standings/").json()["results"]
    assert {row["player"]["name"]: row["points"] for row in rows} == points
    assert len(api.get(f"/api/v1/tournaments/{desk.slug}/rounds/").json()["results"]) == 3
    made = api.post("/api/v1/organise/tournaments/", {"name": "Again", "settings": {"format": "hill"}})
    assert (made.status_code, made.json()["settings"]["format"]) == (201, "hill")

    run_sweeps()
    assert ratings_of(players, "classic")[players[0].id].rating < ratings[players[0].id].rating
    call_command("standings", desk.slug, "--json")
    assert {row["name"]: row["points"] for row in json.loads(capsys.readouterr().out)["standings"]} == points
    call_command("rebuild")
    assert dict(Entry.objects.values_list("player__name", "points")) == {
        k: 100 * v for k, v in points.items()
    }
    assert_log_is_sound()
    call_command("makemigrations", "--check", "--dry-run")


@pytest.mark.usefixtures("_hill", "db")
def test_a_toy_format_can_end_in_a_playoff():
    t = play_rounds(new_tournament(6, format="hill", playoff=2))
    assert ([each.in_bracket for each in t.rounds], t.status) == ([False, False, False, True], "finished")


def test_an_unknown_format_is_an_error():
    with pytest.raises(ValueError, match="no format called 'hill'"):
        Plan(format="hill")
    with pytest.raises(msgspec.ValidationError, match="no format called 'hill'"):
        msgspec.json.decode('{"format": "hill"}', type=Plan)


def asks_a_formats_name(node):
    """Whether it holds a format's key, or tells formats apart by their objects or their stages' classes."""
    if isinstance(node, ast.Constant):
        return node.value in list(FORMATS.keys() - WORDS)
    if isinstance(node, ast.Compare | ast.keyword | ast.Dict) and re.search(
        rf"format'?(: |=| [=!]= | (not )?in .)'({'|'.join(WORDS)})'", ast.unparse(node)
    ):
        return True
    asks = isinstance(node, ast.Compare | ast.MatchValue | ast.MatchClass) or (
        isinstance(node, ast.Call) and ast.unparse(node.func) in ("isinstance", "issubclass")
    )
    names = {"DEFAULT_FORMAT"} | {key.upper().replace("-", "_") for key in FORMATS.keys() - WORDS}
    names |= {each.stage.__name__ for each in FORMATS.values()}
    return asks and bool(names.intersection(re.findall(r"\w+", re.sub(r"'[^']*'", "", ast.unparse(node)))))


@pytest.mark.parametrize(
    "line",
    [
        'plan.format != "swiss"',
        "plan.format == KNOCKOUT.key",
        "isinstance(plan.stage, RoundRobin)",
        'plan.format == "groups"',
        'Plan(format="groups")',
    ],
)
def test_each_way_of_asking_is_noticed(line):
    assert any(map(asks_a_formats_name, ast.walk(ast.parse(line))))


def test_no_other_source_asks_what_a_format_is_called():
    found = []
    for path in SOURCE:
        if path.suffix == ".py":
            nodes = ast.walk(ast.parse(path.read_text()))
            found += [f"{path}:{node.lineno}" for node in nodes if asks_a_formats_name(node)]
        elif path.suffix in (".html", ".css", ".js"):
            found += [f"{path}: {key}" for key in re.findall(rf"""["']({KEYS})["']""", path.read_text())]
    assert found == []
