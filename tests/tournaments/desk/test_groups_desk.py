"""Groups, then a knockout, at the desk."""

from tests.support.tournaments import finish_round, play_rounds, start_next
from tournaments.domain.stages import list_groups


def test_players_are_moved_until_round_1_and_a_stale_move_is_refused(desk_of):
    desk = desk_of(6, format="groups", qualify=1)
    (p1, p4, p5), (p2, p3, p6) = list_groups(desk.t)
    assert "Group A Move P1 Move P4 Move P5 Group B" in desk.read()
    stale = desk.form("move-to-group", "desk-group", p5)
    assert "P4 is in group B." in desk.do(
        "move-to-group", **desk.form("move-to-group", "desk-group", p4), swap_with=p3
    )
    assert list_groups(desk.t) == ((p1, p3, p5), (p2, p4, p6))
    assert "this has changed" in desk.refused("move-to-group", **stale)
    history = desk.read("tournament-history")
    assert "Before Group A: P1, P4, P5. Group B: P2, P3, P6. After Group A: P1, P3, P5." in history
    desk.do("reset-groups", **desk.form("reset-groups"))
    assert list_groups(desk.t) == ((p1, p4, p5), (p2, p3, p6))
    start_next(desk.id)
    assert "Round 1 is published" in desk.refused("move-to-group", player=p1, group=2)


def test_the_desk_says_why_so_few_cannot_start(desk_of):
    assert "need at least 8 entrants, not 5" in desk_of(5, format="groups", groups=4).read()


def test_group_tables_print_with_room_for_the_results_to_come(desk_of):
    desk = desk_of(8, format="groups")
    start_next(desk.id)
    finish_round(desk.id)
    assert "Group A 1 2 3 4 Points Place 1 P1 105–60 1 1 2 P4" in desk.read("desk-print", "groups")
    assert "Group B" in desk.read("desk-print", "tables")
    assert "Table 4" in desk.read("desk-print", "cards")


def test_a_draft_of_the_knockout_names_no_group(desk_of):
    desk = desk_of(4, format="groups")
    for number in (2, 3):
        play_rounds(desk.id, 1)
        desk.do("draft-round", **desk.form("draft-round"))
        draft = desk.read().partition(f"Round {number} Draft")[2].partition("Standings")[0]
        assert "P1" in draft
        assert "Group" not in draft
    assert "Final" in draft


def test_a_finished_desk_offers_the_report(desk_of):
    desk = desk_of(4, format="groups", qualify=1)
    assert "Download the report" not in desk.read()
    play_rounds(desk.id)
    assert "Download the report" in desk.read()


def test_a_tie_in_each_group_is_settled_in_turn(desk_of):
    desk = desk_of(4, format="groups", qualify=1)
    play_rounds(desk.id, 1, lambda t, match: (80, 80))
    for group in ("P1, P4", "P2, P3"):
        assert f"on every tie-break: {group}" in desk.read()
        desk.do("settle-tie", **desk.form("settle-tie", "desk-tie", method="lots"))
    assert "Pair round 2" in desk.read()


def test_a_correction_that_changes_who_qualified_says_so_first(desk_of):
    desk = desk_of(4, format="groups", qualify=1)
    play_rounds(desk.id)
    won = desk.t.match_at(1, 1).counted[0].totals
    form = desk.form("enter-result", "desk-match", 1, 1) | {
        "first": won[1],
        "second": won[0],
        "reason": "Misread",
    }
    assert "P4 now qualifies in place of P1." in desk.go_ahead("enter-result", **form)


def test_the_api_lists_and_moves_groups(desk_of, olga, api_of):
    desk = desk_of(5, format="groups", qualify=1)
    url = f"/api/v1/organise/tournaments/{desk.slug}/"
    first = api_of(olga).get(url).json()["groups"][0]
    moved = {"player": first["players"][0], "group": 2, "seen": first["seen"]}
    groups = api_of(olga).post(f"{url}move-to-group/", moved).json()["groups"]
    assert [(each["name"], len(each["players"])) for each in groups] == [("A", 2), ("B", 3)]
