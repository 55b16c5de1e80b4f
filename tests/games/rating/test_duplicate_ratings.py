"""A duplicate match is rated by its result against the other tables, never by the cards."""

import re

import pytest
from django.db.models import Sum

from accounts.models import Player, RatingChange, User
from games.domain import decisions as d
from games.services import play
from tests.support.background import assert_log_is_sound, run_sweeps
from tests.support.disputes import rule
from tests.support.games import play_on, sit_down, state_of
from tests.support.notices import told
from tests.support.tournaments import games_of, new_duplicate, tournament_of
from tournaments.services import results

pytestmark = pytest.mark.django_db

ALIKE = [("club", "club")] * 3
UNLIKE = [("club", "random"), ("club", "club"), ("random", "club")]


def play_round(styles, boards=1, **plan):
    """Among players of equal rating."""
    cup = new_duplicate([Player.objects.create(name=f"P{n}") for n in range(6)], boards, **plan)
    for game_id, bots in zip(games_of(cup), styles, strict=True):
        sit_down(game_id)
        play_on(game_id, bots=bots)
    run_sweeps()
    return cup, games_of(cup)


def changes_in(game_id):
    lines = RatingChange.objects.filter(game_id=game_id)
    players = state_of(game_id).setup.players
    return [lines.filter(player_id=each).aggregate(all=Sum("change"))["all"] for each in players]


def match_results(cup):
    t = tournament_of(cup)
    return [t.result_of(match) for match in t.matches]


def test_equal_players_who_draw_do_not_move(client):
    cup, games = play_round(ALIKE)

    assert [result.lead for result in match_results(cup)] == [0, 0, 0]
    assert state_of(games[0]).outcome.winner is not None
    assert [changes_in(game_id) for game_id in games] == [[0, 0]] * 3
    assert "the match was drawn" in client.get(f"/games/{games[0]}/").text
    assert_log_is_sound()


def test_whoever_wins_the_match_gains_even_with_the_worse_cards():
    cup, games = play_round(UNLIKE, seed="c")

    winners = [result.winner for result in match_results(cup)]
    upsets = [
        (game_id, winner)
        for game_id, winner in zip(games, winners, strict=True)
        if winner == 1 - state_of(game_id).outcome.winner
    ]
    assert upsets
    for game_id, winner in upsets:
        assert changes_in(game_id)[winner] > 0 > changes_in(game_id)[1 - winner]


def record_of(client, player_id):
    """Wins, draws and losses, and the latest result, as the player's page gives them."""
    page = client.get(Player.objects.get(id=player_id).get_absolute_url()).text
    counts = re.findall(r"<dt>(?:Won|Drawn|Lost)</dt><dd>(\d+)", page)
    return [int(count) for count in counts], re.search(
        r'href="/games/\w+/">(Won|Drawn|Lost|Set aside)', page
    )[1]


@pytest.mark.parametrize("rated", [True, False])
def test_a_players_record_counts_the_match_and_follows_its_changes(client, rated):
    cup, games = play_round(UNLIKE, seed="c", rated=rated)
    table, game, winner = next(
        (table, game, result.winner)
        for table, (game, result) in enumerate(zip(map(state_of, games), match_results(cup), strict=True), 1)
        if result.winner == 1 - game.outcome.winner
    )
    assert record_of(client, game.setup.players[winner]) == ([1, 0, 0], "Won")
    assert record_of(client, game.setup.players[1 - winner]) == ([0, 0, 1], "Lost")

    results.forfeit(cup, 1, table, winner, by=None, reason="They conferred.")
    assert record_of(client, game.setup.players[winner]) == ([], "Set aside")


def test_the_table_congratulates_the_winner_of_the_match(ann, bill, cara, olga, browser_of):
    users = [ann, bill, cara, olga, *(User.objects.create_user(name, name=name) for name in "xy")]
    cup = new_duplicate([user.player for user in users], 1, seed="c", rated=False)
    for game_id, bots in zip(games_of(cup), UNLIKE, strict=True):
        sit_down(game_id)
        play_on(game_id, bots=bots)
    run_sweeps()
    games = list(zip(map(state_of, games_of(cup)), match_results(cup), strict=True))
    assert any(result.winner == 1 - game.outcome.winner for game, result in games)

    for game, result in games:
        for seat, player_id in enumerate(game.setup.players):
            user = User.objects.get(player_id=player_id)
            page = browser_of(user).get(f"/games/{game.id}/").text
            assert ("You win!" in page) == (seat == result.winner)
            assert (f"{user.player} wins the match by {abs(result.lead)}." in page) == (seat == result.winner)
            assert any("At your table alone" in notice for notice in told(user))


def test_a_ruling_at_one_table_corrects_the_ratings_at_the_others(olga):
    _cup, games = play_round(UNLIKE, seed="a")
    before = changes_in(games[1])

    rule(games[0], olga, d.VoidBoard(1))
    run_sweeps()

    assert changes_in(games[0]) == [0, 0]
    assert changes_in(games[1]) != before
    assert RatingChange.objects.filter(game_id=games[1], correction=1).count() == 2
    assert_log_is_sound()


def test_resigning_is_still_the_heaviest_defeat_and_a_forfeit_is_not_rated(client):
    cup = new_duplicate([Player.objects.create(name=f"P{n}") for n in range(6)], 1)
    games = games_of(cup)
    for game_id in games:
        sit_down(game_id)
    play.resign(games[0], state_of(games[0]).setup.players[0])
    for game_id in games[1:]:
        play_on(game_id)
    run_sweeps()
    results.forfeit(cup, 1, 2, 0, by=None, reason="They conferred.")
    run_sweeps()

    assert changes_in(games[0])[0] < -50
    assert changes_in(games[1]) == [0, 0]
    assert "decided by a forfeit" in client.get(f"/games/{games[1]}/").text
    assert_log_is_sound()
