import pytest

from games import engine as e
from games.engine import Bonus
from games.engine.settling import Points, Settlement, settle_points
from tests.games.engine.tables import (
    ELDER,
    YOUNGER,
    at_ruffs,
    call_all,
    last_deal,
    play,
    play_out,
    points,
    refused,
    start,
)

# Equal in every call, so only the tricks score.
SPADES = "AS KS QS 9S 8S AD QD TD 8D KC JC 9C"
HEARTS = "AH KH QH 9H 8H AC QC TC 8C KD JD 9D"
# No suit in common, so elder wins every trick; the calls are equal again.
BLACK = "AS KS JS TS 8S 7S AC KC JC TC 8C 7C"
RED = "AH KH JH TH 8H 7H AD KD JD TD 8D 7D"
# Elder makes 11 for the ruff and 15 for a sequence, and younger nothing.
STRONG = "AS KS QS JS TS 8S AH 9H QD 8D KC 7C"
WEAK = "9S 7S KH QH 8H 7H KD JD 9D AC QC 9C"


def test_the_second_player_must_follow_suit_but_need_not_win():
    state = play(at_ruffs(start(), SPADES, HEARTS), "TD")
    assert e.legal(state, YOUNGER).play == ("KD", "JD", "9D")
    with refused("must-follow-suit"):
        play(state, "AH")
    assert (e.turn(play(state, "9D")), e.turn(play(state, "JD"))) == (ELDER, YOUNGER)


def test_a_card_of_another_suit_never_wins():
    assert e.turn(play(at_ruffs(start(), SPADES, HEARTS), "8S AH")) == ELDER


@pytest.mark.parametrize(
    ("name", "trick", "totals"),
    [
        ("classic", "TD JD", (1, 1)),
        ("classic", "TD 9D", (2, 0)),
        ("classic", "8D 9D", (0, 1)),
        ("rubicon", "8D 9D", (1, 1)),
        ("rubicon", "TD 9D", (1, 0)),
    ],
)
def test_points_for_a_trick(name, trick, totals):
    assert play(call_all(at_ruffs(start(name), SPADES, HEARTS)), trick).totals == totals


def test_the_last_trick_is_worth_two_with_a_ten_or_higher():
    state = at_ruffs(start(), BLACK, RED)
    assert points(play_out(state), ELDER) == {"tricks": 8 + 11 + 1, "cards": 60}
    ten_last = play_out(play(state, "8C AH 7C KH"))
    assert points(ten_last, ELDER)["tricks"] == 8 + 11 + 2


def test_six_tricks_each_score_nothing_and_seven_score_the_cards():
    state = play(at_ruffs(start(), SPADES, HEARTS), "AS 8H KS 9H QS QH 9S KH 8S 8C AD 9D")
    level = play(state, "TD JD KD 8D AH QD AC KC QC JC TC 9C")
    assert last_deal(level).tricks_won == (6, 6)
    assert "cards" not in points(level, ELDER) | points(level, YOUNGER)
    ahead = play(state, "TD JD KD 8D AH QD AC 9C QC KC JC TC")
    assert points(ahead, ELDER)["cards"] == 10


def test_a_forced_move_is_the_only_playable_card():
    state = at_ruffs(start(), STRONG, WEAK)
    assert e.forced_move(play(state, "AS")) is None
    assert e.forced_move(play(state, "AS 7S 8S")) == e.Play(YOUNGER, "9S")


def test_a_repique_comes_with_the_points_that_earn_it_even_past_the_target():
    hands = "AS KS QS JS TS 9S AH KH QH JH 7D 7C", "8S 7S TH 9H AD KD JD TD AC KC JC TC"
    state = at_ruffs(start(totals=(80, 0)), *hands)
    assert points(state, ELDER) == {"ruff": 11, "sequences": 20, "repique": 60}
    assert state.result == e.Result(ELDER, (171, 0), 1)


def test_play_stops_for_a_pique_which_is_offered_once():
    state = play(at_ruffs(start(target=200), STRONG, WEAK), "AS 7S KS 9S")
    assert (state.totals, e.legal(state, ELDER).pique, e.forced_move(state)) == ((30, 0), True, None)
    with refused("wrong-phase"):
        play(state, "QS")
    assert points(play_out(e.apply(state, e.DeclarePique(ELDER))), ELDER)["pique"] == 30
    passed = play_out(e.apply(state, e.PassPique(ELDER)))
    assert e.needs(passed) == "cut"
    assert "pique" not in points(passed, ELDER)
    assert last_deal(passed).bonuses == (Bonus(ELDER, "pique", "passed", "tricks"),)


