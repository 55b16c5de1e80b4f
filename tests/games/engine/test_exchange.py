import pytest

from games import engine as e
from tests.games.engine.tables import (
    ELDER,
    YOUNGER,
    call_all,
    cards,
    deal,
    discard,
    fold,
    play,
    points,
    refused,
    start,
)

BLANK = "AS TS 9S 8S 7S AH TH 9H 8H 7H AD TD"
COURTS = "KS QS JS KH QH JH KD QD JD KC QC JC"
OTHER_BLANK = "6S 6H 9D 8D 7D 6D AC TC 9C 8C 7C 6C"
PLAIN = "AS KS 9S 8S AH QH 9H 7H KD TD 8D JC"
OTHER_PLAIN = "QS JS 7S KH TH 8H AD QD 9D AC KC 7C"


def limits(state):
    exchange = e.legal(state, e.turn(state)).exchange
    return exchange.least, exchange.most


def drawn(state, seat):
    return set(e.view(state, seat).players[seat].drawn)


def stock_seen(state, seat):
    return [place for place, seen in enumerate(e.view(state, seat).stock) if seen.card]


def test_the_lower_cut_deals_and_equal_ranks_cut_again():
    state = e.apply(e.new_game(e.make_rules("classic")), e.Cut(("9S", "9H")))
    assert e.needs(state) == "cut"
    assert e.apply(state, e.Cut(("AS", "6H"))).dealer == 1
    state = e.apply(state, e.Cut(("TS", "JH")))
    assert (state.dealer, e.needs(state)) == (0, "deal")
    assert e.view(state, None).cuts == (("9S", "9H"), ("TS", "JH"))


def test_cards_are_dealt_two_at_a_time_elder_first():
    state = start()
    seen = e.referee_view(e.apply(state, e.Deal(state.rules.pack)))
    assert seen.players[ELDER].hand == cards("AS KS TS 9S 6S AH JH TH 7H 6H QD JD")
    assert tuple(place.card for place in seen.stock) == state.rules.pack[24:]
    assert seen.turn == ELDER


def test_chance_actions_must_be_due_and_from_the_pack():
    uncut = e.new_game(e.make_rules("rubicon"))
    pack = uncut.rules.pack
    for state, action, rule in [
        (uncut, e.Cut(("AS", "AS")), "bad-cut"),
        (uncut, e.Cut(("AS", "6S")), "bad-cut"),
        (uncut, e.Deal(pack), "no-deal-due"),
        (uncut, e.Play(0, "AS"), "not-your-turn"),
        (start("rubicon"), e.Cut(("AS", "7S")), "no-cut-due"),
        (start("rubicon"), e.Deal((*pack, "AS")), "bad-pack"),
        (start("rubicon"), e.Deal(("KS", *pack[1:])), "bad-pack"),
    ]:
        with refused(rule):
            e.apply(state, action)


@pytest.mark.parametrize(
    ("name", "elder", "takes", "younger"),
    [
        ("classic", (1, 8), 1, (1, 8)),
        ("classic", (1, 8), 8, (1, 4)),
        ("rubicon", (1, 5), 1, (1, 7)),
        ("au-cent", (1, 5), 5, (0, 3)),
    ],
)
def test_discard_limits(name, elder, takes, younger):
    state = deal(start(name), PLAIN, OTHER_PLAIN)
    for least, most in (elder, younger):
        assert limits(state) == (least, most)
        for count in {max(least - 1, 0), most + 1} - {least}:
            with refused("discard-count"):
                discard(state, count)
        state = discard(state, takes if e.turn(state) == ELDER else least)


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (e.Exchange(YOUNGER, ("QS",)), "not-your-turn"),
        (e.Exchange(ELDER, ("QS",)), "card-not-held"),
        (e.Exchange(ELDER, ("AS", "AS")), "card-repeated"),
        (e.DeclareBlank(ELDER, 3), "not-a-blank"),
        (e.Play(ELDER, "AS"), "wrong-phase"),
        (e.Call(ELDER, ()), "wrong-phase"),
        (e.DeclarePique(ELDER), "no-pique"),
        (e.AskProof(ELDER, "ruff"), "nothing-to-prove"),
        (e.TurnUpStock(ELDER), "stock-stays-hidden"),
    ],
)
def test_a_bad_first_move_names_its_rule(move, rule):
    with refused(rule):
        e.apply(deal(start(), PLAIN, OTHER_PLAIN), move)


def test_in_classic_each_draws_from_the_top_and_nobody_sees_the_rest():
    state = discard(discard(deal(start(), PLAIN, OTHER_PLAIN), 2), 3)
    assert (drawn(state, ELDER), drawn(state, YOUNGER)) == ({"TS", "6S"}, {"JH", "6H", "JD"})
    assert [stock_seen(state, seat) for seat in (ELDER, YOUNGER, None)] == [[0, 1], [2, 3, 4], []]
    seen = e.view(state, ELDER)
    assert seen.players[ELDER].discards == ("AS", "KS")
    assert (seen.players[YOUNGER].discards, seen.players[YOUNGER].discard_count, seen.stock_left) == (
        None,
        3,
        7,
    )


