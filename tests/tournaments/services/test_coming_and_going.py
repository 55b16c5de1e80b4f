import pytest
from django.db import IntegrityError, transaction

from games.models import Game
from piquet_site.core.errors import Refusal
from tests.support.background import assert_log_is_sound, at_once
from tests.support.games import sit_down
from tests.support.tournaments import (
    better_seed_wins,
    finish_round,
    new_players,
    new_tournament,
    play_rounds,
    points_of,
    start_next,
    tournament_of,
)
from tournaments.domain.schedule import find_blocker
from tournaments.domain.standings import find_standings
from tournaments.models import Entry
from tournaments.services import entries, rounds

pytestmark = pytest.mark.django_db


def card_of(tournament, player_id):
    row = next(row for row in find_standings(tournament_of(tournament)) if row.player == player_id)
    return [str(line.outcome) for line in row.lines]


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_make_one_entry(ann):
    tournament = new_tournament(0)

    answers = at_once(*[lambda: entries.enter(tournament, by=ann)] * 2)

    assert [answer.status for answer in answers] == ["in", "in"]
    assert Entry.objects.count() == 1
    with pytest.raises(IntegrityError), transaction.atomic():
        Entry.objects.bulk_create([Entry(id="other", tournament_id=tournament, player=ann.player)])


def test_the_waiting_list_moves_up_in_order(ann, bill, cara):
    tournament = new_tournament(1, limit=2)
    assert [entries.enter(tournament, by=user).status for user in (ann, bill, cara)] == [
        "in",
        "waiting",
        "waiting",
    ]

    entries.withdraw(tournament, ann.player_id, by=ann)

    statuses = dict(Entry.objects.values_list("player__name", "status"))
    assert statuses == {"P1": "in", "Ann": "withdrawn", "Bill": "in", "Cara": "waiting"}


def test_nobody_withdraws_another_or_grants_himself_points(ann, bill):
    tournament = new_tournament([ann, bill])

    with pytest.raises(Refusal, match="only for yourself"):
        entries.withdraw(tournament, ann.player_id, by=bill)
    with pytest.raises(Refusal, match="Ask the organiser"):
        entries.request_bye(tournament, ann.player_id, 1, "half-bye", by=ann)
    with pytest.raises(Refusal, match="Only an organiser"):
        rounds.start_round(tournament, 1, by=ann)


def test_only_those_checked_in_are_paired_and_the_spare_only_to_even_the_field(olga):
    players = new_players(5)
    tournament = new_tournament([*players, olga], check_in=True)
    entries.change_seating(tournament, olga.player_id, spare=True, checked_in=True, by=olga)
    entries.admit(tournament, players[:3], checked_in=True, by=olga)
    assert start_next(tournament).sheet.players == {olga.player_id, *(p.id for p in players[:3])}
    finish_round(tournament)

    entries.check_in(tournament, players[3].id, by=olga)

    assert start_next(tournament).sheet.players == {p.id for p in players[:4]}


def test_a_bye_earns_its_points_and_leaving_and_rejoining_earns_none():
    players = new_players(5)
    tournament = new_tournament(players, rounds=3)
    entries.request_bye(tournament, players[0].id, 1, "half-bye", by=None)
    entries.withdraw(tournament, players[1].id, by=None)
    play_rounds(tournament, 1)

    entries.admit(tournament, [players[1]], by=None)

    points = points_of(tournament)
    assert (points["P1"], points["P2"], points["P5"]) == (0.5, 0, 1)
    assert Game.objects.count() == 1


def test_a_draft_is_redone_when_a_player_withdraws_or_flagged_if_it_was_changed_by_hand():
    players = new_players(6)
    tournament = new_tournament(players)
    rounds.draft_round(tournament, 1, by=None)
    entries.withdraw(tournament, players[0].id, by=None)
    assert tournament_of(tournament).draft.sheet.players == {p.id for p in players[1:]}

    rounds.swap_players(tournament, players[1].id, players[2].id, by=None)
    entries.withdraw(tournament, players[3].id, by=None)

    with pytest.raises(Refusal, match="Pair it again"):
        start_next(tournament)


