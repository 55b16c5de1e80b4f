from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from accounts.codes.services import codes_of
from accounts.models import Player
from accounts.players.services import computer_players
from games.eventlog import store
from games.eventlog.texts import read_texts
from games.services.paper import report_result
from piquet_site.core import live
from piquet_site.core.errors import Conflict
from tests.support.desk import DeskClient, words_of
from tests.support.games import play_on, sit_down
from tests.support.tournaments import (
    finish_round,
    new_duplicate,
    new_players,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
)
from tournaments.desk.printouts import PRINTOUTS
from tournaments.desk.timing import expect_finish
from tournaments.domain.evolve import TOURNAMENT
from tournaments.ladders.actions import ALL_DESK_ACTIONS as ACTIONS
from tournaments.presenters.scores import show_score
from tournaments.services import organising
from tournaments.services.advance import advance
from tournaments.services.prizes import TypedPrize, set_prizes


def test_the_desk_always_shows_the_next_thing_to_do(desk_of):
    desk = desk_of(0, rounds=1, check_in=True)
    assert "Add the players" in desk.read()
    assert desk.do("admit", names="Ann\nBill\n").startswith("2 players are in.")
    assert "2 players have not checked in" in desk.read()
    desk.do("check-in", players=list(desk.t.entries))
    assert "Pair round 1" in desk.read()
    desk.do("draft-round", round=1)
    assert "Publish round 1" in desk.read()
    desk.do("publish-round", round=1)
    assert "Table 1 has no result yet" in desk.read()
    desk.do("enter-result", round=1, table=1, first=104, second=80)
    assert f"First place: {Player.objects.get(id=desk.t.rounds[0].matches[1].players[0])}." in desk.read()
    desk.do("set-rounds", rounds=2)
    assert "Pair round 2" in desk.read()


def test_a_typed_name_is_the_member_of_that_name(desk_of, ann):
    desk = desk_of(0)
    desk.do("admit", name="ann")
    assert list(desk.t.entries) == [ann.player_id]
    assert desk.do("admit", name="Ann,  Jr.").startswith("Ann, Jr. is in.")
    Player.objects.bulk_create([Player(name="Jo"), Player(name="Jo")])
    assert "2 players called Jo" in desk.refused("admit", names="Newcomer\nJo")
    assert not Player.objects.filter(name="Newcomer").exists()


def test_past_the_limit_players_wait_until_let_in(desk_of):
    desk = desk_of(2, limit=2)
    assert "On the waiting list: Late" in desk.do("admit", names="Late")
    late = Player.objects.get(name="Late").id
    assert "Waiting list Late" in desk.read()
    desk.do("admit", players=late, over_limit=True)
    assert desk.t.entries[late].status == "in"


def test_a_list_is_imported_straight_into_the_tournament(desk_of):
    desk = desk_of(0)
    url = f"{desk.url('desk-import')}?next={desk.url()}"
    preview = desk.client.post(url, {"pasted": "Name,Rating\nAda,1700\nBo,1400"}).context
    done = desk.client.post(url, {"upload": preview["upload"], "confirm": preview["seen"]})
    assert done.url == desk.url()
    assert [entry.rating for entry in desk.t.field] == [1700, 1400]


def test_computer_players_join_only_an_online_event(desk_of):
    online = desk_of(0, venue="online")
    for _ in range(2):
        online.do("add-computers", count=2)
    assert len(online.t.entries) == 4
    assert "Add computers" in online.read("desk-add-players")
    assert "cannot hold real cards" in desk_of(0, venue="mixed").refused("add-computers")


def test_a_computer_player_is_never_seated_with_real_cards(desk_of):
    computers = computer_players("club", 2)
    assert "real cards" in desk_of(0).refused("admit", players=computers[0].id)
    with pytest.raises(Conflict, match="real cards"):
        new_tournament(computers, venue="mixed")
    online = desk_of(computers, venue="online")
    with pytest.raises(Conflict, match="real cards"):
        organising.change_plan(online.id, replace(online.t.plan, venue="mixed"), by=None)
    online.do("draft-round", round=1)
    assert "real cards" in online.refused("set-table-venue", table=1, paper=True)


