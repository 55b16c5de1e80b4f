from accounts.players.services import players_by_id
from games import labels
from games.domain.state import GameState


def names_of(game: GameState) -> labels.Names:
    first, second = game.setup.players
    found = players_by_id([first, second])
    return found[first].name, found[second].name
