"""Undoing and overriding at the desk loses nothing unsaid."""

import pytest
from msgspec.structs import replace

from games.services.paper import report_result
from piquet_site.core.errors import Conflict
from tests.support.tournaments import better_seed_wins, finish_round, play_rounds, start_next
from tournaments.domain import schedule
from tournaments.models import Tournament
from tournaments.services import organising, results
from tournaments.standings import Scheme


def test_a_slip_for_a_match_forfeited_part_way_overwrites_no_game(desk_of):
    desk = desk_of(2, games=3, best_of=True)
    start_next(desk.id)
    results.enter_result(desk.id, 1, 1, (104, 61), by=None)
    results.forfeit(desk.id, 1, 1, 0, by=None)

    said = desk.refused("enter-result", round=1, table=1, first=50, second=110, reason="He came back")
    assert "Undo the forfeit first." in said

    results.lift_forfeit(desk.id, 1, 1, by=None, reason="He came back")
    desk.do("enter-result", round=1, table=1, first=50, second=110)
    assert [game.totals for game in desk.t.match_at(1, 1).counted] == [(104, 61), (50, 110)]


@pytest.mark.parametrize("action", ["withdraw", "finish", "cancel"])
@pytest.mark.parametrize("disputed", [False, True])
def test_whatever_drops_a_report_or_closes_a_dispute_says_so(desk_of, action, disputed):
    desk = desk_of(4)
    match = start_next(desk.id).matches[1]
    results.enter_result(desk.id, 1, 2, (104, 61), by=None)
    dialog = ("desk-player", match.players[0]) if action == "withdraw" else ("desk-end",)
    form = desk.form(action, *dialog)
    report_result(match.games[0].id, match.players[0], (105, 60))
    if disputed:
        report_result(match.games[0].id, match.players[1], (60, 105))

    asked = desk.go_ahead(action, **form, forfeit=True, reason="The hall closed")

    assert ("in dispute at this table" if disputed else "has reported 105–60") in asked


def forfeit_and_move_on(desk):
    start_next(desk.id)
    results.forfeit(desk.id, 1, 1, 0, by=None)
    finish_round(desk.id)
    start_next(desk.id)
    return desk.form("lift-forfeit", "desk-match", 1, 1) | {"reason": "They played"}


def test_an_old_forfeit_that_is_undone_waits_for_its_result(desk_of):
    desk = desk_of(4)

    assert "It waits for its result" in desk.go_ahead("lift-forfeit", **forfeit_and_move_on(desk))

    assert desk.t.unfinished[0].key == (1, 1)
    desk.do("enter-result", round=1, table=1, first=60, second=105)
    assert desk.t.result_of(desk.t.match_at(1, 1)).winner == 1


def test_an_old_online_forfeit_gives_way_only_to_a_result(desk_of):
    desk = desk_of(4, venue="online")

    assert "Enter its result" in desk.refused("lift-forfeit", **forfeit_and_move_on(desk))

    results.enter_result(desk.id, 1, 1, (60, 105), by=None, reason="They played")
    assert desk.t.result_of(desk.t.match_at(1, 1)).winner == 1


def test_clearing_an_old_result_leaves_the_room_in_its_round(desk_of):
    desk = desk_of(4, round_length=1800)
    play_rounds(desk.id, 1)
    start_next(desk.id)

    results.clear_result(desk.id, 1, 1, "", by=None, reason="It was table 2's")

    assert "Round 2 is being played Tables 1 (round 1), 1 and 2 have" in desk.read()
    for table in (1, 2):
        results.enter_result(desk.id, 2, table, (104, 61), by=None)
    assert (desk.t.current_round.number, schedule.round_ends_at(desk.t)) == (1, None)


def test_settings_cannot_change_who_qualified_for_a_playoff_that_has_begun(desk_of):
    def second_seed_draws(t, match):
        return (80, 80) if t.field[1].player in match.players else better_seed_wins(t, match)

    desk = desk_of(4, format="round-robin", playoff=2, scheme=Scheme(draw=60))
    play_rounds(desk.id, 3, second_seed_draws)
    start_next(desk.id)

    organising.change_plan(desk.id, replace(desk.t.plan, scheme=Scheme(draw=55)), by=None)
    with pytest.raises(Conflict, match="who qualified"):
        organising.change_plan(desk.id, replace(desk.t.plan, scheme=Scheme(draw=40)), by=None)


def test_a_key_used_for_another_tournament_does_not_answer_with_the_first(client, olga):
    client.force_login(olga)

    made = [
        client.post(
            "/api/v1/organise/tournaments/", {"name": name, "key": "k"}, content_type="application/json"
        )
        for name in ("Spring", "Spring", "Autumn")
    ]

    assert [answer.status_code for answer in made] == [201] * 3
    assert sorted(Tournament.objects.values_list("slug", flat=True)) == ["autumn", "spring"]