def test_a_pique_earned_by_a_lead_is_decided_before_the_reply():
    state = play(at_ruffs(start(), STRONG, WEAK.replace("9S", "6S")), "8S 6S AS 7S KS")
    assert e.legal(state, ELDER).pique
    assert e.turn(e.apply(state, e.DeclarePique(ELDER))) == YOUNGER


def test_in_classic_a_capet_can_earn_the_pique():
    state = play_out(at_ruffs(start(target=200, capet=40), BLACK, RED))
    assert last_deal(state).bonuses == (Bonus(ELDER, "pique", "offered", "cards"),)
    state = e.apply(state, e.DeclarePique(ELDER))
    assert (state.totals, e.needs(state)) == ((20 + 40 + 30, 0), "cut")


def test_points_that_end_a_classic_game_earn_no_pique():
    state = play(at_ruffs(start(totals=(70, 0)), STRONG, WEAK), "AS 7S KS 9S")
    assert state.result == e.Result(ELDER, (100, 0), 1)
    assert last_deal(state).bonuses == (Bonus(ELDER, "pique", "game-over", "tricks"),)


def test_in_rubicon_the_capet_earns_no_pique():
    state = play_out(call_all(at_ruffs(start("rubicon"), BLACK, RED)))
    assert points(state, ELDER) == {"tricks": 13, "cards": 40}
    assert last_deal(state).bonuses == (Bonus(ELDER, "pique", "cards-do-not-count", "cards"),)


def test_in_au_cent_a_pique_is_scored_with_the_point_that_reaches_the_target():
    state = play_out(
        call_all(at_ruffs(start("au-cent", (70, 50)), STRONG.replace("8S", "9S"), WEAK.replace("9S", "8S")))
    )
    assert points(state, ELDER) == {"ruff": 6, "sequences": 16, "tricks": 8, "pique": 30}
    assert state.result == e.Result(ELDER, (130, 50), 1)


def settle(entries, name="classic", house=None, **options):
    return settle_points(e.make_rules(name, house), [Points(*entry) for entry in entries], **options)


def test_points_alone_count_in_the_order_of_the_parts():
    settled = settle(
        [(0, "tricks", 1), (0, "sets", 14), (1, "ruff", 7), (1, "sequences", 17), (1, "sequences", 7)],
        "rubicon",
    )
    assert settled.bonuses == (Bonus(1, "repique", "scored", "sequences"),)
    assert settled.points == (15, 91)


def test_points_alone_say_why_thirty_earned_nothing():
    settled = settle([(0, "ruff", 11), (0, "sets", 27), (1, "blank", 10)])
    assert settled.bonuses == (Bonus(0, "repique", "opponent-scored", "sets", "blank"),)
    entries = [(0, "sequences", 29), (1, "tricks", 0), (0, "tricks", 1), (1, "tricks", 1)]
    assert settle(entries).points == (60, 1)
    assert settle(entries, pique_declared=False).bonuses[0].outcome == "passed"
    assert settle(entries, totals=(70, 0)) == Settlement(
        (Bonus(0, "pique", "game-over", "tricks"),), (30, 0), (100, 0), True
    )
    assert settle(entries[::-1]).bonuses == (Bonus(0, "pique", "opponent-scored", "tricks", "tricks"),)


def test_a_repique_is_never_followed_by_a_pique():
    entries = [(0, "sets", 41), (0, "tricks", 20), (0, "cards", 60)]
    for pique in ("deal", "tricks"):
        assert settle(entries, house={"pique": pique, "target": 500}).points == (181, 0)


def test_the_house_rule_counts_only_the_tricks_toward_a_pique_for_both_players():
    house = {"pique": "tricks", "target": 500}
    assert settle([(0, "sets", 27), (0, "tricks", 9)], house=house).bonuses[0].outcome == "only-tricks-count"
    settled = settle([(1, "ruff", 11), (0, "sets", 27), (0, "tricks", 20), (0, "cards", 60)], house=house)
    assert settled.bonuses == (Bonus(0, "pique", "scored", "cards"),)


@pytest.mark.parametrize(
    ("entries", "rule"),
    [
        ([(0, "ruff", 5), (1, "ruff", 5)], "both-scored"),
        ([(0, "cards", 10), (0, "cards", 10)], "scored-twice"),
        ([(0, "pique", 30)], "bad-points"),
        ([(0, "ruff", -1)], "bad-points"),
    ],
)
def test_impossible_points_are_refused(entries, rule):
    with refused(rule):
        settle(entries)
