from functools import cache

import pytest

from games.coaching import search
from games.domain.review import puzzles
from games.services.review import load_deals
from tests.support.drills import play_timidly

_solve_once = cache(puzzles.solve)


@pytest.fixture
def puzzle(ann, bill):
    game_id, sequence = play_timidly(ann, bill)
    turn = next(turn for turn in load_deals(game_id)[0].turns if turn.sequence == sequence)
    puzzle = search.make_puzzle(game_id, ann.player_id, turn, _solve_once(turn))
    puzzle.save()
    return puzzle
