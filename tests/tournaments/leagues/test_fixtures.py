from datetime import timedelta

import pytest

from accounts.models import Player
from games.domain.decisions import Annul
from games.services.disputes import Proposal, give_ruling
from games.services.paper import confirm_result, report_result
from games.services.play import resign, say_ready
from piquet_site.core import uptime
from piquet_site.core.errors import Conflict, Forbidden, Refusal
from piquet_site.core.models import Uptime
from tests.support.background import assert_log_is_sound, at_once, run_sweeps
from tests.support.games import sit_down, state_of
from tests.support.leagues import DAY, START, league_of, new_league, open_next
from tests.support.notices import told
from tests.support.tournaments import points_of
from tournaments.leagues.services import divisions, organising
from tournaments.leagues.services.fixtures import accept_offer, back_out, extend, make_offer, play_on_paper
from tournaments.services import entries, rounds

EVENING = START + 2 * DAY + timedelta(hours=10)
MINUTE = timedelta(minutes=1)


def game_of(pair):
    return divisions.load_match(pair.fixture)[1].games[-1].id


def agree(pair, ann, bill, **how):
    make_offer(*pair.ids, by=ann, times=[EVENING, EVENING + DAY], **how)
    accept_offer(*pair.ids, EVENING, by=bill)


def test_an_agreed_match_is_reminded_of_and_opens_at_its_time(pair, ann, bill, wait_until):
    assert told(ann) == [
        "Town League: you play in division 1 in season 1, from Mon 4 Jan 2027.",
        "Town League, round 1: arrange to play Bill by Sun 17 Jan 2027, 23:59 UTC.",
    ]
    Player.objects.filter(id=ann.player_id).update(time_zone="America/New_York")
    ann.player.refresh_from_db()
    agree(pair, ann, bill)
    accept_offer(*pair.ids, EVENING, by=bill)  # A second tap.

    wait_until(EVENING - 59 * MINUTE)
    assert told(ann)[-1].endswith("you play Bill on Wed 6 Jan 2027, 14:00 EST.")
    assert told(bill)[-1].endswith("you play Ann on Wed 6 Jan 2027, 19:00 UTC.")
    assert divisions.load_match(pair.fixture)[1].games == ()

    wait_until(EVENING)
    assert state_of(game_of(pair)).setup.terms.clock.seconds == 15 * 60
    sit_down(game_of(pair))
    resign(game_of(pair), ann.player_id)
    run_sweeps()
    assert pair.fixture.settled
    assert points_of(pair.fixture.division) == {"Bill": 1, "Ann": 0}
    assert_log_is_sound()


def test_a_slow_game_has_banks_that_fit_what_is_left_of_the_window(pair, ann, bill):
    make_offer(*pair.ids, by=ann, slow=True)
    accept_offer(*pair.ids, None, by=bill)
    clock = state_of(game_of(pair)).setup.terms.clock
    assert (clock.seconds, clock.per_move, pair.fixture.stage) == (5 * 86400, False, "playing")


def test_an_overdue_fixture_goes_to_the_only_player_who_offered(pair, ann, bill, wait_until):
    make_offer(*pair.ids, by=bill, times=[EVENING])
    wait_until(pair.fixture.closes_at - 2 * DAY)
    assert "needs a result by" in told(ann)[-1]
    wait_until(pair.fixture.closes_at - MINUTE)
    assert not pair.fixture.settled
    wait_until(pair.fixture.closes_at)
    assert points_of(pair.fixture.division) == {"Bill": 1, "Ann": 0}
    assert told(ann)[-1].endswith("goes to Bill.")


@pytest.mark.parametrize("case", ["neither offered", "offered too late", "the rule is both"])
def test_otherwise_both_forfeit(make_pair, ann, bill, clock, wait_until, case):
    pair = make_pair(overdue="both" if case == "the rule is both" else "offered")
    last_minute = pair.fixture.closes_at - MINUTE
    if case == "offered too late":
        clock.move_to(last_minute - 60 * MINUTE)
    for user in {"neither offered": [], "the rule is both": [ann, bill]}.get(case, [ann]):
        make_offer(*pair.ids, by=user, times=[last_minute])
    wait_until(pair.fixture.closes_at)
    assert pair.fixture.settled
    assert points_of(pair.fixture.division) == {"Ann": 0, "Bill": 0}