@pytest.mark.parametrize("leavers", [1, 2])
def test_the_first_to_withdraw_in_mid_match_forfeits_it(ann, bill, leavers):
    tournament = new_tournament([ann, bill], venue="online", rounds=1, games=2)
    entries.admit(tournament, new_players(2), by=None)
    match = next(iter(start_next(tournament).matches.values()))

    for player in match.players[:leavers]:
        entries.withdraw(tournament, player, by=None)

    t = tournament_of(tournament)
    assert (t.result_of(t.match_at(*match.key)).played, t.winner_of(t.match_at(*match.key))) == (
        False,
        match.players[1],
    )
    assert match.key not in [each.key for each in t.unfinished]
    assert Game.objects.get(id=match.games[0].id).ending == "annulled"


def test_walking_out_of_an_online_game_is_rated_as_resigning_it(ann, bill):
    tournament = new_tournament([ann, bill], venue="online", rounds=1, games=3)
    game_id = start_next(tournament).matches[1].games[0].id
    sit_down(game_id)

    entries.withdraw(tournament, ann.player_id, by=ann)

    assert Game.objects.get().ending == "resigned"
    assert points_of(tournament) == {"Bill": 1, "Ann": 0}
    assert_log_is_sound()


def test_a_player_cannot_forfeit_a_paper_table_by_leaving(ann, bill):
    tournament = new_tournament([ann, bill])
    start_next(tournament)

    entries.withdraw(tournament, ann.player_id, by=ann)

    assert len(tournament_of(tournament).unfinished) == 1


def test_one_who_returns_or_comes_late_is_absent_until_the_next_round():
    *players, late = new_players(7)
    tournament = new_tournament(players, rounds=4)
    play_rounds(tournament, 1)
    entries.withdraw(tournament, players[0].id, by=None)
    play_rounds(tournament, 1)
    start_next(tournament)

    entries.admit(tournament, [players[0], late], by=None)
    finish_round(tournament)
    start_next(tournament)

    assert card_of(tournament, players[0].id) == ["win", "absent", "absent", "pending"]
    assert card_of(tournament, late.id)[:3] == ["absent"] * 3
    assert late.id in tournament_of(tournament).rounds[-1].sheet.players


def test_one_who_leaves_a_round_robin_early_is_out_of_the_table_but_his_games_are_rated():
    players = new_players(6)
    tournament = new_tournament(players, format="round-robin")
    play_rounds(tournament, 2)

    entries.withdraw(tournament, players[0].id, by=None)
    play_rounds(tournament)

    assert points_of(tournament) == {"P2": 4, "P3": 3, "P4": 2, "P5": 1, "P6": 0}
    assert list(Game.objects.of(players[0].id).values_list("rated", "ending")) == [(True, "entered")] * 2


def test_a_round_robin_that_has_begun_takes_no_newcomer(ann):
    tournament = new_tournament(4, format="round-robin")
    start_next(tournament)

    with pytest.raises(Refusal, match="no more entries"):
        entries.enter(tournament, by=ann)


def test_the_desk_can_bring_players_back_between_a_swiss_and_its_playoff(ann):
    players = new_players(4)
    tournament = new_tournament(players, rounds=2, playoff=4)
    play_rounds(tournament, 2)
    rounds.call_time(tournament, 2, by=None)
    for player in players[1:]:
        entries.withdraw(tournament, player.id, by=None)
    assert find_blocker(tournament_of(tournament)) == "too-few"

    with pytest.raises(Refusal, match="no more entries"):
        entries.admit(tournament, [ann.player], by=None)
    entries.admit(tournament, players[1:], by=None)

    assert set(start_next(tournament).sheet.seeds) == {player.id for player in players}


@pytest.mark.parametrize(
    "plan",
    [{"format": "knockout"}, {"format": "knockout", "third_place": True}, {"format": "double-knockout"}],
)
@pytest.mark.parametrize("rounds_played", [1, 2])
def test_leaving_a_bracket_never_ranks_above_losing_every_match(plan, rounds_played):
    players = new_players(6)
    leaver = players[0].id
    losing, leaving = (new_tournament(players, **plan) for _ in range(2))
    for tournament in (losing, leaving):
        play_rounds(tournament, rounds_played)

    def leaver_loses(t, match):
        if leaver not in match.players:
            return better_seed_wins(t, match)
        return (60, 105) if match.players[0] == leaver else (105, 60)

    def place_in(tournament):
        rows = find_standings(play_rounds(tournament, totals=leaver_loses))
        return next(row.rank for row in rows if row.player == leaver)

    entries.withdraw(leaving, leaver, by=None)

    assert place_in(leaving) >= place_in(losing) > 1
