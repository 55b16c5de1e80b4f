"""Our own export comes back as the same event."""

import random

import pytest

from accounts.models import Player
from games.domain import decisions as d
from games.models import Game
from games.services import play
from piquet_site.core.spreadsheets import write_csv, write_xlsx
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.disputes import rule
from tests.support.games import play_on, sit_down, state_of
from tests.support.ladders import LOST, Ladder
from tests.support.tournaments import (
    games_of,
    new_duplicate,
    new_team_event,
    new_tournament,
    play_rounds,
    start_next,
    tournament_of,
)
from tournaments.domain.standings import find_standings
from tournaments.files.results_export import results_rows
from tournaments.models import Tournament
from tournaments.presenters.scores import show_score
from tournaments.services import drop_in, ending, entries, results
from tournaments.services.advance import advance
from tournaments.services.entrants import entrants_by_id
from tournaments.standings import Scheme, TieBreak

pytestmark = pytest.mark.django_db

BREAKS = (TieBreak.HEAD_TO_HEAD, TieBreak.GAME_VALUES, TieBreak.MARGIN, TieBreak.POINTS_SCORED)


def by_chance(seed):
    chance = random.Random(seed)
    return lambda t, match: tuple(chance.sample([chance.randrange(100, 140), chance.randrange(2, 99)], 2))


def list_games(t):
    games = Game.objects.with_a_score().filter(context=f"tournament:{t.id}")
    return sorted(sorted(zip((g.first_id, g.second_id), g.outcome.totals, strict=True)) for g in games)


@pytest.fixture
def assert_comes_back(load, standings, client):
    def check(key, write=write_csv):
        t, members = tournament_of(key), Player.objects.count()
        (event,) = load(write(results_rows(t, entrants_by_id(t))), "--unrated", "--slug", "copy")["events"]
        advance(Tournament.objects.get(slug="copy").id)
        copy = tournament_of(Tournament.objects.get(slug="copy").id)

        def table(slug):
            return sorted(standings(slug), key=lambda row: row["name"])

        assert table("copy") == table(t.slug)
        assert (copy.plan.format, copy.bracket_seeds and 1, copy.status) == (
            t.plan.format,
            t.bracket_seeds and 1,
            "finished",
        )
        assert (event["name"], list_games(copy)) == (str(Tournament.objects.get(id=key)), list_games(t))
        assert Player.objects.count() == members
        assert client.get("/tournaments/copy/", follow=True).status_code == 200

    return check


@pytest.mark.parametrize(
    ("players", "plan"),
    [
        (5, {"rounds": 2, "games": 2, "scheme": Scheme(300, 100, 200, 50), "margin_cap": 30}),
        (5, {"rounds": 2, "playoff": 3}),
        (3, {"format": "double-round-robin", "playoff": 2}),
        (5, {"format": "knockout", "third_place": True, "games": 3, "best_of": True}),
        (5, {"format": "double-knockout"}),
        (7, {"format": "groups", "groups": 3, "qualify": 1, "fill_bracket": True}),
    ],
    ids=str,
)
def test_every_format(assert_comes_back, players, plan):
    key = new_tournament(players, tie_breaks=BREAKS, **plan)
    play_rounds(key, totals=by_chance(1))
    assert_comes_back(key)


@pytest.mark.parametrize("plan", [{"rounds": 2}, {"format": "knockout"}], ids=str)
def test_teams(assert_comes_back, plan):
    key = new_team_event(3, **plan)
    level = iter([(100, 50), (100, 50)])  # The seats are turned on board 2, so a knockout needs a decider.
    play_rounds(key, totals=lambda t, match, other=by_chance(2): next(level, None) or other(t, match))  # noqa: B008
    assert_comes_back(key)


def test_a_drop_in(assert_comes_back):
    key = new_tournament(4, format="drop-in", ranking="average", least_games=2)
    one, two, three, _idle = tournament_of(key).entries
    for pair in [(one, two), (two, one), (three, one)]:
        drop_in.record(key, *pair, (104, 61), by=None)
    drop_in.close(key, by=None)
    assert_comes_back(key)


