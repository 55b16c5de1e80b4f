"""Whatever the desk does, in whatever order, twice over or from a stale page, the event ends sound."""

from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games.models import Game, StoredEvent
from games.services.paper import report_result
from piquet_site.core import ids
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound
from tests.support.tournaments import finish_round, new_players, new_tournament, tournament_of
from tournaments.desk.access import open_desk
from tournaments.desk.actions import ACTIONS
from tournaments.desk.actions.base import CarefulAction
from tournaments.desk.actions.results import OnMatch
from tournaments.domain import schedule
from tournaments.domain.standings import find_standings
from tournaments.services import entries, results, rounds
from tournaments.services.advance import advance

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
WHY = {"reason": "A reason"}
#: Whether an action is sent from the second laptop, whose page is not redrawn.
STALE = st.sampled_from([False, False, True])


def what_counts(t):
    return t.rounds, t.draft and t.draft.sheet, t.entries, t.plan, t.tie_rulings, t.status


class Evening(RuleBasedStateMachine):
    plan: dict
    organiser: object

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
        self.redraw_the_second_laptop()

    @property
    def t(self):
        return tournament_of(self.id)

    def player(self, pick):
        return self.players[pick % len(self.players)].id

    def page(self, stale):
        return self.second_laptop if stale else open_desk(self.t.slug, self.organiser)

    def send(self, name, data):
        """The refusal's code and what came with it, if it is refused; which must change nothing."""
        before = StoredEvent.objects.count()
        try:
            ACTIONS[name](data=data).run(self.page(stale=False))
        except Refusal as refusal:
            assert StoredEvent.objects.count() == before
            return refusal.extra | {"code": refusal.code}
        return None

    def act(self, page, name, /, **data):
        """As the page would, going ahead if it is asked to; and then the same again."""
        action, before = ACTIONS[name], self.t
        if issubclass(action, CarefulAction):
            data["seen"] = action.subject(page, **data).token
        data["key"] = ids.new_id()
        if (refusal := self.send(name, data)) and refusal["code"] == "has-consequences":
            data["accept"] = refusal["accept"]
            refusal = self.send(name, data)
            assert refusal is None
        if refusal:
            assert (
                refusal["code"] != "changed"
                or page.t != before
                or (page is self.second_laptop and self.reported)
            )
            return
        self.check_what_was_seen(page.t, before, name, data)
        events = StoredEvent.objects.count()
        assert self.send(name, data) is None
        assert StoredEvent.objects.count() == events
        if "seen" in data:  # The other desk does the same, from the same page.
            once = self.t
            self.send(name, data | {"key": ids.new_id()})
            assert what_counts(self.t) == what_counts(once)

    def check_what_was_seen(self, seen, before, name, data):
        if issubclass(ACTIONS[name], OnMatch):
            shown, real = (t.match_at(data["round"], data["table"]) for t in (seen, before))
            assert (shown.players, shown.forfeit, shown.games) == (real.players, real.forfeit, real.games)
        elif name == "publish-round" and seen.draft:
            assert self.t.rounds[data["round"] - 1].sheet == seen.draft.sheet

    def at_a_table(self, stale, pick, name, **data):
        page = self.page(stale)
        if matches := list(page.t.matches):
            match = matches[pick % len(matches)]
            if name.endswith("-result") and match.games and pick % 3:
                data["game"] = match.games[pick % len(match.games)].id
            self.act(page, name, round=match.round, table=match.table, **data, **WHY)

    @rule()
    def redraw_the_second_laptop(self):
        self.second_laptop, self.reported = self.page(stale=False), False
        self.second_laptop.fetch_games(self.t.matches)

    @rule(stale=STALE, draft=st.booleans())
    def pair(self, stale, draft):
        page = self.page(stale)
        self.act(page, "draft-round" if draft else "publish-round", round=len(page.t.rounds) + 1)

    @rule()
    def play_a_round(self):
        self.pair(stale=False, draft=False)
        self.redraw_the_second_laptop()
        finish_round(self.id)

    @rule(stale=STALE, pick=PICK, totals=TOTALS)
    def enter_or_correct(self, stale, pick, totals):
        self.at_a_table(stale, pick, "enter-result", first=totals[0], second=totals[1], insist=True)

    @rule(stale=STALE, pick=PICK, winner=st.sampled_from([0, 1, None]))
    def forfeit(self, stale, pick, winner):
        self.at_a_table(stale, pick, "forfeit", winner=winner)

    @rule(stale=STALE, pick=PICK, name=st.sampled_from(["lift-forfeit", "clear-result"]))
    def undo(self, stale, pick, name):
        self.at_a_table(stale, pick, name)

    @rule(stale=STALE, pick=PICK, leaves=st.booleans())
    def come_or_go(self, stale, pick, leaves):
        if leaves:
            self.act(self.page(stale), "withdraw", player=self.player(pick), forfeit=True)
        else:
            self.act(self.page(stale), "admit", players=[self.player(pick)])

    @rule(stale=STALE, pick=PICK, spare=st.booleans(), table=st.none() | st.integers(1, 3))
    def note_seating(self, stale, pick, spare, table):
        self.act(self.page(stale), "seat", player=self.player(pick), spare=spare, table=table)

    @rule(stale=STALE, pick=PICK, kind=st.sampled_from(["half-bye", "absent", None]))
    def request_bye(self, stale, pick, kind):
        page = self.page(stale)
        self.act(page, "request-bye", player=self.player(pick), round=len(page.t.rounds) + 1, kind=kind)

    @rule(stale=STALE, first=PICK, second=PICK)
    def swap(self, stale, first, second):
        self.act(self.page(stale), "swap", first=self.player(first), second=self.player(second), **WHY)

    @rule(stale=STALE, name=st.sampled_from(["take-back-round", "call-time"]))
    def stop_the_round(self, stale, name):
        page = self.page(stale)
        self.act(page, name, round=len(page.t.rounds) or 1)

    @rule(stale=STALE, count=st.integers(1, 4))
    def set_rounds(self, stale, count):
        self.act(self.page(stale), "set-rounds", rounds=count)

    @rule(stale=STALE, paused=st.booleans())
    def pause(self, stale, paused):
        self.act(self.page(stale), "pause", paused=paused)

    @rule(stale=STALE, replay=st.booleans())
    def rule_on_bracket(self, stale, replay):
        self.act(self.page(stale), "rule-on-bracket", replay=replay, **WHY)

    @rule(stale=STALE, pick=PICK)
    def settle_a_tie(self, stale, pick):
        page = self.page(stale)
        if tie := schedule.find_open_tie(page.t):
            through = (tie.players * 2)[pick % len(tie.players) :][: tie.places]
            self.act(page, "settle-tie", method="game", through=list(through))

    @rule(stale=STALE, first=PICK, second=PICK)
    def see_to_a_player(self, stale, first, second):
        page, player = self.page(stale), self.player(first)
        name, data = [
            ("check-in", {"players": [player]}),
            ("add-spare", {"player": player}),
            ("keep-apart", {"first": player, "second": self.player(second)}),
            ("remove-player", {"player": player, "from_club": False}),
            ("rename-player", {"player": player, "name": f"Q{first}"}),
        ][second % 5]
        self.act(page, name, **data)

    @rule(pick=PICK, seat=st.sampled_from([0, 1]), totals=TOTALS)
    def report_by_phone(self, pick, seat, totals):
        if matches := [match for match in self.t.unfinished if match.open_game]:
            match = matches[pick % len(matches)]
            with suppress(Refusal):
                report_result(match.open_game.id, match.players[seat], totals)
            advance(self.id)
            self.reported = True

    @rule(stale=STALE, pick=PICK)
    def now_and_then_finish_early(self, stale, pick):
        if pick % 5 == 4:
            self.act(self.page(stale), "finish", **WHY)

    @invariant()
    def everyone_has_one_place_and_every_game_that_counts_a_match(self):
        t = self.t
        ranked = [row.player for row in find_standings(t)]
        assert len(ranked) == len(set(ranked))
        for each in t.rounds:
            seated = [player for match in each.matches.values() for player in match.players]
            assert each.in_bracket or len({*seated, *each.sheet.sit_outs}) == len(seated) + len(
                each.sheet.sit_outs
            )
        open_games = {game.id for match in t.matches for game in match.games if game.outcome is None}
        assert open_games == set(Game.objects.unfinished().values_list("id", flat=True))
        counted = {game.id for match in t.matches for game in match.standing_games} - open_games
        assert t.ended_early or counted == set(Game.objects.with_a_score().values_list("id", flat=True))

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
            match schedule.find_blocker(t := self.t):
                case "over":
                    return
                case "tie":
                    self.settle_a_tie(stale=False, pick=0)
                case "ruling":
                    results.rule_on_bracket(self.id, replay=True, **BY, **WHY)
                case "results":
                    finish_round(self.id)
                case "too-few":
                    self.call_everyone_back(t)
                case _:
                    rounds.draft_round(self.id, len(t.rounds) + 1, **BY)
                    rounds.start_round(self.id, len(t.rounds) + 1, **BY)
        raise AssertionError(f"It never finished: {schedule.find_blocker(self.t)}")

    def call_everyone_back(self, t):
        for player in self.players:
            with suppress(Refusal):
                entries.admit(self.id, [player], **BY)
                entries.note_seating(self.id, player.id, spare=False, **BY)
                entries.request_bye(self.id, player.id, len(t.rounds) + 1, None, **BY)


@pytest.mark.django_db
@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: "-".join(map(str, plan.values())))
def test_random_desk_actions_always_end_in_a_finished_event(plan, olga):
    options = settings(
        max_examples=8,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(
        type("Evening", (Evening,), {"plan": plan, "organiser": olga}), settings=options
    )
