import pytest

from games.coaching import search
from games.services.review import load_deals
from tests.support.drills import play_timidly, solve_once


@pytest.fixture
def puzzle(ann, bill):
    game_id, sequence = play_timidly(ann, bill)
    turn = next(turn for turn in load_deals(game_id)[0].turns if turn.sequence == sequence)
    puzzle = search.make_puzzle(game_id, ann.player_id, turn, solve_once(turn))
    puzzle.save()
    return puzzle
