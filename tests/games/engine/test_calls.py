import pytest

from games import engine as e
from games.engine import Holding
from tests.games.engine.tables import (
    ELDER,
    YOUNGER,
    at_ruffs,
    call_all,
    cards,
    fold,
    play,
    points,
    refused,
    start,
)

# Ruff of 48 in five cards, 112 pips in all, a run of three to the ace, three aces.
FIVE_SPADES = "AS KS QS 9S 8S AH 9H 7H AD TD 8D 8C"
# Ruff of 45 in five cards, runs of three to the king and to the jack, three kings and four jacks.
FIVE_CLUBS = "JS KH QH JH KD JD 7D JC TC 9C KC 6C"
# The same without its six: ruff of 46.
CLUBS_OF_32 = FIVE_CLUBS.replace("6C", "7C")
# Mirror images, equal in ruff and sequences.
SPADES = "AS KS QS 9S 8S AD QD TD 8D KC JC 9C"
HEARTS = "AH KH QH 9H 8H AC QC TC 8C KD JD 9D"


def heard(state, seat, part):
    return e.view(state, seat).deal.calls[e.PARTS.index(part)]


def test_the_ruff_scores_the_whole_hand_and_the_winner_scores_all_his_sets():
    state = at_ruffs(start(), FIVE_SPADES, FIVE_CLUBS)
    assert points(state, ELDER) == {"ruff": 11, "sequences": 3}
    assert points(state, YOUNGER) == {"sets": 27}


def test_house_rules_change_the_ruff_and_the_set_of_three():
    state = at_ruffs(start(ruff="suit", set_of_three=3), FIVE_SPADES, FIVE_CLUBS)
    assert (points(state, ELDER)["ruff"], points(state, YOUNGER)["sets"]) == (5, 17)


@pytest.mark.parametrize(("ruff", "score"), [("AS KS 9S 8S 7S", 5), ("AS KS 9S 8S 6S", 4)])
def test_five_rounds_up_in_a_ruff_of_the_suit(ruff, score):
    state = at_ruffs(
        start(ruff="suit"), f"{ruff} AH 9H 7H AD TD 8D 8C", "JS QS KH QH JH 6H KD JD 7D JC TC 9C"
    )
    assert points(state, ELDER)["ruff"] == score


def test_classic_compares_ruffs_by_pips_and_rubicon_by_length_first():
    hands = "AS KS QS JS AH 9H 7H AD 9D 7D AC KC", "TS 9S KH QH KD QD TD JC TC 9C 8C 7C"
    assert points(call_all(at_ruffs(start("rubicon"), *hands)), YOUNGER)["ruff"] == 5
    assert "ruff" in points(at_ruffs(start(), hands[0], hands[1].replace("JC", "6C")), ELDER)


def test_a_run_counts_once_at_its_full_length_and_the_winner_scores_all():
    state = at_ruffs(
        start(target=500), "AS KS QS JS TS 9H 8H 7H 6H 9D 8D 7D", "9S 8S 7S 6S AH KH QH JH AC KC QC JC"
    )
    assert points(state, ELDER)["sequences"] == 15 + 4 + 3
    assert "sequences" not in points(state, YOUNGER)


def test_nines_make_no_set():
    state = at_ruffs(start(), "9S 9H 9D 9C 8S 8H 8D 8C AS AH KD KC", "7S 7H 7D 7C 6S 6H 6D 6C TS TH JD JC")
    assert heard(state, None, "sets").answer == "nothing"


@pytest.mark.parametrize("name", ["classic", "rubicon"])
def test_equal_holdings_score_nothing(name):
    state = call_all(at_ruffs(start(name), SPADES, HEARTS))
    assert [call.answer for call in e.view(state, None).deal.calls] == ["equal", "equal", "nothing"]
    assert state.totals == (0, 0)


def test_in_classic_a_smaller_holding_stays_hidden_and_ranks_are_named_only_if_sizes_are_equal():
    state = at_ruffs(start(), FIVE_SPADES, FIVE_CLUBS)
    assert [(call.elder, call.answer, call.younger) for call in e.view(state, None).deal.calls] == [
        (Holding(None, pips=48), "good", None),
        (Holding(3, rank="A"), "good", Holding(3, rank="K")),
        (Holding(3), "not-good", Holding(4)),
    ]
    assert e.view(state, ELDER).deal.scores[-1].holdings == (Holding(4), Holding(3))
    assert [e.view(state, seat).deal.scores[0].count for seat in (ELDER, YOUNGER)] == [112, None]


def test_the_loser_may_see_the_best_combination_without_using_his_turn():
    state = at_ruffs(start(), FIVE_SPADES, FIVE_CLUBS)
    assert e.legal(state, ELDER).proofs == ("sets",)
    state = e.apply(state, e.AskProof(ELDER, "sets"))
    assert e.turn(state) == ELDER
    assert e.view(state, None).deal.scores[-1].holdings == (
        Holding(4, None, "J", cards("JS JH JD JC")),
        Holding(3),
    )
    for part in e.PARTS:
        with refused("nothing-to-prove"):
            e.apply(state, e.AskProof(ELDER, part))


