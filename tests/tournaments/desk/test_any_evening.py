"""Whatever the desk does, in whatever order, twice over or from a stale page, the event ends sound."""

from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games.models import Game, StoredEvent
from games.services.paper import report_result
from piquet_site.core import ids
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound
from tests.support.formats import toy_formats
from tests.support.tournaments import finish_round, new_players, new_tournament, play_rounds, tournament_of
from tournaments.desk.access import open_desk
from tournaments.desk.actions import ACTIONS
from tournaments.desk.actions.base import CheckedAction
from tournaments.desk.actions.results import OnMatch
from tournaments.domain import schedule
from tournaments.domain.standings import find_standings
from tournaments.formats import FORMATS
from tournaments.services import entries, results, rounds
from tournaments.services.advance import advance


def list_plans():
    """Each registered format and the toy one: alone, and with a playoff where it can have one."""
    with toy_formats():
        for key, each in FORMATS.items():
            yield {"format": key, "rounds": 3, "third_place": True}
            if each.stage.allows_playoff:
                playoff = 4 if each.stage.has_chosen_rounds else 2
                yield {"format": key, "rounds": 2, "playoff": playoff, "third_place": True}


PICK = st.integers(0, 99)
TOTALS = [(105, 60), (60, 105), (80, 80)]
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
        self.players, self.second_laptop = new_players(size + 1), None
        pace = {"pace": "interval", "interval": 0} if alone else {}
        self.id = new_tournament(
            self.players[:size], games=games, best_of=True, review=review, venue=venue, **pace, **self.plan
        )
        for _ in range(played):
            self.play_a_round()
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
        if issubclass(action, CheckedAction):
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

    def fill_in(self, t, pick, other):
        """What each action's form might hold, by the action's name. None sends nothing this time."""
        player, second, yes = self.player(pick), self.player(other), bool(other % 2)
        last, coming = {"round": len(t.rounds) or 1}, {"round": len(t.rounds) + 1}
        table = game = None
        if matches := list(t.matches):
            match = matches[pick % len(matches)]
            table = game = {"round": match.round, "table": match.table, **WHY}
            if match.games and pick % 3:
                game = table | {"game": match.games[pick % len(match.games)].id}
        tie, totals = schedule.find_open_tie(t), TOTALS[other % 3]
        through = tie and list((tie.players * 2)[pick % len(tie.players) :][: tie.places])
        return {
            "admit": {"players": [player]},
            "rename-player": {"player": player, "name": f"Q{pick}"},
            "remove-player": {"player": player, "from_club": False},
            "add-computers": {"count": 1},
            "add-spare": {"player": player},
            "check-in": {"players": [player]},
            "withdraw": {"player": player, "forfeit": True},
            "seat": {"player": player, "spare": yes, "table": other // 2 % 4 or None},
            "request-bye": {"player": player, "kind": ["half-bye", "absent", None][other % 3], **coming},
            "keep-apart": {"first": player, "second": second},
            "draft-round": coming,
            "swap": {"first": player, "second": second, **WHY},
            "set-table-venue": {"table": 1 + pick % 2, "paper": yes},
            "publish-round": coming,
            "take-back-round": last,
            "call-time": last,
            "enter-result": game and game | {"first": totals[0], "second": totals[1], "insist": True},
            "clear-result": game,
            "forfeit": table and table | {"winner": [0, 1, None][other % 3]},
            "lift-forfeit": table,
            "rule-on-bracket": {"replay": yes, **WHY},
            "settle-tie": tie and {"method": "game", "through": through},
            "set-rounds": {"rounds": 1 + pick % 4},
            "pause": {"paused": yes},
            # Seldom, as nothing can follow them.
            "finish": WHY if pick % 5 == 4 else None,
            "cancel": WHY if pick % 5 == 4 else None,
        }

    def do(self, name, stale=False, pick=0, other=0):
        page = self.page(stale)
        if data := self.fill_in(page.t, pick, other)[name]:
            self.act(page, name, **data)

    @rule()
    def redraw_the_second_laptop(self):
        self.second_laptop, self.reported = self.page(stale=False), False
        self.second_laptop.fetch_games(self.t.matches)

    @rule()
    def play_a_round(self):
        self.do("publish-round")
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
        t = self.t
        ranked = [row.player for row in find_standings(t)]
        assert len(ranked) == len(set(ranked))
        for each in t.rounds:
            seated = [player for match in each.matches.values() for player in match.players]
            assert each.in_bracket or len({*seated, *each.sheet.sit_outs}) == len(seated) + len(
                each.sheet.sit_outs
            )
        open_games = {game.id for match in t.matches for game in match.games if game.outcome is None}
        in_play = set(Game.objects.unfinished().values_list("id", flat=True))
        assert in_play == (set() if t.cancelled else open_games)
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
                    self.do("settle-tie")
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
                entries.change_seating(self.id, player.id, spare=False, **BY)
                entries.request_bye(self.id, player.id, len(t.rounds) + 1, None, **BY)


def add_rule(name):
    def send(self, stale, pick, other):
        self.do(name, stale, pick, other)

    send.__name__ = name.replace("-", "_") + "_at_the_desk"
    setattr(Evening, send.__name__, rule(stale=STALE, pick=PICK, other=PICK)(send))


for action_name in ACTIONS:
    add_rule(action_name)


@pytest.mark.django_db
def test_no_action_is_missed():
    evening = Evening()
    evening.players = new_players(2)
    t = play_rounds(new_tournament(evening.players, rounds=1))
    forms = evening.fill_in(t, pick=4, other=0)
    assert forms.keys() == ACTIONS.keys()
    assert [name for name, data in forms.items() if not data] == ["settle-tie"]  # There is no tie.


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
        run_state_machine_as_test(
            type("Evening", (Evening,), {"plan": plan, "organiser": olga}), settings=options
        )