def test_a_duplicate_round_names_only_the_tables_still_playing(olga, browser_of):
    desk = DeskClient(browser_of(olga), new_duplicate([olga, *new_players(5)], boards=1))
    own, *others = sorted(desk.t.unfinished, key=lambda match: olga.player_id not in match.players)
    for match in others:
        sit_down(match.open_game.id)
        play_on(match.open_game.id)
    page = desk.read()
    assert f"Table {own.table} has no result yet. Go to your table" in page
    assert page.count("Finished") == 2
    assert "Duplicate, 1 board · Online · Classic · No clock" in page

    sit_down(own.open_game.id)
    play_on(own.open_game.id)
    advance(desk.id)
    assert show_score(desk.t, desk.t.match_at(1, own.table)) in desk.read(round=1)


def test_the_personal_codes_are_among_the_printouts(desk_of):
    desk = desk_of(2)
    start_next(desk.id)
    assert "Table cards Personal codes Spreadsheet" in desk.read()


def test_a_phone_says_which_table_to_go_to(desk_of, olga):
    desk = desk_of([olga, *new_players(1)])
    game = start_next(desk.id).matches[1].open_game
    assert "Winter Cup, round 1, table 1" in words_of(desk.client.get(f"/games/{game.id}/paper/"))


def test_the_spare_plays_an_odd_field_and_her_own_result_is_marked(desk_of, olga):
    desk = desk_of(3)
    desk.do("add-spare", player=olga.player_id)
    hers = next(match for match in start_next(desk.id).matches.values() if olga.player_id in match.players)
    desk.do("enter-result", round=1, table=3 - hers.table, first=104, second=80)
    assert "Own entry" not in desk.read()
    desk.do("enter-result", round=1, table=hers.table, first=104, second=80)
    assert "Own entry" in desk.read()


def test_byes_fixed_tables_and_pairs_kept_apart_shape_the_round(desk_of):
    desk = desk_of(5)
    a, b, c, _, e = desk.t.entries
    desk.do("request-bye", player=e, round=1, kind="half-bye")
    desk.do("seat", player=b, table=7)
    desk.do("keep-apart", first=a, second=c)
    assert "Round 1: Half bye" in desk.read("desk-player", e)
    assert "P3 Let them meet" in desk.read("desk-player", a)
    sheet = start_next(desk.id).sheet
    assert sheet.sit_outs == {e: "half-bye"}
    assert b in sheet.tables[-1].players
    assert sheet.tables[-1].number == 7
    assert {a, c} not in [set(table.players) for table in sheet.tables]


def test_an_unconfirmed_result_holds_the_round_and_the_desk_names_its_table(desk_of, monkeypatch):
    desk, heard = desk_of(6), []
    match = start_next(desk.id).matches[2]
    desk.do("enter-result", round=1, table=1, first=104, second=80)
    monkeypatch.setattr(live, "announce", lambda *topics: heard.extend(topics))
    report_result(match.games[0].id, match.players[0], (110, 70))
    assert TOURNAMENT.stream(desk.id) in heard
    page = desk.read()
    assert "Tables 2 and 3 have no result yet. Reported but not confirmed: table 2." in page
    assert "Accept 110–70" in page
    assert "Tables 2 and 3" in desk.refused("publish-round", round=2)
    report_result(match.games[0].id, match.players[1], (70, 110))
    assert "In dispute: round 1, table 2," in desk.read()


def test_a_swap_that_makes_a_rematch_warns_takes_a_reason_and_is_logged(desk_of, olga):
    desk = desk_of(4)
    met = play_rounds(desk.id, 1).rounds[0].sheet.tables[0].players
    desk.do("draft-round", round=2)
    (table,) = (table for table in desk.t.draft.sheet.tables if met[0] in table.players)
    swap = {"first": next(player for player in table.players if player != met[0]), "second": met[1]}
    assert "Change places with" in desk.read("desk-swap", swap["first"])
    assert "met in round 1" in desk.refused("swap", **swap)
    desk.do("swap", **swap, reason="They share a lift home")
    assert "met in round 1" in desk.read()
    logged = store.history(TOURNAMENT, desk.id)[-1]
    assert logged.actor == olga.player_id
    assert list(read_texts([logged.event.reason]).values()) == ["They share a lift home"]


