"""Whatever the desk does, in whatever order, the event can be finished and equals its rebuild."""

from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games.models import Game
from piquet_base.errors import Refusal
from tests.support.background import assert_log_is_sound
from tests.support.tournaments import finish_round, new_players, new_tournament, tournament_of
from tournaments.conduct import agenda, entries, organising, results, rounds
from tournaments.conduct.table import find_standings

PLANS = [
    {"format": "swiss", "rounds": 3},
    {"format": "swiss", "rounds": 2, "playoff": 4, "third_place": True},
    {"format": "round-robin", "playoff": 2},
    {"format": "double-round-robin"},
    {"format": "knockout", "third_place": True},
    {"format": "double-knockout"},
]
PICK = st.integers(0, 99)
TOTALS = st.sampled_from([(105, 60), (60, 105), (80, 80)])
BY = {"by": None}
WHY = {"by": None, "reason": "A reason"}


class Evening(RuleBasedStateMachine):
    plan: dict

    @initialize(
        size=st.integers(2, 6), games=st.sampled_from([1, 1, 3]), review=st.booleans(), alone=st.booleans()
    )
    def set_up(self, size, games, review, alone):
        self.atomic = transaction.atomic()
        self.atomic.__enter__()
        self.players = new_players(size + 1)
        pace = {"pace": "interval", "interval": 0} if alone else {}
        self.id = new_tournament(
            self.players[:size], games=games, best_of=True, review=review, **pace, **self.plan
        )

    @property
    def t(self):
        return tournament_of(self.id)

    def player(self, pick):
        return self.players[pick % len(self.players)]

    def attempt(self, service, *args, **kwargs):
        with suppress(Refusal):
            service(self.id, *args, **kwargs)

    def at_a_table(self, pick, service, *args, **kwargs):
        if matches := list(self.t.matches):
            self.attempt(service, *matches[pick % len(matches)].key, *args, **kwargs)

    @rule(draft=st.booleans())
    def pair(self, draft):
        self.attempt(rounds.draft_round if draft else rounds.start_round, len(self.t.rounds) + 1, **BY)

    @rule()
    def play_a_round(self):
        self.pair(draft=False)
        finish_round(self.id)

    @rule(pick=PICK, totals=TOTALS)
    def enter_or_correct(self, pick, totals):
        self.at_a_table(pick, results.enter_result, totals, **WHY)

    @rule(pick=PICK, winner=st.sampled_from([0, 1, None]))
    def forfeit(self, pick, winner):
        self.at_a_table(pick, results.forfeit, winner, **WHY)

    @rule(pick=PICK)
    def lift_forfeit(self, pick):
        self.at_a_table(pick, results.lift_forfeit, **WHY)

    @rule(pick=PICK, leaves=st.booleans())
    def come_or_go(self, pick, leaves):
        if leaves:
            self.attempt(entries.withdraw, self.player(pick).id, **BY)
        else:
            self.attempt(entries.admit, [self.player(pick)], **BY)

    @rule(pick=PICK, spare=st.booleans(), table=st.none() | st.integers(1, 3))
    def note_seating(self, pick, spare, table):
        self.attempt(entries.note_seating, self.player(pick).id, spare=spare, table=table, **BY)

    @rule(pick=PICK, kind=st.sampled_from(["half-bye", "absent", None]))
    def request_bye(self, pick, kind):
        self.attempt(entries.request_bye, self.player(pick).id, len(self.t.rounds) + 1, kind, **BY)

    @rule(first=PICK, second=PICK)
    def swap(self, first, second):
        self.attempt(rounds.swap_players, self.player(first).id, self.player(second).id, **WHY)

    @rule(service=st.sampled_from([rounds.take_back_round, rounds.call_time]))
    def stop_the_round(self, service):
        self.attempt(service, len(self.t.rounds), **BY)

    @rule(count=st.integers(1, 4))
    def set_rounds(self, count):
        self.attempt(organising.set_rounds, count, **BY)

    @rule(paused=st.booleans())
    def pause(self, paused):
        self.attempt(organising.set_paused, paused, **BY)

    @rule(replay=st.booleans())
    def rule_on_bracket(self, replay):
        self.attempt(results.rule_on_bracket, replay=replay, **WHY)

    @invariant()
    def everyone_has_one_place_and_every_open_game_a_match(self):
        t = self.t
        ranked = [row.player for row in find_standings(t)]
        assert len(ranked) == len(set(ranked))
        open_games = {game.id for match in t.matches for game in match.games if game.outcome is None}
        assert open_games == set(Game.objects.unfinished().values_list("id", flat=True))

    def teardown(self):
        if not hasattr(self, "atomic"):
            return
        try:
            self.finish()
            assert not Game.objects.unfinished().exists()
            assert_log_is_sound()
        finally:
            transaction.set_rollback(True)
            self.atomic.__exit__(None, None, None)

    def finish(self):
        """Do whatever the desk says is next."""
        for _ in range(60):
            match agenda.find_hindrance(t := self.t):
                case "over":
                    return
                case "ruling":
                    results.rule_on_bracket(self.id, replay=True, **WHY)
                case "results":
                    finish_round(self.id)
                case "too-few":
                    self.call_everyone_back(t)
                case _:
                    rounds.draft_round(self.id, len(t.rounds) + 1, **BY)
                    rounds.start_round(self.id, len(t.rounds) + 1, **BY)
        raise AssertionError(f"It never finished: {agenda.find_hindrance(self.t)}")

    def call_everyone_back(self, t):
        for player in self.players:
            self.attempt(entries.admit, [player], **BY)
            self.attempt(entries.note_seating, player.id, spare=False, **BY)
            self.attempt(entries.request_bye, player.id, len(t.rounds) + 1, None, **BY)


@pytest.mark.django_db
@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: "-".join(map(str, plan.values())))
def test_random_desk_actions_always_end_in_a_finished_event(plan):
    options = settings(
        max_examples=8,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(type("Evening", (Evening,), {"plan": plan}), settings=options)
