"""Short games, and rulings on them."""

from games.services import play
from games.services.disputes import Proposal, give_ruling

from .games import new_game, play_on
from .tournaments import games_of, new_tournament, start_next

#: Its first deal is played out to the last trick in every rule set.
QUIET_SEED = "quiet"


def short_game(first, second, terms=None, **options):
    """The id of a finished game of one deal."""
    game_id = new_game(first, second, terms, seed=QUIET_SEED, **options)
    finish_deal(game_id)
    return game_id


def finish_deal(game_id):
    play.call_time(game_id)
    return play_on(game_id)


def rule(game_id, director, decision, dispute=None, **options):
    return give_ruling(game_id, director, Proposal(decision, "So I find.", dispute, **options))


def first_round(*players, **plan):
    """A tournament's id, and the games of its first round."""
    tournament_id = new_tournament(players, **{"format": "round-robin", "seed": "test", **plan})
    start_next(tournament_id)
    return tournament_id, games_of(tournament_id)
