"""Two timid discards: the deal of the week, and the player's first drill. More drills follow the reviews."""

import random

from accounts.models import Player
from games.coaching import search, weekly
from games.coaching.models import Puzzle
from games.domain.moves import Move
from games.domain.review import puzzles
from games.domain.terms import Terms
from games.engine import Exchange, view
from games.services.play import make_move
from games.services.review import load_deals, request_review

from .cast import SECOND_RULES, Cast
from .casual import play, play_on


def populate(cast: Cast) -> None:
    deal = _discard_timidly(cast.members[8], cast.members[9], seed="drill 2")
    weekly.choose_deal()
    for member, place in zip(cast.members, (0, 5, 0, 3, 0, 5), strict=False):
        weekly.answer_deal(deal.id, member, deal.solution.options[place].cards)

    drill = _discard_timidly(cast.player.player, cast.members[2], seed="drill 4")
    request_review(drill.game_id, cast.player)


def _discard_timidly(player: Player, opponent: Player, seed: str) -> Puzzle:
    terms = Terms(SECOND_RULES, {"deals": 1})
    game = play((player, opponent), terms, until=lambda game: game.turn == 0, seed=seed)
    timid = Exchange(0, view(game.cards, 0).hand[-1:])
    sequence = make_move(game.id, player.id, Move.of(timid), number=game.number).last_move
    play_on(game.id, lambda game: False, random.Random(0))

    turn = next(turn for turn in load_deals(game.id)[0].turns if turn.sequence == sequence)
    solution = puzzles.solve(turn)
    assert solution, "The seed was chosen to give a clear answer."
    puzzle = search.make_puzzle(game.id, player.id, turn, solution)
    puzzle.save()
    return puzzle
