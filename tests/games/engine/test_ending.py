import pytest

from games import engine as e
from tests.games.engine.tables import ELDER, YOUNGER, at_ruffs, call_all, fold, play, play_out, refused, start

# In rubicon elder makes 53 with these, and younger nothing.
BLACK = "AS KS JS TS 8S 7S AC KC JC TC 8C 7C"
RED = "AH KH JH TH 8H 7H AD KD JD TD 8D 7D"


def begin(state):
    return call_all(at_ruffs(state, BLACK, RED))


def play_deal(state):
    state = play_out(begin(state))
    return e.apply(state, e.PassPique(e.turn(state))) if e.turn(state) is not None else state


def test_classic_cuts_before_every_deal_unless_the_deal_alternates():
    assert e.needs(play_deal(start())) == "cut"
    assert play_deal(start(dealer="alternate")).dealer == play_deal(start("rubicon")).dealer == ELDER


def test_the_game_ends_in_mid_trick_at_the_target():
    state = play(begin(start(totals=(99, 0))), "AS")
    assert (state.result, e.turn(state), e.needs(state)) == (e.Result(ELDER, (100, 0), 1), None, None)
    assert (e.view(state, None).phase, e.legal(state, YOUNGER)) == ("over", e.Legal())
    for action in (e.Play(YOUNGER, "AH"), e.Deal(state.rules.pack), e.CallTime()):
        with refused("game-over"):
            e.apply(state, action)


@pytest.mark.parametrize(
    ("totals", "result"),
    [
        ((100, 100), e.Result(ELDER, (153, 100), 153)),
        ((100, 99), e.Result(ELDER, (153, 99), 352)),
        ((0, 60), e.Result(YOUNGER, (53, 60), 213)),
    ],
)
def test_rubicon_ends_after_six_deals_with_its_value(totals, result):
    assert play_deal(start("rubicon", totals, first_deal=5)).result is None
    assert play_deal(start("rubicon", totals, first_deal=6)).result == result


def test_a_tied_rubicon_has_two_more_deals_and_then_is_a_draw():
    state = play_deal(start("rubicon", (0, 53), first_deal=6))
    assert (state.result, e.view(state, None).last_deal) == (None, 8)
    state = play_deal(state)
    assert state.result is None
    assert play_deal(state).result == e.Result(None, (106, 106), 0)


@pytest.mark.parametrize(("target", "loser", "value"), [(100, 49, 2), (100, 50, 1), (101, 50, 2)])
def test_au_cent_is_worth_two_where_the_loser_has_under_half(target, loser, value):
    assert play_deal(start("au-cent", (99, loser), target=target)).result.value == value


def test_a_fixed_number_of_deals_has_no_target_and_no_extra_deals():
    assert play_deal(start("classic", (90, 0), deals=1)).result == e.Result(ELDER, (170, 0), 1)
    assert play_deal(start("rubicon", deals=1)).result == e.Result(ELDER, (53, 0), 1)
    assert play_deal(play_deal(start("rubicon", deals=2))).result == e.Result(None, (53, 53), 0)


@pytest.mark.parametrize(
    ("name", "totals", "number"),
    [("classic", (0, 100), 1), ("classic", (0, 0), 0), ("rubicon", (1, 0), 7), ("rubicon", (0, 0), 9)],
)
def test_a_game_cannot_start_after_its_end(name, totals, number):
    with pytest.raises(e.RulesError):
        start(name, totals, number)


def test_an_adjustment_belongs_to_no_deal_and_saves_no_pique():
    state = play_out(e.apply(begin(start()), e.Adjust(YOUNGER, 5)))
    assert (state.totals, e.view(state, None).deal.points) == ((80, 5), (80, 0))
    assert e.legal(state, ELDER).pique


def test_an_adjustment_can_end_a_game_only_if_it_has_a_target():
    assert e.apply(begin(start()), e.Adjust(YOUNGER, 100)).result == e.Result(YOUNGER, (0, 100), 1)
    assert e.apply(begin(start("rubicon")), e.Adjust(YOUNGER, 100)).result is None


def test_after_the_end_an_adjustment_gives_the_game_to_the_higher_total():
    state = play(begin(start(totals=(99, 95))), "AS")
    assert e.apply(state, e.Adjust(ELDER, -10)).result == e.Result(YOUNGER, (90, 95), 1)


def test_a_void_deal_loses_its_points_and_the_same_dealer_deals_again():
    state = fold(play(begin(start(totals=(7, 9))), "AS AH"), e.Adjust(ELDER, 1), e.VoidDeal())
    assert (state.totals, state.dealer, state.number, e.needs(state)) == ((8, 9), YOUNGER, 1, "deal")
    with refused("no-deal"):
        e.apply(state, e.VoidDeal())


def test_voiding_the_deal_that_ended_the_game_reopens_it():
    state = e.apply(play(begin(start(totals=(99, 0))), "AS"), e.VoidDeal())
    assert (state.result, state.totals, e.needs(state)) == (None, (99, 0), "deal")


def test_when_time_is_called_the_deal_is_finished_and_the_higher_total_wins():
    state = e.apply(begin(start("au-cent", (0, 60))), e.CallTime())
    assert state.result is None
    with refused("time-already-called"):
        e.apply(state, e.CallTime())
    assert play_out(state).result == e.Result(YOUNGER, (53, 60), 1)
    assert e.apply(start(), e.CallTime()).result == e.Result(None, (0, 0), 0)


def test_an_awarded_game_is_worth_what_the_totals_make_it_or_else_the_least_win():
    rubicon = e.make_rules("rubicon")
    assert [e.find_awarded_result(rubicon, (130, 110), seat).value for seat in e.SEATS] == [120, 100]
    assert e.find_awarded_result(e.make_rules("classic"), (0, 0), YOUNGER) == e.Result(YOUNGER, (0, 0), 1)


def test_the_last_trick_and_the_scores_stay_in_view_after_the_next_deal():
    state = play_deal(start("rubicon"))
    (previous,) = e.view(e.apply(state, e.Deal(state.rules.pack)), YOUNGER).earlier
    assert (previous.tricks[-1], previous.points) == (e.Trick(ELDER, "7C", "7D", ELDER), (53, 0))
