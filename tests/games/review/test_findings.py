import pytest

from games import engine as e
from games.domain.review.findings import Turn, examine
from games.domain.review.lines import find_best_line
from games.presenters.review_chart import draw_bars
from games.solver import Solver
from tests.games.engine.tables import ELDER, YOUNGER, at_ruffs, cards, deal, play, start

# Elder runs eleven tricks. Younger's last discard, of one king or the other, settles the capet.
WINNERS, GUARDS = "AS KS QS JS TS 9S 8S AH KH QH AD 7C", "7S JH TH 9H KD QD JD 9D 8D KC 9C 8C"
TEN_TRICKS = "AS 7S KS 8C QS 9C JS 8D TS 9D 9S JD AH 9H KH TH QH JH AD QD 8S"
STRONG, WEAK = "AS KS QS JS TS 8S AH 9H QD 8D KC 7C", "9S 7S KH QH 8H 7H KD JD 9D AC QC 9C"


def turns_of(state, *moves):
    turns = []
    for sequence, move in enumerate(moves, 1):
        turns.append(Turn(sequence, state, move))
        state = e.apply(state, move)
    return turns


def test_a_wrong_guess_costs_more_in_hindsight_than_by_what_could_be_known():
    state = play(at_ruffs(start(deals=1), WINNERS, GUARDS), TEN_TRICKS)
    findings = examine(turns_of(state, e.Play(YOUNGER, "KC"), e.Play(ELDER, "7C")))
    guess, forced = findings.choices
    assert (guess.kind, guess.trick, guess.in_hindsight.best, guess.in_hindsight.cost) == (
        "reply",
        11,
        ("KD",),
        53,
    )
    assert guess.as_known.cost < 53
    assert (forced.as_known, forced.in_hindsight) == (None, None)
    assert findings.best_line.cards == cards("KD 7C KC")


@pytest.mark.parametrize("name", ["classic", "rubicon"])
def test_throwing_away_a_quint_costs_much_either_way(name):
    moves = e.Exchange(ELDER, cards("AS KS QS")), e.Exchange(YOUNGER, cards("9S 7S 7H"))
    findings = examine(turns_of(deal(start(name), STRONG, WEAK), *moves))
    blunder = findings.choices[0]
    assert min(blunder.as_known.cost, blunder.in_hindsight.cost) > 20
    assert len(blunder.in_hindsight.best) == 3
    assert findings.cost_to(ELDER) == blunder.as_known.cost > findings.cost_to(YOUNGER)


def test_what_could_be_known_does_not_change_with_the_hidden_cards():
    others = WEAK, "JH TH 8H 7H AD TD 9D 7D JC TC 9C 8C"
    first, second = (
        examine(turns_of(deal(start("rubicon"), STRONG, other), e.Exchange(ELDER, ("AH",)))).choices[0]
        for other in others
    )
    assert first.as_known == second.as_known
    assert first.as_known.cost > 0
    assert first.in_hindsight is None  # Younger never exchanged.


def test_a_best_line_stops_where_the_game_ends():
    state = at_ruffs(start("au-cent", totals=(0, 99)), "9S 7S KH QH 8H 7H KD JD 9D AC QC 9C", STRONG)
    line = find_best_line(state, Solver(state.rules))
    assert (line.cards, line.points, line.totals, line.ends_game) == ((), (0, 6), (0, 105), True)


def test_bars_share_one_scale_and_go_to_the_side_of_the_player_who_gained():
    [[cards_bar, play_bar], [nothing, _]] = draw_bars([(20, -10), (0, 5)])
    assert cards_bar[:4] == (20, True, "14.0", "36.0")
    assert play_bar[:4] == (10, False, "50.0", "18.0")
    assert nothing.width == "0.0"
