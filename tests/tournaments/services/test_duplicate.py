import pytest
from msgspec.structs import replace

from games.domain import decisions as d
from games.domain.terms import Terms, TimeControl
from games.models import Game, StoredEvent
from games.services import play
from games.services.disputes import Proposal, give_ruling
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.games import play_on, sit_down, state_of
from tests.support.tournaments import games_of, new_duplicate, new_tournament, start_next, tournament_of
from tournaments.domain.duplicate import as_duplicate, compare_round
from tournaments.domain.plan import Plan
from tournaments.domain.standings import find_standings
from tournaments.services import ending, entries, organising, results, rounds
from tournaments.standings import TieBreak

pytestmark = pytest.mark.django_db

STYLES = [("club", "random"), ("club", "club"), ("random", "club"), ("club", "club")]


def play_tables(game_ids):
    for game_id, bots in zip(game_ids, STYLES, strict=False):
        sit_down(game_id)
        play_on(game_id, bots=bots)
    run_sweeps()


def make_ruling(game_id, director, decision, reason):
    return give_ruling(game_id, director, Proposal(decision, reason))


def deals_of(game_id):
    cards = state_of(game_id).cards
    return [*cards.earlier, cards.deal]


def margins_of(game_id):
    return [deal.points[0] - deal.points[1] for deal in deals_of(game_id)]


def results_of(tournament_id):
    t = tournament_of(tournament_id)
    return [t.result_of(match) for match in t.rounds[-1].matches.values()]


@pytest.mark.parametrize("rule_set", ["classic", "rubicon", "au-cent"])
def test_every_table_gets_the_same_boards_whatever_randomness_it_sends(rule_set):
    games = games_of(new_duplicate(6, terms=Terms(rule_set)))
    for game_id in games:
        play.say_ready(game_id, state_of(game_id).setup.players[0], entropy=game_id)
    play_tables(games)

    first, *others = [[(deal.dealer, deal.dealt, deal.stock) for deal in deals_of(each)] for each in games]
    assert others == [first, first]
    assert [dealer for dealer, *_ in first] == [0, 1]
    assert_log_is_sound()


def test_the_sum_of_the_boards_decides_and_no_board_comes_again():
    cup = new_duplicate(6, board_cap=500)
    games = games_of(cup)
    play_tables(games)

    one, two, three = map(margins_of, games)
    lead = sum(a - round((b + c) / 2) for a, b, c in zip(one, two, three, strict=True))
    assert lead > 0
    assert (results_of(cup)[0].winner, results_of(cup)[0].lead) == (0, lead)
    assert results_of(cup)[2].winner == 1

    start_next(cup)
    play_tables(games_of(cup))
    assert not {deal.dealt for deal in deals_of(games[0])} & {
        deal.dealt for deal in deals_of(games_of(cup)[0])
    }
    assert tournament_of(cup).status == "finished"
    assert_log_is_sound()


def test_nothing_closes_until_the_last_table_has_finished():
    cup = new_duplicate(6)
    games = games_of(cup)
    play_tables(games[:2])

    assert [(game.status, game.outcome) for game in Game.objects.filter(id__in=games[:2])] == [
        ("held", None)
    ] * 2
    assert not StoredEvent.objects.filter(type__in=["game.closed", "game.seed_revealed"]).exists()
    assert results_of(cup) == [None] * 3
    assert_log_is_sound()

    play_tables(games[2:])
    assert {state_of(game_id).seed for game_id in games} == {tournament_of(cup).rounds[0].boards_seed}


def test_a_forfeit_stays_out_of_the_mean():
    cup = new_duplicate(8)
    games = games_of(cup)
    play_tables(games[:3])
    sit_down(games[3])
    play_on(games[3], until=lambda game: game.cards.number == 2)

    results.forfeit(cup, 1, 4, 0, by=None)

    t = tournament_of(cup)
    assert set(compare_round(t.rounds[0], t.plan)) == {1, 2, 3}
    assert (results_of(cup)[3].played, t.unfinished) == (False, [])
    assert_log_is_sound()


