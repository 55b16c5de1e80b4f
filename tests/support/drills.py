"""A finished game in which the first player discards so timidly that it makes a drill."""

from functools import cache

from games import engine
from games.domain.moves import Move
from games.domain.review import puzzles
from games.domain.terms import Terms
from games.services import play

from .games import new_game, play_on

solve_once = cache(puzzles.solve)


def play_timidly(first, second, **options):
    """Gives the game's id, and the sequence number of that discard."""
    game_id = new_game(first, second, Terms("rubicon", {"deals": 1}), seed="sample drill 4", **options)
    game = play_on(game_id, until=lambda game: game.turn == 0)
    timid = engine.Exchange(0, engine.view(game.cards, 0).hand[-1:])
    sequence = play.make_move(game_id, first.player_id, Move.of(timid), number=game.number).last_move
    play_on(game_id)
    return game_id, sequence