def test_offering_times_and_accepting_none_does_not_cost_a_rival_the_point(pair, olga, ann, bill, wait_until):
    make_offer(*pair.ids, by=ann, times=[EVENING])
    make_offer(*pair.ids, by=bill, times=[START + MINUTE])
    wait_until(pair.fixture.closes_at)
    assert pair.fixture.stage == "overdue"
    assert "is overdue. Enter its result or a forfeit" in told(olga)[-1]


def test_a_league_can_leave_overdue_fixtures_to_the_organiser(make_pair, wait_until):
    pair = make_pair(overdue="organiser")
    wait_until(START + 30 * DAY)
    assert pair.fixture.stage == "overdue"


def test_a_game_that_has_begun_is_never_forfeited(make_pair, ann, bill, wait_until):
    pair = make_pair()
    late = pair.fixture.closes_at - MINUTE
    make_offer(*pair.ids, by=ann, times=[late])
    accept_offer(*pair.ids, late, by=bill)
    wait_until(late)
    sit_down(game_of(pair))
    wait_until(late + 5 * MINUTE)
    assert (pair.fixture.stage, state_of(game_of(pair)).outcome) == ("playing", None)


def test_a_reported_result_waits_past_the_deadline_to_be_confirmed(pair, ann, bill, wait_until):
    game_id = play_on_paper(*pair.ids, by=ann)
    assert play_on_paper(*pair.ids, by=bill) == game_id
    report_result(game_id, ann.player_id, (104, 60))
    wait_until(pair.fixture.closes_at)
    assert pair.fixture.stage == "overdue"
    confirm_result(game_id, bill.player_id, (104, 60))
    run_sweeps()
    assert pair.fixture.settled
    assert sorted(points_of(pair.fixture.division).values()) == [0, 1]


def test_an_empty_paper_game_neither_blocks_online_play_nor_escapes_the_deadline(pair, ann, bill, wait_until):
    unused = play_on_paper(*pair.ids, by=bill)
    agree(pair, ann, bill)
    assert state_of(unused).outcome.ending == "annulled"
    back_out(*pair.ids, by=bill)
    play_on_paper(*pair.ids, by=bill)
    wait_until(pair.fixture.closes_at)
    assert points_of(pair.fixture.division) == {"Ann": 1, "Bill": 0}
    assert_log_is_sound()


def test_a_missed_time_can_be_arranged_again_and_else_counts_against_the_absent(pair, ann, bill, wait_until):
    agree(pair, ann, bill)
    wait_until(EVENING)
    say_ready(game_of(pair), bill.player_id)
    wait_until(EVENING + 31 * MINUTE)
    assert pair.fixture.stage == "unarranged"
    assert points_of(pair.fixture.division) == {"Ann": 0, "Bill": 0}
    wait_until(pair.fixture.closes_at)
    assert points_of(pair.fixture.division) == {"Bill": 1, "Ann": 0}
    assert_log_is_sound()


@pytest.mark.parametrize("before_deadline", [5 * DAY, MINUTE])
def test_accepting_a_time_at_the_last_minute_wins_no_forfeit(
    pair, olga, ann, bill, wait_until, before_deadline
):
    time = pair.fixture.closes_at - before_deadline
    make_offer(*pair.ids, by=ann, times=[time])
    wait_until(time - MINUTE)
    accept_offer(*pair.ids, time, by=bill)
    wait_until(time)
    say_ready(game_of(pair), bill.player_id)
    for moment in (time + 2 * MINUTE, time + 31 * MINUTE, time + 6 * DAY):
        wait_until(moment)
    assert pair.fixture.stage == "overdue"
    assert points_of(pair.fixture.division) == {"Ann": 0, "Bill": 0}
    assert len(told(olga)) == 1
    assert_log_is_sound()


def test_downtime_costs_nobody_their_match(pair, ann, bill, clock):
    agree(pair, ann, bill)
    closes_at = pair.fixture.closes_at
    Uptime.objects.create(start=START, end=START + DAY)
    clock.move_to(closes_at + 3 * DAY)
    uptime.beat()
    run_sweeps()
    assert pair.fixture.stage == "unarranged"
    assert pair.fixture.closes_at == closes_at + 4 * DAY
    assert "Town League, round 1: you now have until Thu 21 Jan 2027, 23:59 UTC to play Bill." in told(ann)


