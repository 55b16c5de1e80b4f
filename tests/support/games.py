"""Games at any stage, made through the real services."""

import random

from games import engine
from games.bots import BOTS
from games.domain.moves import Move
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from games.services import contexts, play
from games.services.creation import NewGame, create_games


def new_game(first, second, terms=None, *, ready=True, seed="test", **options):
    """A casual game's id. `first` and `second` are users or players. One seed always gives the same cards."""
    players = tuple(getattr(each, "player", each) for each in (first, second))
    game = NewGame(players, terms or Terms(), options.pop("context", contexts.CASUAL), seed=seed, **options)
    create_games([game])
    if ready and not game.paper:
        sit_down(game.id)
    return game.id


def sit_down(game_id):
    for player_id in state_of(game_id).setup.players:
        play.say_ready(game_id, player_id)


def state_of(game_id):
    return store.load(GAME, game_id)


def next_move(game, bots=("club", "club")):
    """What the computer in that seat would play."""
    return Move.of(BOTS[bots[game.turn]](engine.view(game.cards, game.turn), random.Random(game.number)))


def play_on(game_id, moves=None, *, until=lambda game: False, bots=("club", "club")):
    """Play so many moves, or until a condition holds, or to the end. Gives the state."""
    game, played = state_of(game_id), 0
    while game.turn is not None and played != moves and not until(game):
        game = play.make_move(
            game_id, game.setup.players[game.turn], next_move(game, bots), number=game.number
        )
        played += 1
    return game