def test_of_two_equal_suits_the_first_is_shown():
    state = at_ruffs(start(), "AH KH QH 9H AC KC QC 9C 6S 7S 6D 7D", "AS KS 8S JH 8H 7H AD KD 8D JC 8C 7C")
    state = fold(play(state, "6S"), e.AskProof(YOUNGER, "ruff"), e.AskProof(YOUNGER, "sequences"))
    assert heard(state, YOUNGER, "ruff").best[ELDER].cards == cards("AH KH QH 9H")
    assert heard(state, YOUNGER, "sequences").best[ELDER].cards == cards("AH KH QH")


def test_a_winning_combination_is_shown_unasked_only_if_the_game_ended_before_the_loser_could_ask():
    at_once = at_ruffs(start(totals=(99, 0)), FIVE_SPADES, FIVE_CLUBS)
    assert heard(at_once, YOUNGER, "ruff").best[ELDER].cards == cards("AS KS QS 9S 8S")
    on_the_lead = play(at_ruffs(start(totals=(85, 0)), FIVE_SPADES, FIVE_CLUBS), "AS")
    assert [call.proved for call in e.view(on_the_lead, None).deal.calls] == [(True, False)] * 2 + [
        (False, False)
    ]
    later = play(at_ruffs(start(totals=(84, 0)), FIVE_SPADES, FIVE_CLUBS), "AS JS")
    assert later.result
    assert heard(later, YOUNGER, "ruff").best[ELDER] is None


def test_with_sinking_a_part_is_settled_as_if_only_the_called_cards_were_held():
    state = at_ruffs(start("rubicon"), FIVE_SPADES, CLUBS_OF_32)
    with refused("card-not-held"):
        e.apply(state, e.Call(ELDER, ("JS",)))
    state = fold(state, e.Call(ELDER, cards("AS KS QS AH")), e.Call(YOUNGER, cards("JC TC 9C 7C")))
    assert points(state, YOUNGER) == {"ruff": 4}


def test_both_get_every_turn_to_call_even_with_nothing():
    state = at_ruffs(start("rubicon"), SPADES, HEARTS)
    turns = []
    for _ in range(6):
        seat = e.turn(state)
        turns.append((seat, e.legal(state, seat).call, e.forced_move(state)))
        state = e.apply(state, e.Call(seat, ()))
    assert turns == [
        (seat, part, e.Call(seat, ()) if part == "sets" else None)
        for part in e.PARTS
        for seat in (ELDER, YOUNGER)
    ]


def test_younger_hears_only_the_size_before_he_chooses():
    state = e.apply(at_ruffs(start("rubicon"), FIVE_SPADES, CLUBS_OF_32), e.Call(ELDER, cards(FIVE_SPADES)))
    assert heard(state, YOUNGER, "ruff").elder == Holding(5)
    assert heard(e.apply(state, e.Call(YOUNGER, ())), YOUNGER, "ruff").elder == Holding(5, pips=48)


def test_youngers_score_is_hidden_from_elder_and_spectators_until_elder_has_led():
    state = call_all(at_ruffs(start("rubicon"), CLUBS_OF_32, FIVE_SPADES))
    assert e.view(state, YOUNGER).totals == e.referee_view(state).totals == (17, 8)
    assert heard(state, YOUNGER, "ruff").elder == Holding(5, pips=46)
    for seat in (ELDER, None):
        seen, ruff = e.view(state, seat), heard(state, seat, "ruff")
        assert (seen.totals, seen.points_hidden) == ((17, 0), True)
        assert (ruff.elder, ruff.answer, ruff.younger) == (Holding(5), "not-good", None)
    with refused("proof-too-early"):
        e.apply(state, e.AskProof(ELDER, "ruff"))
    state = play(state, "JS")
    assert e.view(state, ELDER).totals == (18, 8)
    assert heard(state, ELDER, "ruff").younger == Holding(5, pips=48)


def test_youngers_repique_is_hidden_too_unless_it_ends_the_game():
    hands = "9S 8S 7S 9H 8H 7H 9D 8D 7D 9C 8C 7C", "AS KS QS JS TS AH KH QH AD KD AC KC"
    seen = e.view(call_all(at_ruffs(start("rubicon"), *hands)), ELDER)
    assert (seen.totals, seen.deal.bonuses, seen.deal.scores) == ((0, 0), (), ())
    assert e.view(call_all(at_ruffs(start("au-cent"), *hands)), ELDER).totals == (0, 5 + 18 + 28 + 60)


def test_with_sinking_a_tie_can_be_proved_as_it_was_called():
    state = at_ruffs(start("rubicon"), SPADES, HEARTS)
    state = call_all(fold(state, e.Call(ELDER, cards("AS KS")), e.Call(YOUNGER, cards("AC QC"))))
    state = e.apply(play(state, "AS"), e.AskProof(YOUNGER, "ruff"))
    assert heard(state, YOUNGER, "ruff").best[ELDER].cards == ("AS", "KS")
    assert e.legal(state, YOUNGER).proofs == ("sequences",)
    assert e.legal(play(at_ruffs(start(), SPADES, HEARTS), "AS"), YOUNGER).proofs == ()
