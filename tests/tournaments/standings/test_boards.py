from tournaments.standings.boards import Comparison, compare_tables


def test_a_table_is_compared_with_the_mean_of_the_others_up_to_the_cap():
    compared = compare_tables({1: [30, 100], 2: [10, 0], 3: [-4, 1]}, cap=40)

    assert compared[1] == {1: Comparison(30, 3, 27), 2: Comparison(100, 0, 40)}
    assert compared[2] == {1: Comparison(10, 13, -3), 2: Comparison(0, 50, -40)}
    assert compared[3] == {1: Comparison(-4, 20, -24), 2: Comparison(1, 50, -40)}


def test_voided_and_unplayed_boards_stay_out_of_the_mean():
    compared = compare_tables({1: [30, 8, 50], 2: [None, 2], 3: [10]}, cap=40)

    assert compared == {
        1: {1: Comparison(30, 10, 20), 2: Comparison(8, 2, 6)},
        2: {2: Comparison(2, 8, -6)},
        3: {1: Comparison(10, 30, -20)},
    }


def test_neither_seat_gains_by_rounding():
    tables = {1: [5], 2: [1], 3: [2]}
    mirrored = {table: [-margin for margin in margins] for table, margins in tables.items()}

    for table, boards in compare_tables(tables, 40).items():
        assert compare_tables(mirrored, 40)[table][1].result == -boards[1].result