def test_a_draft_changed_by_hand_is_flagged_when_somebody_leaves(desk_of):
    desk = desk_of(4)
    desk.do("draft-round", round=1)
    first, second = desk.t.draft.sheet.tables[0].players
    desk.do("swap", first=first, second=second)
    desk.do("withdraw", player=first)
    assert "Pair round 1 again" in desk.read()


def test_an_impossible_score_is_questioned_unless_time_was_called(desk_of):
    desk = desk_of(6)
    start_next(desk.id)
    assert "both cannot reach it" in desk.refused("enter-result", round=1, table=1, first=120, second=105)
    desk.do("enter-result", round=1, table=1, first=120, second=105, insist=True)
    assert "only if time was called" in desk.refused("enter-result", round=1, table=2, first=60, second=50)
    desk.do("call-time", round=1)
    desk.do("enter-result", round=1, table=2, first=60, second=50)
    assert [match.table for match in desk.t.unfinished] == [3]


def test_corrections_and_forfeits(desk_of):
    desk = desk_of(2, rounds=2)
    start_next(desk.id)
    desk.do("forfeit", round=1, table=1, winner="")
    assert "Both forfeit" in desk.read()
    assert "Undo the forfeit" in desk.read("desk-match", 1, 1)
    desk.do("lift-forfeit", round=1, table=1, reason="They were in the bar")
    finish_round(desk.id)
    first, second = (60, 105) if desk.t.result_of(desk.t.match_at(1, 1)).winner == 0 else (105, 60)
    assert "give a reason" in desk.refused("enter-result", round=1, table=1, first=first, second=second)
    desk.do("enter-result", round=1, table=1, first=first, second=second, reason="Columns swapped")
    assert points_of(desk.id) == {"P2": 1, "P1": 0}


def test_a_reversed_semi_final_asks_for_a_ruling_once_the_final_is_played(desk_of):
    desk = desk_of(4, format="knockout")
    play_rounds(desk.id, totals=lambda t, match: (105, 60))
    desk.do("enter-result", round=1, table=1, first=60, second=105, reason="Misread")
    assert "The bracket needs your ruling" in desk.read()
    assert "It should be" in desk.read("desk-ruling")
    desk.do("rule-on-bracket", replay=True, reason="The wrong player went through")
    assert desk.t.match_at(1, 1).players[1] in desk.t.unfinished[0].players


def test_taking_back_pausing_and_cancelling(desk_of):
    desk = desk_of(4, venue="mixed")
    start_next(desk.id)
    desk.do("take-back-round", round=1)
    desk.do("set-table-venue", table=2, paper=False)
    assert [table.paper for table in desk.t.draft.sheet.tables] == [True, False]
    desk.do("pause")
    assert "Resume" in desk.read()
    assert "Give a reason" in desk.refused("cancel")
    desk.do("cancel", reason="Fire alarm")
    assert "Cancelled" in desk.read()


def test_the_expected_finish_follows_the_evenings_own_pace(desk_of):
    start = timezone.now()
    with time_machine.travel(start, tick=False) as clock:
        desk = desk_of(8, rounds=3, ends_at=start + timedelta(hours=2))
        start_next(desk.id)
        assert expect_finish(desk.t, start) == start + timedelta(minutes=3 * 32 + 2 * 5)
        assert "Drop a round, or call time" not in desk.read()
        clock.shift(timedelta(minutes=50))
        finish_round(desk.id)
        assert expect_finish(desk.t, timezone.now()) == start + timedelta(minutes=3 * 50 + 2 * 5)
        assert "Drop a round, or call time" in desk.read()