def test_a_classic_blank_is_shown_lets_younger_draw_first_and_scores_after_the_exchange():
    state = e.apply(deal(start(), BLANK, COURTS), e.DeclareBlank(ELDER, 7))
    assert e.view(state, None).players[ELDER].dealt == cards(BLANK)
    assert (e.turn(state), limits(state)) == (YOUNGER, (1, 5))
    state = discard(state, 2)
    assert (stock_seen(state, YOUNGER), limits(state), state.totals) == ([0, 1], (7, 7), (0, 0))
    with refused("blank-already-declared"):
        e.apply(state, e.DeclareBlank(ELDER, 1))
    state = discard(state, 7)
    assert stock_seen(state, ELDER) == list(range(2, 9))
    assert points(state, ELDER)["blank"] == 10


def test_two_blanks_cancel_and_the_exchange_runs_as_usual():
    state = fold(deal(start(), BLANK, OTHER_BLANK), e.DeclareBlank(ELDER, 7), e.DeclareBlank(YOUNGER))
    assert e.view(state, ELDER).players[YOUNGER].dealt == cards(OTHER_BLANK)
    assert (e.turn(state), limits(state)) == (ELDER, (1, 8))
    state = discard(discard(state, 1), 8)
    assert stock_seen(state, ELDER) == [0]
    assert "blank" not in points(state, ELDER) | points(state, YOUNGER)


def test_in_classic_younger_declares_a_blank_only_in_answer():
    state = discard(deal(start(), COURTS, BLANK), 1)
    assert not e.legal(state, YOUNGER).blank
    with refused("blank-only-in-answer"):
        e.apply(state, e.DeclareBlank(YOUNGER))


@pytest.mark.parametrize(
    ("name", "count"), [("classic", None), ("classic", 0), ("classic", 9), ("rubicon", 6)]
)
def test_elder_names_a_possible_number_with_his_blank(name, count):
    with refused("blank-count"):
        e.apply(deal(start(name), BLANK, COURTS), e.DeclareBlank(ELDER, count))


def test_a_rubicon_blank_scores_at_once_and_is_shown_after_younger_draws_from_below():
    state = e.apply(deal(start("rubicon"), BLANK, COURTS), e.DeclareBlank(ELDER, 2))
    assert e.view(state, YOUNGER).totals == (10, 0)
    assert (e.view(state, YOUNGER).players[ELDER].dealt, limits(state)) == (None, (1, 6))
    state = discard(state, 4)
    assert (stock_seen(state, YOUNGER), stock_seen(state, ELDER)) == ([2, 3, 4, 5], [])
    assert e.view(state, YOUNGER).players[ELDER].dealt == cards(BLANK)
    state = discard(state, 2)
    assert (drawn(state, ELDER), stock_seen(state, ELDER)) == ({"9D", "8D"}, [0, 1, 2, 3, 4])


def test_youngers_rubicon_blank_is_shown_and_scored_before_he_exchanges():
    state = discard(deal(start("rubicon"), COURTS, BLANK), 1)
    with refused("blank-count"):
        e.apply(state, e.DeclareBlank(YOUNGER, 2))
    seen = e.view(e.apply(state, e.DeclareBlank(YOUNGER)), ELDER)
    assert (seen.totals, seen.players[YOUNGER].dealt, seen.turn) == ((0, 10), cards(BLANK), YOUNGER)


def test_in_au_cent_younger_may_keep_his_hand_after_a_blank():
    assert limits(e.apply(deal(start("au-cent"), BLANK, COURTS), e.DeclareBlank(ELDER, 5))) == (0, 3)


def test_a_blank_that_ends_the_game_is_shown():
    state = e.apply(deal(start("au-cent", (95, 0)), BLANK, COURTS), e.DeclareBlank(ELDER, 5))
    assert state.result == e.Result(ELDER, (105, 0), 2)
    assert e.view(state, YOUNGER).players[ELDER].dealt == cards(BLANK)


def test_younger_may_turn_up_what_he_left_only_on_his_turn_to_the_first_trick():
    called = call_all(discard(discard(deal(start("rubicon"), PLAIN, OTHER_PLAIN), 1), 5))
    led = play(called, "KS")
    turned = e.apply(led, e.TurnUpStock(YOUNGER))
    assert (e.turn(turned), stock_seen(turned, None)) == (YOUNGER, [6, 7])
    assert stock_seen(turned, ELDER) == [0, 1, 2, 3, 4, 6, 7]
    none_left = play(call_all(discard(discard(deal(start("rubicon"), PLAIN, OTHER_PLAIN), 1), 7)), "KS")
    for state in (called, turned, none_left, play(led, "7C 9S")):
        with refused("stock-stays-hidden"):
            e.apply(state, e.TurnUpStock(e.turn(state)))
