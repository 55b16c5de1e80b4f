from fractions import Fraction

import pytest

from tests.support.gacrux import DOUBLE_ROUND_ROBIN, ROUND_ROBIN, SWISS, generate_event, judge
from tournaments.standings import (
    Forfeit,
    Outcome,
    Pending,
    Played,
    Scheme,
    SitOut,
    TieBreak,
    Unpaired,
    list_tie_breaks,
    rank_players,
)


def wins(*pairs):
    """Each pair is a winner and a loser, in a round of its own."""
    return [Played(number, a, b, a) for number, (a, b) in enumerate(pairs, 1)]


def ranks(rows):
    return " ".join(f"{row.rank}{row.player}" for row in rows)


@pytest.mark.parametrize(
    ("cycles", "count", "rounds", "events"),
    [
        *((SWISS, 9, 4, 30), (SWISS, 14, 7, 10), (SWISS, 101, 7, 1)),
        *((ROUND_ROBIN, 6, 5, 10), (ROUND_ROBIN, 7, 7, 10)),
        (DOUBLE_ROUND_ROBIN, 4, 6, 10),
    ],
)
def test_points_and_fide_tie_breaks_equal_those_of_gacrux(cycles, count, rounds, events):
    for seed in range(events):
        players, results = generate_event(cycles, count, rounds, seed)
        judged = judge(players, results, cycles)
        for heavy_defeat in (None, 100):
            tie_breaks = list_tie_breaks(cycles)
            rows = rank_players(players, results, tie_breaks, cycles=cycles, heavy_defeat=heavy_defeat)
            assert {row.player for row in rows} == judged.keys()
            for row in rows:
                found = {"points": row.points / 100} | {key: x.value for key, x in row.tie_breaks.items()}
                assert {key: found[key] for key in judged[row.player]} == judged[row.player], (
                    seed,
                    row.player,
                )


def test_the_scheme_sets_the_points_and_full_ties_share_a_rank():
    results = [
        Played(1, "a", "b", None),
        Forfeit(1, "c", "d", "d"),
        Forfeit(1, "e", "f", None),
        Unpaired(1, "g", SitOut.BYE),
        Unpaired(1, "h", SitOut.HALF_BYE),
    ]
    rows = rank_players("abcdefgh", results, scheme=Scheme(win=300, draw=100, bye=200, half_bye=75))
    assert ranks(rows) == "1d 2g 3a 3b 5h 6c 6e 6f"
    assert [row.points for row in rows] == [300, 200, 100, 100, 75, 0, 0, 0]


def test_the_margin_is_capped_and_tie_breaks_apply_in_order():
    results = [Played(1, "a", "b", "a", (190, 20), (2, 0)), Played(1, "c", "d", "d", (40, 110), (0, 3))]
    rows = rank_players("abcd", results, [TieBreak.MARGIN, TieBreak.GAME_VALUES], margin_cap=50)
    assert ranks(rows) == "1d 2a 3b 3c"
    (term,) = rows[2].tie_breaks[TieBreak.MARGIN].terms
    assert (term.opponent, term.base, term.value) == ("a", -170, -50)
    assert ranks(rank_players("abcd", results, [TieBreak.POINTS_SCORED])) == "1a 2d 3c 4b"


def test_a_tie_break_opens_to_show_its_dummy_and_what_was_cut():
    results = [Played(1, "b", "c", "b"), Played(2, "a", "c", "a"), Unpaired(2, "b", SitOut.BYE)]
    late = rank_players("abc", results, [TieBreak.BUCHHOLZ_CUT1])[1]
    assert [line.outcome for line in late.lines] == [Outcome.ABSENT, Outcome.WIN]
    terms = late.tie_breaks[TieBreak.BUCHHOLZ_CUT1].terms
    assert [(each.opponent, each.value, each.dummy, each.cut) for each in terms] == [
        (None, 1, True, True),
        ("c", 0, False, False),
    ]


def test_an_unfinished_match_is_neither_an_absence_nor_a_term():
    results = [
        Played(1, "a", "b", "a"),
        Played(1, "c", "d", "c"),
        Played(2, "a", "c", "a"),
        Pending(2, "b", "d"),
    ]
    rows = rank_players("abcd", results, [TieBreak.BUCHHOLZ])
    assert [(row.player, row.tie_breaks[TieBreak.BUCHHOLZ].value) for row in rows] == [
        ("a", 1),
        ("c", 2),
        ("b", 2),
        ("d", 1),
    ]


@pytest.mark.parametrize(
    ("pairs", "expected"),
    [
        (["ba", "ax", "ay", "bx", "cx", "cy"], "1a 1b 1c"),  # c might have beaten both
        (["ca", "cb", "ax", "ay", "bx", "by"], "1c 2a 2b"),  # c cannot be caught
        (["ab", "bc", "ca"], "1a 1b 1c"),
        (["cb", "ca", "ba", "bx", "ax", "ay"], "1c 2b 3a"),
    ],
)
def test_head_to_head_ranks_only_what_is_certain(pairs, expected):
    assert ranks(rank_players("abcxy", wins(*pairs), [TieBreak.HEAD_TO_HEAD])[:3]) == expected


@pytest.mark.parametrize(("cycles", "expected"), [(SWISS, "1a 1b 3c"), (ROUND_ROBIN, "1b 2a 3c")])
def test_a_forfeit_counts_head_to_head_only_in_a_round_robin(cycles, expected):
    results = [Forfeit(1, "a", "b", "b"), Played(2, "a", "c", "a")]
    assert ranks(rank_players("abc", results, [TieBreak.HEAD_TO_HEAD], cycles=cycles)) == expected


def test_two_who_met_twice_count_their_average():
    rows = rank_players("ab", wins("ab", "ba"), [TieBreak.HEAD_TO_HEAD], cycles=DOUBLE_ROUND_ROBIN)
    assert [row.tie_breaks[TieBreak.HEAD_TO_HEAD].value for row in rows] == [Fraction(1, 2)] * 2


def test_leaving_a_round_robin_before_half_way_strikes_a_player_out():
    results = [*wins("ae", "bd", "cd"), Forfeit(4, "b", "e", "b")]
    rows = rank_players("abcde", results, cycles=ROUND_ROBIN, withdrawn={"d", "e"})
    assert {row.player: row.points for row in rows} == {"a": 0, "b": 100, "c": 100, "d": 0}


def test_buchholz_is_not_offered_in_a_round_robin():
    with pytest.raises(ValueError, match="not a tie-break"):
        rank_players("ab", [], [TieBreak.BUCHHOLZ], cycles=ROUND_ROBIN)


def test_two_results_in_one_round_are_refused():
    with pytest.raises(ValueError, match="a has two results in round 1"):
        rank_players("ab", [Played(1, "a", "b", "a"), Unpaired(1, "a", SitOut.BYE)])


def test_before_round_one_all_are_level():
    assert ranks(rank_players("ab", [], list(TieBreak))) == "1a 1b"
    assert rank_players([], [], list(TieBreak)) == ()