def test_the_hall_gets_a_qr_code_or_the_way_to_one(desk_of, settings):
    desk = desk_of(2)
    settings.PIQUET_URL = "http://127.0.0.1:8000"
    assert "Let phones in" in desk.read("desk-hall")
    settings.PIQUET_URL = "http://192.168.1.20:8000"
    assert "http://192.168.1.20:8000/my-table/" in desk.read("desk-hall")
    assert "data:image/svg" in desk.get("desk-hall").text


def test_printouts_show_only_what_is_published_and_slips_give_away_no_code(desk_of):
    desk = desk_of(5)
    desk.do("draft-round", round=1)
    assert desk.get("desk-print", "tables").status_code == 409
    play_rounds(desk.id, 1)
    desk.do("draft-round", round=2)
    assert "Round 1 ·" in desk.read("desk-print", "tables", round=2)
    assert "P5 – Bye" in desk.read("desk-print", "names")
    assert "After round 1" in desk.read("desk-print", "standings")
    slips, cards = desk.read("desk-print", "slips"), desk.read("desk-codes")
    assert slips.count("Round 1, table") == 2
    codes = codes_of(Player.objects.filter(id__in=desk.t.entries)).values()
    assert [(code in cards, code in slips) for code in codes] == [(True, False)] * 5


def test_a_director_runs_one_desk_and_nothing_else(olga, ann, bill, browser_of):
    mine, other = (DeskClient(browser_of(ann), new_tournament([bill, olga])) for _ in range(2))
    organising.name_directors(mine.id, [ann.player_id], by=olga)
    mine.do("publish-round", round=1)
    assert "Round 1 is being played" in mine.read()
    assert "Directors" not in mine.read("desk-settings")
    assert "Personal code" not in mine.read("desk-player", bill.player_id)
    mine.do("admit", names="Name,Rating\nBill,2400")
    assert Player.objects.get(id=bill.player_id).starting_rating is None
    closed = [mine.get("desk-codes"), mine.get("desk-import"), other.get(), other.get("desk-print", "tables")]
    assert [response.status_code for response in closed] == [403] * 4
    other.client.defaults.pop("HTTP_REFERER")
    assert {other.attempt(name).status_code for name in ACTIONS} == {403}
    assert "/account/login/" in DeskClient(browser_of(None), mine.id).get().url


@pytest.mark.parametrize("value", ["", "nobody", "9" * 40, "1"])
def test_nonsense_is_never_a_server_error(desk_of, value):
    desk = desk_of(4)
    start_next(desk.id)
    for name, action in ACTIONS.items():
        response = desk.attempt(name, **dict.fromkeys(action().fields, value))
        assert response.status_code < 500, words_of(response)
    assert desk.get(round=value).status_code == 200
    assert desk.get("desk-match", 9, 9).status_code == desk.get("desk-player", "nobody").status_code == 404


def test_queries_do_not_grow_with_the_field_or_the_rounds(desk_of):
    def count(players, rounds):
        desk, counts = desk_of(players), []
        set_prizes(desk.id, [TypedPrize("Cup"), TypedPrize("Best junior", tag="junior")], by=None)
        play_rounds(desk.id, rounds)
        requests = [
            lambda: desk.do("publish-round", round=rounds + 1),
            lambda: desk.do("enter-result", round=rounds + 1, table=1, first=104, second=80),
            desk.read,
            lambda: desk.read("desk-codes"),
            lambda: desk.client.get("/admin/"),
            lambda: desk.client.get("/admin/tournaments/tournament/"),
            *(
                lambda kind=kind: desk.read("desk-print", kind)
                for kind in PRINTOUTS.keys() - {"team-sheets", "groups"}
            ),
        ]
        for request in requests:
            with CaptureQueriesContext(connection) as queries:
                request()
            counts.append(len(queries))
        return counts

    small = count(5, 1)
    assert count(21, 2) == small
    assert small[0] <= 25  # Publishing a round.


def test_the_desk_names_those_who_cannot_sign_in_to_play_online(desk_of, olga):
    players = [olga, *new_players(2)]
    assert "Not able to sign in: P1, P2." in desk_of(players, venue="online").read()
    assert "Not able to sign in" not in desk_of(players, title="With cards").read()