def test_whoever_leaves_while_other_tables_finish_keeps_the_match_that_they_played():
    cup = new_duplicate(6, boards=1)
    games = games_of(cup)
    play_tables(games[:1])

    entries.withdraw(cup, state_of(games[0]).setup.players[0], by=None)
    play_tables(games[1:])

    assert [result.played for result in results_of(cup)] == [True] * 3


def test_whoever_resigns_loses_but_the_boards_played_still_count():
    cup = new_duplicate(6)
    games = games_of(cup)
    sit_down(games[0])
    game = play_on(games[0], until=lambda game: game.cards.number == 2, bots=STYLES[0])
    play.resign(games[0], game.setup.players[0])
    play_tables(games[1:])

    t = tournament_of(cup)
    assert (results_of(cup)[0].winner, list(compare_round(t.rounds[0], t.plan)[1])) == (1, [1])


def test_resigning_loses_each_unfinished_board_by_the_cap_except_in_a_table_of_release_1():
    cup = new_duplicate(6, boards=2)
    for seat, game_id in zip((0, 1, 0), games_of(cup), strict=True):
        sit_down(game_id)
        play.resign(game_id, state_of(game_id).setup.players[seat])
    run_sweeps()

    def margins(t):
        return [row.tie_breaks[TieBreak.MARGIN].value for row in find_standings(t)]

    assert margins(tournament_of(cup)) == [80] * 3 + [-80] * 3
    assert margins(replace(tournament_of(cup), strict_forfeits=False)) == [0] * 6


def test_a_board_voided_afterwards_changes_every_table_and_can_be_restored(olga):
    cup = new_duplicate(6, boards=1, board_cap=500)
    games = games_of(cup)
    play_tables(games)
    before = results_of(cup)

    make_ruling(games[0], olga, d.VoidBoard(1), "They saw it.")
    run_sweeps()
    gap = margins_of(games[1])[0] - margins_of(games[2])[0]
    assert [result.lead for result in results_of(cup)] == [0, gap, -gap]

    make_ruling(games[0], olga, d.Reverse(1), "They did not.")
    make_ruling(games[1], olga, d.AdjustScore(0, -7), "Late.")
    run_sweeps()
    assert [result.lead for result in results_of(cup)] == [before[0].lead, before[1].lead - 7, before[2].lead]
    assert_log_is_sound()


def test_a_game_can_be_reopened_only_while_its_boards_are_secret(olga, time_machine):
    time_machine.move_to("2026-03-01 19:00 +0000", tick=False)
    cup = new_duplicate(6, boards=1, terms=Terms(clock=TimeControl(300)))
    games = games_of(cup)
    sit_down(games[0])
    hands = state_of(games[0]).cards.deal.hands
    time_machine.shift(301)
    run_sweeps()
    assert state_of(games[0]).verdict.ending == "time"

    time_machine.shift(100)
    game = make_ruling(games[0], olga, d.Reopen(0), "The wifi dropped.")
    assert (game.status, game.cards.deal.hands) == ("playing", hands)
    with pytest.raises(Refusal, match="cannot be voided"):
        make_ruling(games[0], olga, d.Redeal(1), "Again.")
    play.resign(games[0], game.setup.players[0])
    play_tables(games[1:])

    with pytest.raises(Refusal, match="have been shown"):
        make_ruling(games[0], olga, d.Reopen(60), "Again.")
    assert_log_is_sound()


def test_a_round_taken_back_gets_other_boards_and_cancelling_closes_held_games():
    cup = new_duplicate(6, seed=None)
    first = tournament_of(cup).rounds[0].board_set
    rounds.take_back_round(cup, 1, by=None)
    assert start_next(cup).board_set != first
    play_tables(games_of(cup)[:1])

    ending.cancel(cup, "Snow.", by=None)

    assert not Game.objects.unfinished().exists()
    assert_log_is_sound()


def test_it_needs_three_tables_online():
    with pytest.raises(Refusal, match="at least 6 players"):
        new_duplicate(5)
    with pytest.raises(Refusal, match="online Swiss or round robin"):
        organising.check_plan(as_duplicate(Plan(format="knockout"), 4))
    with pytest.raises(Refusal, match="fixed number of boards"):
        new_tournament(6, venue="online", duplicate=True)
    with pytest.raises(Refusal, match="one game"):
        organising.check_plan(replace(as_duplicate(Plan(), 4), games=2))
