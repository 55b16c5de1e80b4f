"""Whatever the desk does, in whatever order, twice over or from a stale page, the event ends sound."""

from contextlib import suppress
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.models import Game, StoredEvent
from games.services.paper import report_result
from games.services.recording import record_game
from piquet_site.core import ids
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound
from tests.support.desk_forms import TOTALS, WHY, fill_in, suits
from tests.support.formats import toy_formats
from tests.support.tournaments import (
    finish_round,
    new_players,
    new_team_event,
    new_tournament,
    tournament_of,
)
from tournaments.desk.access import open_desk
from tournaments.desk.actions.base import CheckedAction
from tournaments.desk.actions.results import OnMatch
from tournaments.desk.history.timeline import load_timeline
from tournaments.desk.serializers import DeskSerializer, describe_desk
from tournaments.domain import schedule
from tournaments.domain.standings import find_standings
from tournaments.formats import FORMATS
from tournaments.ladders.actions import ALL_DESK_ACTIONS as ACTIONS
from tournaments.ladders.services import digest_order
from tournaments.services import entries, results, rounds, teams
from tournaments.services.advance import advance
from tournaments.services.games import context_of


def list_plans():
    """Each registered format and the toy one: alone, and with a playoff where it can have one. Then teams."""
    with toy_formats():
        for key, each in FORMATS.items():
            if each.stage.needs_teams:
                yield {"format": key, "boards": 2}
            elif each.stage.has_groups:
                yield {"format": key, "qualify": 1}
                yield {"format": key, "qualify": 2, "third_place": True}
            elif each.stage.takes_challenges:
                yield {"format": key}
            else:
                yield {"format": key, "rounds": 3, "third_place": True}
            if each.stage.allows_playoff:
                playoff = 4 if each.stage.has_chosen_rounds else 2
                yield {"format": key, "rounds": 2, "playoff": playoff, "third_place": True}
    yield {"format": "swiss", "rounds": 2, "playoff": 2, "boards": 2}
    yield {"format": "knockout", "boards": 2}


PICK = st.integers(0, 99)
BY = {"by": None}
#: Whether an action is sent from the second laptop, whose page is not redrawn.
STALE = st.sampled_from([False, False, True])


def what_counts(t):
    return (
        t.rounds,
        t.draft and t.draft.sheet,
        t.entries,
        t.plan,
        t.tie_rulings,
        t.status,
        t.arranged_groups,
        t.teams,
        t.closed,
    )


