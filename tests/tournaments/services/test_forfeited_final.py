import pytest

from tests.support.tournaments import new_tournament, play_rounds, start_next, tournament_of
from tournaments.domain.standings import find_standings
from tournaments.services import ending, results


@pytest.mark.parametrize(("winner", "ranks"), [(1, [2, 1]), (None, [2, 2])])
def test_a_forfeited_final_stands_when_third_place_is_never_played(db, winner, ranks):
    key = new_tournament(4, format="knockout", third_place=True)
    play_rounds(key, 1)
    final = start_next(key).matches[1]
    results.forfeit(key, *final.key, winner, by=None, reason="Gone home")

    ending.finish(key, "The hall closes", by=None)

    places = {row.player: row.rank for row in find_standings(tournament_of(key))}
    assert [places[player] for player in final.players] == ranks