def test_an_organiser_extends_a_fixture_even_after_its_forfeit(pair, olga, ann, bill, wait_until):
    first, second = pair.fixture.closes_at + DAY, pair.fixture.closes_at + 9 * DAY
    make_offer(*pair.ids, by=ann, times=[EVENING])
    with pytest.raises(Forbidden):
        extend(*pair.ids, first, by=ann, reason="Please")
    extend(*pair.ids, first, by=olga, reason="Bill is ill")
    wait_until(first - MINUTE)
    assert not pair.fixture.settled
    wait_until(first)
    assert points_of(pair.fixture.division) == {"Ann": 1, "Bill": 0}

    extend(*pair.ids, second, by=olga, reason="Bill was in hospital")
    run_sweeps()
    assert (pair.fixture.stage, pair.fixture.closes_at) == ("unarranged", second)
    assert points_of(pair.fixture.division) == {"Ann": 0, "Bill": 0}
    game_id = play_on_paper(*pair.ids, by=bill)
    for user in (ann, bill):
        report_result(game_id, user.player_id, (104, 60))
    run_sweeps()
    with pytest.raises(Conflict, match="has its result"):
        extend(*pair.ids, second + DAY, by=olga, reason="Once more")
    assert_log_is_sound()


def test_a_game_annulled_in_play_is_arranged_afresh(pair, olga, ann, bill, wait_until):
    agree(pair, ann, bill)
    wait_until(EVENING)
    sit_down(game_of(pair))
    give_ruling(game_of(pair), olga, Proposal(Annul(), "Somebody else was playing for Ann"))
    run_sweeps()
    wait_until(EVENING + DAY)
    assert pair.fixture.stage == "unarranged"
    assert_log_is_sound()


def test_what_cannot_be_offered_or_accepted_is_refused(pair, ann, bill, cara):
    six = [EVENING + n * MINUTE for n in range(6)]
    for times, code in [
        ([], "bad-offer"),
        (six, "bad-offer"),
        ([START], "time-past"),
        ([START + 20 * DAY], "time-too-late"),
    ]:
        with pytest.raises(Refusal) as refused:
            make_offer(*pair.ids, by=ann, times=times)
        assert refused.value.code == code
    with pytest.raises(Forbidden):
        make_offer(*pair.ids, by=cara, times=[EVENING])
    make_offer(*pair.ids, by=ann, times=[EVENING])
    for user, time in [(ann, EVENING), (bill, EVENING + DAY), (bill, None)]:
        with pytest.raises(Conflict, match="not offering"):
            accept_offer(*pair.ids, time, by=user)


@pytest.mark.django_db(transaction=True)
def test_when_each_accepts_the_others_offer_at_once_only_one_time_stands(pair, ann, bill):
    make_offer(*pair.ids, by=ann, times=[EVENING])
    make_offer(*pair.ids, by=bill, times=[EVENING + DAY])
    outcomes = at_once(
        lambda: accept_offer(*pair.ids, EVENING, by=bill),
        lambda: accept_offer(*pair.ids, EVENING + DAY, by=ann),
    )
    assert sorted(type(each).__name__ for each in outcomes) == ["Conflict", "NoneType"]
    assert pair.fixture.agreed.starts_at == (EVENING if outcomes[0] is None else EVENING + DAY)


def test_a_fixture_whose_table_has_gone_does_not_hold_up_its_league(db, clock):
    league = new_league(4)
    (division,) = open_next(league).divisions
    rounds.take_back_round(division.tournament, 1, by=None)
    for player in division.players[:2]:
        entries.withdraw(division.tournament, player, by=None)
    rounds.draft_round(division.tournament, 1, by=None)
    rounds.start_round(division.tournament, 1, by=None)

    run_sweeps()

    assert [set(each.players) for each in league_of(league).open_fixtures] == [set(division.players[2:])]
    assert_log_is_sound()


def test_leaving_in_the_middle_of_a_game_resigns_it(pair, ann, bill, wait_until):
    agree(pair, ann, bill)
    wait_until(EVENING)
    sit_down(game_id := game_of(pair))

    organising.leave(pair.league_id, ann.player, by=ann, at_once=True)

    game = state_of(game_id)
    assert (game.outcome.ending, game.setup.players[game.outcome.winner]) == ("resigned", bill.player_id)
