"""The evening as it really goes: latecomers, slips at the wrong table, and a hall that closes."""

import pytest

from accounts.models import Player
from games.models import Game
from tests.support.background import assert_log_is_sound
from tests.support.desk import words_of
from tests.support.notices import told
from tests.support.tournaments import (
    finish_round,
    games_of,
    new_duplicate,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.models import Tournament
from tournaments.services import ending, entries, results, rounds

pytestmark = pytest.mark.django_db
WHY = {"reason": "She came late"}


def id_of(name):
    return Player.objects.get(name=name).id


def seating(sheet):
    """Names by table, and under "bye"."""
    names = dict(Player.objects.values_list("id", "name"))
    tables = {table.number: {names[player] for player in table.players} for table in sheet.tables}
    return tables | {why: names[player] for player, why in sheet.sit_outs.items()}


def test_equal_ratings_are_seeded_by_lot_and_the_lot_is_logged(real_lots, olga, browser_of):
    players = Player.objects.bulk_create(Player(name=name) for name in "ABCDEFG")
    nights = [new_tournament(players, f"Night {night}", seed=str(night)) for night in range(8)]
    unseeded = [new_tournament(players, f"Unseeded {night}") for night in range(4)]

    sheets = [start_next(night).sheet for night in nights]

    assert len({next(iter(sheet.sit_outs)) for sheet in sheets}) >= 4
    # Four equal orders of seven players come once in 10^11 runs.
    assert len({tuple(entry.player for entry in tournament_of(night).field) for night in unseeded}) > 1
    history = words_of(browser_of(olga).get("/admin/history/night-0/"))
    order = ", ".join(Player.objects.get(id=entry.player).name for entry in tournament_of(nights[0]).field)
    assert f"Equal ratings were seeded by lot, in this order: {order}." in history


def test_lots_never_put_a_lower_rating_first_and_leaving_draws_no_new_one(real_lots):
    tournament = new_tournament(5)
    before = tournament_of(tournament).field

    entries.withdraw(tournament, before[0].player, by=None)
    entries.admit(tournament, [Player.objects.get(id=before[0].player)], by=None)

    assert tournament_of(tournament).field == before
    assert [entry.rating for entry in before] == sorted((entry.rating for entry in before), reverse=True)


@pytest.mark.parametrize("fixed_first", [True, False])
def test_a_match_follows_a_player_who_is_always_at_one_table(desk_of, fixed_first):
    desk = desk_of(6)
    steps = [
        lambda: desk.do("seat", player=id_of("P1"), table=1),
        lambda: (desk.do("draft-round", round=1), desk.do("swap", first=id_of("P1"), second=id_of("P3"))),
    ]
    for step in steps if fixed_first else steps[::-1]:
        step()

    assert seating(desk.t.draft.sheet) == {1: {"P1", "P6"}, 2: {"P2", "P5"}, 3: {"P3", "P4"}}


@pytest.mark.parametrize("rounds_planned", [1, 3])
def test_a_latecomer_plays_the_player_who_had_the_bye_at_a_new_table(desk_of, ann, rounds_planned):
    desk = desk_of(5, rounds=rounds_planned)
    start_next(desk.id)
    desk.do("enter-result", round=1, table=1, first=104, second=61)
    standing = desk.t.rounds[0].matches
    desk.do("admit", players=[ann.player_id])
    assert "Ann has no table in this round. Find a place" in desk.read()
    form = desk.form("swap", "desk-swap", ann.player_id) | {"second": id_of("P5")}

    assert "give a reason" in desk.refused("swap", **form)
    desk.do("swap", **form, **WHY)

    assert seating(desk.t.rounds[0].sheet) == {1: {"P1", "P3"}, 2: {"P2", "P4"}, 3: {"Ann", "P5"}}
    assert {table: desk.t.rounds[0].matches[table] for table in standing} == standing
    assert points_of(desk.id)["P5"] == 0
    assert told(ann) == ["Winter Cup, round 1: you play P5 at table 3."]
    assert "were changed after they were published" in desk.read("tournament-history")
    assert play_rounds_to_the_end(desk.id).status == "finished"
    assert_log_is_sound()


def play_rounds_to_the_end(tournament):
    finish_round(tournament)
    return play_rounds(tournament)


@pytest.mark.parametrize(
    ("players", "gone", "expected"),
    [
        (4, False, {1: {"P1", "P3"}, 2: {"P2", "Ann"}, "bye": "P4"}),
        (5, False, {1: {"P1", "P3"}, 2: {"P2", "Ann"}, 3: {"P4", "P5"}}),
        (4, True, {1: {"P1", "P3"}, 2: {"P2", "Ann"}}),
    ],
)
def test_a_latecomer_can_take_a_seat(ann, players, gone, expected):
    tournament = new_tournament(players)
    start_next(tournament)
    entries.admit(tournament, [ann.player], by=None)
    if gone:
        entries.withdraw(tournament, id_of("P4"), by=None)

    rounds.swap_players(tournament, ann.player_id, id_of("P4"), by=None, **WHY)

    t = tournament_of(tournament)
    assert seating(t.rounds[0].sheet) == expected
    assert Game.objects.unfinished().count() == len(t.unfinished) == len(t.rounds[0].matches)


def test_a_swap_at_published_tables_shows_what_changes_and_spares_those_that_have_begun(desk_of):
    desk = desk_of(6)
    start_next(desk.id)
    desk.do("enter-result", round=1, table=1, first=104, second=61)
    form = desk.form("swap", "desk-swap", id_of("P2")) | WHY

    assert "Play has begun at table 1" in desk.refused("swap", **form, second=id_of("P1"))
    asked = desk.go_ahead("swap", **form, second=id_of("P3"))

    assert "It becomes" in asked
    assert seating(desk.t.rounds[0].sheet) == {1: {"P1", "P4"}, 2: {"P3", "P5"}, 3: {"P2", "P6"}}


def test_a_round_robin_is_finished_as_it_stands_when_the_hall_closes(desk_of, olga, api_of):
    desk = desk_of(6, format="round-robin")
    play_rounds(desk.id, 3)
    before = points_of(desk.id)
    finish = "/api/v1/organise/tournaments/winter-cup/finish/"

    assert api_of(olga).post(finish, {}).json()["error"]["code"] == "needs-reason"
    answer = api_of(olga).post(finish, {"reason": "The hall closed"}).json()

    assert (answer["status"], answer["step"], points_of(desk.id)) == ("finished", "finished", before)
    assert Tournament.objects.get().entries.get(rank=1).player.name == "P1"
    assert "Finished early First place: P1" in desk.read()
    assert "The hall closed" in desk.read("tournament-history")
    desk.do("enter-result", round=1, table=1, first=60, second=105, reason="Misread")
    assert desk.t.status == "finished"
    assert_log_is_sound()


@pytest.mark.parametrize(("results_in", "points"), [(0, 3), (1, 5)])
def test_matches_cut_short_by_an_early_finish_count_for_nobody(desk_of, results_in, points):
    desk = desk_of(5)
    play_rounds(desk.id, 1)
    start_next(desk.id)
    if results_in:
        desk.do("enter-result", round=2, table=1, first=104, second=61)

    asked = desk.go_ahead("finish", **desk.form("finish", "desk-end"), reason="The hall closed")

    assert "called off" in asked
    # A bye counts only if some match of its round was played.
    assert (desk.t.status, len(desk.t.rounds)) == ("finished", 1 + results_in)
    assert sum(points_of(desk.id).values()) == points
    assert not Game.objects.unfinished().exists()
    for page in ("tournament", "tournament-screen", "tournament-history", "tournament-export"):
        desk.read(page)


def test_an_event_in_which_nothing_was_played_cannot_be_finished(desk_of):
    desk = desk_of(4)
    start_next(desk.id)

    assert "Nothing has been played" in desk.refused("finish", reason="Snow")


def test_a_duplicate_round_that_is_cut_short_releases_its_games(ann, bill, cara):
    tournament = new_duplicate([ann, bill, cara, *Player.objects.bulk_create(Player(name=n) for n in "XYZ")])
    results.enter_result(tournament, 1, 1, (50, 40), by=None, reason="Played at the desk")
    games = games_of(tournament)

    ending.finish(tournament, "The hall closed", by=None)

    assert tournament_of(tournament).status == "finished"
    assert set(Game.objects.filter(id__in=games).values_list("status", flat=True)) == {"closed"}
    assert_log_is_sound()


def test_a_tournament_with_no_games_is_removed_and_frees_its_address(desk_of, olga, ann, bill, browser_of):
    desk = desk_of([ann, bill])
    game = start_next(desk.id).matches[1].games[0]
    assert "Remove it for good" in desk.read("desk-end")

    desk.client.post(desk.url("desk-remove"), {"tournament": desk.id})

    assert not Tournament.objects.exists()
    assert told(ann)[-1] == "Winter Cup has been cancelled."
    for path in ("/", "/tournaments/", f"/games/{game.id}/", ann.player.get_absolute_url()):
        assert browser_of(ann).get(path).status_code == 200
    again = desk_of([ann, bill])
    assert again.slug == desk.slug
    desk.client.post(desk.url("desk-remove"), {"tournament": desk.id})
    assert Tournament.objects.get().id == again.id
    assert_log_is_sound()


def test_a_tournament_with_a_result_is_not_removed(desk_of):
    desk = desk_of(4)
    play_rounds(desk.id, 1)

    assert "Remove it" not in desk.read("desk-end")
    desk.client.post(desk.url("desk-remove"), {"tournament": desk.id})

    assert Tournament.objects.exists()


@pytest.mark.parametrize("later", ["nothing", "time is called", "the next round"])
def test_a_result_at_the_wrong_table_is_cleared_and_the_table_waits_again(desk_of, later):
    desk = desk_of(4)
    wrong = play_rounds(desk.id, 1).match_at(1, 2).games[0]
    if later == "time is called":
        rounds.call_time(desk.id, 1, by=None)
    elif later == "the next round":
        start_next(desk.id)
    form = desk.form("clear-result", "desk-match", 1, 2)

    assert "Give a reason" in desk.refused("clear-result", **form)
    desk.do("clear-result", **form, reason="That was table 3's slip")

    assert desk.t.match_at(1, 2) in desk.t.unfinished
    assert Game.objects.get(id=wrong.id).ending == "annulled"
    assert desk.do("enter-result", round=1, table=2, first=61, second=104).startswith("Table 2: ")
    assert "That was table 3's slip" in desk.read("tournament-history")
    assert_log_is_sound()


def test_those_who_have_not_checked_in_are_named_after_round_one(desk_of, ann):
    desk = desk_of(4, check_in=True)
    entries.check_in_all(desk.id, list(desk.t.entries), True, by=None)
    play_rounds(desk.id, 1)
    entries.admit(desk.id, [ann.player], by=None)
    desk.do("draft-round", round=2)

    assert "Not checked in, so not paired: Ann. They are here" in desk.read()


def test_the_desk_leaves_an_old_rounds_tab_when_the_event_moves_on(desk_of):
    desk = desk_of(6)
    play_rounds(desk.id, 2)
    tab = {"round": 1, "while": desk.get().context["progress"]}
    assert desk.get(**tab).context["round"].number == 1

    desk.do("draft-round", round=3)

    assert desk.get(**tab).context["round"].number == 3
