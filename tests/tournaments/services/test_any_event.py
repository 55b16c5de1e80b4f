"""Whatever is done to an event of groups, teams or no rounds, it stays sound and can be played to its end."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest

from accounts.models import Player
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound
from tests.support.tournaments import new_team_event, new_tournament, tournament_of
from tournaments.domain import schedule
from tournaments.domain.standings import find_standings
from tournaments.domain.teams import rank_individuals
from tournaments.services import drop_in, ending, entries, results, rounds, teams
from tournaments.services.personal import withdraw_everywhere

EVENTS = {
    "groups": lambda: new_tournament(8, format="groups", groups=3, qualify=1, fill_bracket=True, seed="1"),
    "drop-in": lambda: new_tournament(5, format="drop-in", pace="interval", ranking="average", seed="1"),
    "team-swiss": lambda: new_team_event(5, rounds=2, playoff=2, seed="1"),
    "team-knockout": lambda: new_team_event(5, format="knockout", third_place=True, seed="1"),
    "all-against-all": lambda: new_team_event(2, 3, format="all-against-all", seed="1"),
}
TOTALS = [(105, 60), (60, 105), (100, 100), (1, 0)]
DESK = {"by": None, "reason": "Why not"}


def move_on(t, chance):
    if t.unfinished:
        results.enter_result(t.id, *chance.choice(t.unfinished).key, chance.choice(TOTALS), **DESK)
    elif schedule.find_open_tie(t):
        results.settle_tie(t.id, "lots", by=None)
    elif schedule.needs_ruling(t):
        results.rule_on_bracket(t.id, replay=True, **DESK)
    elif t.plan.has_rounds:
        if t.draft:
            rounds.draft_round(t.id, len(t.rounds) + 1, by=None)
        rounds.start_round(t.id, len(t.rounds) + 1, by=None)
    else:
        drop_in.pair_now(t.id, by=None)


def list_mishaps(t, chance):
    one, other = chance.sample(list(t.entries), 2)
    match, meeting = chance.choice(list(t.matches)), chance.choice(list(t.meetings))
    winner = chance.choice([0, 1, None])
    mishaps = [
        lambda: results.enter_result(t.id, *match.key, chance.choice(TOTALS), **DESK),
        lambda: results.forfeit(t.id, *match.key, winner, **DESK),
        lambda: results.lift_forfeit(t.id, *match.key, **DESK),
        lambda: match.games and results.clear_result(t.id, *match.key, match.games[-1].id, **DESK),
        lambda: results.rule_on_bracket(t.id, replay=False, **DESK),
        lambda: rounds.take_back_round(t.id, len(t.rounds), by=None),
        lambda: rounds.swap_players(t.id, one, other, **DESK),
        lambda: entries.withdraw(t.id, one, by=None),
        lambda: withdraw_everywhere([chance.choice(t.people)]),
        lambda: chance.random() < 0.3 and ending.finish(t.id, "Time", by=None),
    ]
    if t.teams:
        line_up = chance.sample([*t.teams[one].squad, *[""] * t.plan.team_boards], t.plan.team_boards)
        return [
            *mishaps,
            *[lambda: teams.set_line_up(t.id, len(t.rounds), one, line_up, by=None)] * 3,
            lambda: teams.forfeit_team_match(t.id, *meeting.key, winner, **DESK),
            lambda: teams.lift_team_forfeit(t.id, *meeting.key, **DESK),
            lambda: teams.readmit_team(t.id, one, by=None),
        ]
    return [
        *mishaps,
        lambda: entries.admit(t.id, [Player.objects.get(id=one)], by=None),
        lambda: drop_in.call_off(t.id, *match.key, by=None),
        lambda: drop_in.record(t.id, one, other, (105, 60), by=None),
        lambda: drop_in.set_paused(t.id, one, bool(winner), by=None),
    ]


def check(t):
    rows = find_standings(t)
    assert t.unfinished == [match for match in t.matches if not t.result_of(match)]
    assert all(match.open_game for match in t.unfinished)
    for meeting in t.meetings if t.teams and not t.ended_early else ():
        assert t.result_of(meeting) or any(match in t.unfinished for match in t.matches_in(meeting))
    if t.teams:
        assert {each.player for each in rank_individuals(t)} <= set(t.people)
    if not t.plan.has_rounds:  # What pairing keeps count of is what the standings find.
        wins = Counter(map(t.winner_of, t.matches))
        assert all(
            (t.attendance[r.player].games, t.attendance[r.player].wins) == (r.games, wins[r.player])
            for r in rows
        )


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(int(os.environ.get("PIQUET_SEEDS", "1"))))
@pytest.mark.parametrize("name", EVENTS)
def test_any_event_stays_sound_and_can_be_finished(name, seed, real_lots):
    tournament, chance = EVENTS[name](), random.Random(f"{name} {seed}")
    for _ in range(35):
        t = tournament_of(tournament)
        with suppress(Refusal):
            if any(t.matches) and chance.random() < 0.4:
                chance.choice(list_mishaps(t, chance))()
            else:
                move_on(t, chance)
        check(tournament_of(tournament))

    if not t.plan.has_rounds:
        drop_in.close(tournament, by=None)
    while (t := tournament_of(tournament)).status != "finished":
        if schedule.find_blocker(t) == "too-few":
            ending.finish(tournament, "Too few", by=None)
        else:
            move_on(t, chance)
    check(t)
    assert_log_is_sound()