def test_a_ladder(assert_comes_back):
    ladder = Ladder(4)
    ladder.play("P3", "P1")
    ladder.play("P2", "P3", LOST)
    assert_comes_back(ladder.id)
    run_sweeps()
    assert_log_is_sound()


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_byes_forfeits_and_names_in_any_script(assert_comes_back, write):
    names = ["=1+1", "Zoë O'Neil, Jr", "李小龍", "Мария", "محمد"]
    field = Player.objects.bulk_create(Player(name=name) for name in names)
    key = new_tournament(field, rounds=3)
    entries.request_bye(key, field[0].id, 2, "half-bye", by=None)
    entries.request_bye(key, field[1].id, 3, "absent", by=None)
    start_next(key)
    results.forfeit(key, 1, 1, 1, by=None)
    results.enter_result(key, 1, 2, (80, 80), by=None)
    play_rounds(key)
    assert_comes_back(key, write)
    assert_log_is_sound()


def test_a_player_who_is_struck_out_and_an_early_end(assert_comes_back, monkeypatch):
    monkeypatch.setattr("tournaments.files.steps.STEP_SIZE", 2)  # So that it is closed as a long event is.
    key = new_tournament(6, format="round-robin")
    play_rounds(key, 1)
    entries.withdraw(key, next(iter(tournament_of(key).entries)), by=None)
    play_rounds(key, 2)
    ending.finish(key, "The hall closed", by=None)
    assert_comes_back(key)
    assert_log_is_sound()


def test_a_resigned_game(assert_comes_back, ann, bill):
    key = new_tournament([ann, bill], venue="online", rounds=1, tie_breaks=BREAKS)
    play.resign(start_next(key).matches[1].open_game.id, ann.player_id)
    advance(key)
    assert_comes_back(key)


def test_a_draw_that_was_awarded(assert_comes_back, olga, browser_of):
    key = new_tournament(2, rounds=1, tie_breaks=BREAKS)
    (game,) = start_next(key).matches[1].games
    results.enter_result(key, 1, 1, (104, 20), by=None)
    rule(game.id, olga, d.Award(None))
    advance(key)
    t = tournament_of(key)
    assert [(row.points, row.tie_breaks[TieBreak.MARGIN].value) for row in find_standings(t)] == [(50, 0)] * 2
    assert show_score(t, t.rounds[0].matches[1]) == "½–½"
    assert "A draw" in browser_of(olga).get(f"/admin/desk/{t.slug}/?round=1").text
    assert_comes_back(key)


def test_level_teams_where_an_awarded_board_decides_the_margin(assert_comes_back, olga):
    key = new_team_event(4, format="knockout")
    board = start_next(key).matches[1]
    results.enter_result(key, 1, 1, (10, 40), by=None)
    rule(board.games[0].id, olga, d.Award(0))
    results.enter_result(key, 1, 2, (110, 80), by=None)
    for table in (3, 4):
        results.enter_result(key, 1, table, (104, 61) if table % 2 else (61, 104), by=None)
    play_rounds(key)
    assert tournament_of(key).result_of(tournament_of(key).rounds[0].meetings[1]).winner == 0
    assert_comes_back(key)


def test_duplicate_with_a_resignation_and_a_forfeit(load, standings):
    key = new_duplicate(8, boards=2, rounds=1, tie_breaks=BREAKS)
    resigned, _forfeited, *played = games = games_of(key)
    for game in games:
        sit_down(game)
    play.resign(resigned, state_of(resigned).setup.players[0])
    results.forfeit(key, 1, 2, 0, by=None, reason="Left")
    for game, bots in zip(played, [("club", "random"), ("random", "club")], strict=True):
        play_on(game, bots=bots)
    run_sweeps()
    t = tournament_of(key)

    load(write_csv(results_rows(t, entrants_by_id(t))), "--unrated", "--slug", "copy")

    def margins(key):
        table, names = find_standings(tournament_of(key)), entrants_by_id(tournament_of(key))
        return {
            names[row.player].name: (row.points, [row.tie_breaks[b].value for b in BREAKS]) for row in table
        }

    assert margins(Tournament.objects.get(slug="copy").id) == margins(key)
    assert (0, [0, 0, -80, 0]) in margins(key).values()
