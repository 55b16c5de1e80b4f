from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.models import Notice
from accounts.players.services import computer_players
from games.domain.terms import Terms
from games.models import Game
from games.services import play
from piquet_site.core import uptime
from tests.support.background import assert_log_is_sound, at_once, run_sweeps
from tests.support.games import play_on, sit_down, state_of
from tests.support.tournaments import finish_round, new_tournament, points_of, start_next, tournament_of
from tournaments.services import organising, rounds
from tournaments.services.games import CHANGED_GAMES
from tournaments.tasks import advance_tournament

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)


@pytest.fixture
def now(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    return timezone.now()


def rounds_after_sweep(tournament):
    run_sweeps()
    return len(tournament_of(tournament).rounds)


def test_the_sweep_runs_a_whole_tournament_from_its_time(now, time_machine):
    plan = {
        "venue": "online",
        "pace": "interval",
        "interval": 30,
        "rounds": 2,
        "games": 2,
        "starts_at": now + HOUR,
    }
    tournament = new_tournament(computer_players("club", 5), **plan)
    assert rounds_after_sweep(tournament) == 0

    for seconds, expected in [(3600, 1), (29, 1), (1, 2)]:
        time_machine.shift(seconds)
        assert rounds_after_sweep(tournament) == expected

    assert (tournament_of(tournament).status, Game.objects.count()) == ("finished", 8)
    assert_log_is_sound()


@pytest.mark.django_db(transaction=True)
def test_a_round_started_six_times_at_once_starts_once(olga, ann, bill, cara, now, time_machine):
    tournament = new_tournament(
        [olga, ann, bill, cara], venue="online", pace="interval", starts_at=now + HOUR
    )
    time_machine.shift(HOUR)

    answers = at_once(
        lambda: rounds.start_round(tournament, 1, by=olga), *[lambda: advance_tournament(tournament)] * 5
    )

    assert answers == [None] * 6
    assert (len(tournament_of(tournament).rounds), Game.objects.count()) == (1, 2)
    assert sorted(Notice.objects.values_list("player__name", flat=True)) == ["Ann", "Bill", "Cara", "Olga"]


def test_a_finished_game_reported_twice_leaves_the_round_open(olga, ann, bill, cara):
    tournament = new_tournament([olga, ann, bill, cara], venue="online", pace="interval", interval=0)
    match = start_next(tournament).matches[1]
    play.resign(match.games[0].id, match.players[0])

    advance_tournament(tournament)
    advance_tournament(tournament)

    t = tournament_of(tournament)
    assert (len(t.rounds), [each.table for each in t.unfinished], sum(points_of(tournament).values())) == (
        1,
        [2],
        1,
    )


def test_the_standings_catch_up_when_the_message_after_the_last_card_is_lost(ann, bill):
    tournament = new_tournament([ann, bill], venue="online", rounds=1)
    game_id = start_next(tournament).matches[1].games[0].id
    sit_down(game_id)
    play_on(game_id)
    assert sum(points_of(tournament).values()) == 0

    run_sweeps()

    assert points_of(tournament)[Game.objects.get().winner.name] == 1
    assert not CHANGED_GAMES.subjects().exists()
    assert_log_is_sound()


def test_a_publication_that_rolls_back_sends_nothing(ann, bill, mailoutbox):
    tournament = new_tournament([ann, bill])
    with transaction.atomic():
        start_next(tournament)
        assert Notice.objects.count() == 2
        transaction.set_rollback(True)

    run_sweeps()

    assert (Notice.objects.count(), mailoutbox, tournament_of(tournament).rounds) == (0, [], ())


def test_only_an_online_no_show_is_forfeited(ann, bill, now, time_machine):
    online, paper = (
        new_tournament([ann, bill], venue=venue, rounds=1, games=3) for venue in ("online", "paper")
    )
    play.say_ready(start_next(online).matches[1].games[0].id, ann.player_id)
    start_next(paper)

    time_machine.shift(HOUR)
    run_sweeps()

    assert (points_of(online), tournament_of(online).status) == ({"Ann": 1, "Bill": 0}, "finished")
    assert len(tournament_of(paper).unfinished) == 1


def test_players_are_reminded_once_an_hour_before(ann, bill, now, time_machine):
    new_tournament([ann, bill], starts_at=now + 24 * HOUR)

    for shift, notices in [(22 * HOUR, 0), (HOUR, 2), (HOUR / 2, 2)]:
        time_machine.shift(shift)
        run_sweeps()
        assert Notice.objects.filter(kind="reminder").count() == notices


def test_when_time_is_called_the_deal_is_finished_and_the_higher_total_wins(ann, bill, now, time_machine):
    plan = {"venue": "online", "rounds": 1, "games": 3, "terms": Terms("rubicon"), "round_length": 600}
    tournament = new_tournament([ann, bill], **plan)
    game_id = start_next(tournament).matches[1].games[0].id
    sit_down(game_id)
    time_machine.shift(600)

    run_sweeps()
    game = play_on(game_id)
    run_sweeps()

    assert (game.cards.number, game.outcome.ending) == (1, "played")
    assert (tournament_of(tournament).status, Game.objects.count()) == ("finished", 1)


def test_the_first_dealer_takes_turns_within_a_match(ann, bill):
    tournament = new_tournament([ann, bill], rounds=1, games=3, terms=Terms("rubicon"))
    start_next(tournament)
    finish_round(tournament)

    games = tournament_of(tournament).match_at(1, 1).games

    assert [state_of(game.id).setup.first_dealer for game in games] == [0, 1, 0]


def test_after_three_hours_down_overdue_rounds_run_in_order_with_full_time_to_appear(
    ann, bill, now, time_machine
):
    plan = {"pace": "times", "starts_at": now + HOUR, "round_times": (now + 2 * HOUR,), "rounds": 2}
    online, paper = (new_tournament([ann, bill], venue=venue, **plan) for venue in ("online", "paper"))
    uptime.beat()
    time_machine.shift(3 * HOUR)
    uptime.beat()

    assert rounds_after_sweep(online) == 1
    game = Game.objects.get()
    assert game.due_at == timezone.now() + timedelta(minutes=10)
    play.resign(game.id, ann.player_id)
    assert rounds_after_sweep(online) == 2

    assert (tournament_of(paper).paused, tournament_of(paper).rounds) == (True, ())
    organising.set_paused(paper, False, by=None)
    assert len(tournament_of(paper).rounds) == 1