class Evening(RuleBasedStateMachine):
    plan: dict
    organiser: object
    desk = checked = None

    @initialize(
        size=st.integers(2, 6),
        games=st.sampled_from([1, 1, 3]),
        review=st.booleans(),
        alone=st.booleans(),
        venue=st.sampled_from(["paper", "paper", "online"]),
        played=st.integers(0, 3),
    )
    def set_up(self, size, games, review, alone, venue, played):
        self.atomic = transaction.atomic()
        self.atomic.__enter__()
        stage, self.second_laptop = FORMATS[self.plan["format"]].stage, None
        size = 2 if stage.needs_teams else size + 2 * stage.has_groups
        plan = (
            self.plan
            | {"review": review, "venue": venue}
            | ({"pace": "interval", "interval": 0} if alone else {})
        )
        if "boards" in plan:
            self.id, self.players = new_team_event(min(size, 4), **plan), new_players(2)
        else:
            self.players = new_players(size + 1)
            self.id = new_tournament(self.players[:size], games=games, best_of=True, **plan)
        for _ in range(played):
            self.play_a_round()
        self.redraw_the_second_laptop()

    @property
    def t(self):
        return tournament_of(self.id)

    def page(self, stale):
        if stale:
            return self.second_laptop
        if not self.desk or self.desk.t != self.t:  # The tournament's row changes only with its state.
            self.desk = open_desk(self.t.slug, self.organiser)
        return replace(self.desk)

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
        if issubclass(action, CheckedAction):
            data["seen"] = action.subject(page, **data).token
        elif name == "set-rung":
            data["seen"] = digest_order(page.t)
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

    def do(self, name, stale=False, pick=0, other=0):
        page = self.page(stale)
        if data := fill_in(page.t, self.players, pick, other)[name]:
            if name == "count-game":
                data = {"game": self.record_a_game(pick, TOTALS[other % 3])}
            self.act(page, name, **data)

    def record_a_game(self, pick, totals):
        pair = self.players[pick % 2], self.players[pick % 2 + 1]
        return record_game(pair, totals, by=self.organiser.player, as_organiser=True, insist=True)

    @rule()
    def look_at_the_desk_and_its_history(self):
        assert DeskSerializer(describe_desk(self.page(stale=False))).data["status"] == self.t.status
        assert load_timeline(self.id).state == self.t

    @rule()
    def redraw_the_second_laptop(self):
        self.second_laptop, self.reported = self.page(stale=False), False
        self.second_laptop.fetch_games(self.t.matches)

    @rule()
    def play_a_round(self):
        if (t := self.t).plan.stage.takes_challenges:
            for above, below in zip(t.rungs.order[::2], t.rungs.order[1::2], strict=False):
                self.act(self.page(stale=False), "challenge", player=below, opponent=above)
        else:
            self.do("publish-round" if t.plan.has_rounds else "pair-now")
        self.redraw_the_second_laptop()
        if not self.t.cancelled:
            finish_round(self.id)

    @rule(pick=PICK, seat=st.sampled_from([0, 1]), totals=st.sampled_from(TOTALS))
    def report_by_phone(self, pick, seat, totals):
        if matches := [match for match in self.t.unfinished if match.open_game]:
            match = matches[pick % len(matches)]
            with suppress(Refusal):
                report_result(match.open_game.id, match.players[seat], totals)
            advance(self.id)
            self.reported = True

    @invariant()
    def everyone_has_one_place_and_every_game_that_counts_a_match(self):
        if self.checked == (events := StoredEvent.objects.count()):  # A refusal leaves nothing new to check.
            return
        t, self.checked = self.t, events
        ranked = [row.player for row in find_standings(t)]
        assert len(ranked) == len(set(ranked))
        for each in t.rounds:
            at_boards = [
                player for match in each.matches.values() if not match.decider for player in match.players
            ]
            assert each.in_bracket or len(at_boards) == len(set(at_boards))
            seated = [player for match in each.meetings.values() for player in match.players]
            assert each.in_bracket or len({*seated, *each.sheet.sit_outs}) == len(seated) + len(
                each.sheet.sit_outs
            )
        if not t.plan.has_rounds:
            in_play = [match for match in t.unfinished if match.how != "recorded" and not match.decided_at]
            assert len({match.table for match in in_play}) == len(in_play)
            assert len({player for match in in_play for player in match.players}) == 2 * len(in_play)
        open_games = {game.id for match in t.matches for game in match.games if game.outcome is None}
        in_play = set(Game.objects.unfinished().values_list("id", flat=True))
        assert in_play == (set() if t.cancelled else open_games)
        counted = {game.id for match in t.matches for game in match.standing_games} - open_games
        scored = Game.objects.with_a_score().filter(context=context_of(t))  # Not one recorded outside it.
        assert t.ended_early or counted == set(scored.values_list("id", flat=True))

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
                    self.do("settle-tie")
                case "ruling":
                    results.rule_on_bracket(self.id, replay=True, **BY, **WHY)
                case "results":
                    finish_round(self.id)
                case "no-rounds":
                    self.do("cancel" if t.status == "open" else "close-play", pick=4)
                    if not self.t.cancelled:
                        finish_round(self.id)
                case "too-few":
                    self.call_everyone_back(t)
                case _:
                    rounds.draft_round(self.id, len(t.rounds) + 1, **BY)
                    rounds.start_round(self.id, len(t.rounds) + 1, **BY)
        raise AssertionError(f"It never finished: {schedule.find_blocker(self.t)}")

    def call_everyone_back(self, t):
        for team in t.teams:
            with suppress(Refusal):
                teams.readmit_team(self.id, team, **BY)
                entries.change_seating(self.id, team, spare=False, **BY)
                entries.request_bye(self.id, team, len(t.rounds) + 1, None, **BY)
        if not t.rounds:  # Too few may be left for the format, or for one of its groups.
            self.do("reset-groups")
            self.tries = getattr(self, "tries", 0) + 1
            if self.tries > 1:
                self.do("cancel", pick=4)
        for player in self.players:
            with suppress(Refusal):
                entries.admit(self.id, [player], **BY)
                entries.change_seating(self.id, player.id, spare=False, **BY)
                entries.request_bye(self.id, player.id, len(t.rounds) + 1, None, **BY)


def make_rule(name):
    def send(self, stale, pick, other):
        self.do(name, stale, pick, other)

    send.__name__ = name.replace("-", "_") + "_at_the_desk"
    return send.__name__, rule(stale=STALE, pick=PICK, other=PICK)(send)


@pytest.mark.parametrize(
    "plan", [{"format": "swiss"}, {"format": "drop-in"}, {"format": "swiss", "boards": 2}]
)
def test_an_action_that_does_not_suit_the_format_changes_nothing(plan, olga):
    evening = Evening()
    evening.organiser, evening.players, evening.second_laptop = olga, new_players(4), None
    evening.id = new_team_event(2, **plan) if "boards" in plan else new_tournament(evening.players, **plan)
    evening.do("publish-round" if evening.t.plan.has_rounds else "pair-now")
    before = evening.t
    for name in ACTIONS:
        if not suits(name, plan):
            evening.do(name, pick=4, other=1)
    assert evening.t == before


@pytest.mark.django_db
@pytest.mark.parametrize("plan", list(list_plans()), ids=lambda plan: "-".join(map(str, plan.values())))
def test_random_desk_actions_always_end_in_a_finished_event(plan, olga):
    options = settings(
        max_examples=8,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],  # Shrinking an evening takes minutes.
        suppress_health_check=list(HealthCheck),
    )
    with toy_formats():
        rules = dict(make_rule(name) for name in ACTIONS if suits(name, plan))
        machine = type("Evening", (Evening,), {"plan": plan, "organiser": olga, **rules})
        run_state_machine_as_test(machine, settings=options)
