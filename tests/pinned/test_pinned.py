"""Seeded events of every format, and a game of every rule set, give the pairings, tables and events on record here.

If a change is meant to alter them, delete the file and run the test: it writes a new one, to be read as a diff.
"""

import random
import re
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest

from accounts.models import Player
from games.domain.terms import Terms
from games.eventlog.rows import read_rows
from tests.support.games import new_game, play_on
from tests.support.tournaments import finish_round, new_team_event, new_tournament, start_next, tournament_of
from tournaments.domain import schedule
from tournaments.domain.standings import find_standings
from tournaments.domain.teams import rank_individuals
from tournaments.services import drop_in, entries, results, teams
from tournaments.services.entrants import entrants_by_id
from tournaments.services.simulation import made_up_totals
from tournaments.standings import TieBreak

ALL_PLAY_ALL = (TieBreak.HEAD_TO_HEAD, TieBreak.SONNEBORN_BERGER, TieBreak.MARGIN)
EVENTS = {
    "swiss": (9, {"rounds": 5, "tie_breaks": tuple(TieBreak)}),
    "swiss-playoff": (8, {"rounds": 3, "playoff": 4, "third_place": True}),
    "round-robin-playoff": (5, {"format": "round-robin", "playoff": 3, "tie_breaks": ALL_PLAY_ALL}),
    "double-round-robin": (4, {"format": "double-round-robin", "games": 2}),
    "knockout": (7, {"format": "knockout", "third_place": True, "games": 3, "best_of": True}),
    "double-knockout": (6, {"format": "double-knockout"}),
    "groups": (10, {"format": "groups", "groups": 3, "fill_bracket": True, "tie_breaks": ALL_PLAY_ALL}),
}


@pytest.fixture(autouse=True)
def _one_moment(db, real_lots, time_machine):
    time_machine.move_to(datetime(2030, 1, 4, 19, 30, tzinfo=UTC), tick=False)


def check_against_record(name, lines):
    """Ids and hashes are random, so each is numbered as it first appears."""
    numbers = {}
    pattern = r'(?<=")(?:[0-9a-f]{64}|[2-9a-hjkmnp-z]{12})(?="[,:}\]])'
    text = re.sub(
        pattern, lambda found: f"#{numbers.setdefault(found[0], len(numbers) + 1)}", "\n".join(lines)
    )
    record = Path(__file__).with_name(f"{name}.txt")
    if not record.exists():
        record.write_text(text + "\n", encoding="utf-8")
        pytest.fail(f"{record.name} was written afresh.")
    assert text.splitlines() == record.read_text(encoding="utf-8").splitlines()


def make_players(size):
    return Player.objects.bulk_create(
        Player(id=f"p{n}", name=f"P{n}", starting_rating=1800 - 50 * (n // 2)) for n in range(size)
    )


def list_events(stream):
    return [f"{row.type} {row.version} {row.payload}" for row in read_rows(stream)]


@pytest.mark.parametrize("name", EVENTS)
def test_a_seeded_event_with_a_forfeit_a_leaver_and_a_latecomer(name):
    size, plan = EVENTS[name]
    players = make_players(size + 1)
    tournament, chance = new_tournament(players[:size], seed=name, **plan), random.Random(name)
    while (t := tournament_of(tournament)).status != "finished":
        while schedule.find_open_tie(tournament_of(tournament)):
            results.settle_tie(tournament, "lots", by=None)
        if len(t.rounds) == 1 and entries.takes_entry_of(t, players[size].id):
            entries.admit(tournament, players[size:], by=None)
        if len(t.rounds) == 2:
            entries.withdraw(tournament, players[2].id, by=None)
        if (published := start_next(tournament)).number == 2:
            results.forfeit(tournament, 2, max(published.matches), 1, by=None)
        finish_round(tournament, lambda t, match: made_up_totals(t.plan.terms, chance))

    check_event(name, t)


@pytest.mark.parametrize(
    ("format", "size", "boards"), [("swiss", 5, 3), ("knockout", 3, 2), ("all-against-all", 2, 3)]
)
def test_a_seeded_team_event_with_a_substitute_and_an_empty_board(format, size, boards):
    tournament, chance = (
        new_team_event(size, boards, format=format, rounds=3, seed=format),
        random.Random(format),
    )
    while (t := tournament_of(tournament)).status != "finished":
        published = start_next(tournament)
        team = published.team_matches[1].players[0]
        if published.number < 3:
            teams.set_line_up(
                tournament, published.number, team, t.teams[team].squad[published.number :], by=None
            )
        finish_round(tournament, lambda t, match: made_up_totals(t.plan.terms, chance))

    check_event(
        f"teams-{format}",
        t,
        [f"{each.board} {each.rank} {each.points} {each.margin}" for each in rank_individuals(t)],
    )


def test_a_seeded_drop_in_with_a_pause_a_leaver_and_a_latecomer(time_machine):
    players, chance = make_players(7), random.Random("drop-in")
    tournament = new_tournament(
        players[:6], format="drop-in", pace="interval", ranking="average", seed="drop-in"
    )
    drop_in.pair_now(tournament, by=None)
    happenings = {
        2: lambda: entries.admit(tournament, players[6:], by=None),
        4: lambda: drop_in.set_paused(tournament, "p1", True, by=None),
        7: lambda: entries.withdraw(tournament, "p2", by=None),
        9: lambda: drop_in.set_paused(tournament, "p1", False, by=None),
        12: lambda: drop_in.close(tournament, by=None),
    }
    for step in count():
        time_machine.shift(60)
        happenings.get(step, lambda: None)()
        if (t := tournament_of(tournament)).status == "finished":
            break
        results.enter_result(
            tournament, *chance.choice(t.unfinished).key, made_up_totals(t.plan.terms, chance), by=None
        )

    check_event("drop-in", t)


def check_event(name, t, more=()):
    names = entrants_by_id(t)
    table = [
        f"{row.rank} {names[row.player] if t.teams else row.player} {row.points} "
        + "".join(
            f"{key}={value} " for key in ("group", "board_points", "average") if (value := getattr(row, key))
        )
        + " ".join(f"{k}={v.value}" for k, v in row.tie_breaks.items())
        for row in find_standings(t)
    ]
    check_against_record(name, [*table, *more, *list_events(f"tournament:{t.id}")])


@pytest.mark.parametrize("rule_set", ["classic", "rubicon", "au-cent"])
def test_a_seeded_deal(rule_set, ann, bill):
    game = play_on(new_game(ann, bill, Terms(rule_set, {"deals": 1}), seed=rule_set))

    check_against_record(rule_set, list_events(f"game:{game.id}"))
