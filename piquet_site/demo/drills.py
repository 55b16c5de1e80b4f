"""A timid discard, which is the player's first drill and the deal of the week. More drills follow the reviews."""

import random

from games.coaching import search, weekly
from games.domain.moves import Move
from games.domain.review import puzzles
from games.domain.terms import Terms
from games.engine import Exchange, view
from games.services.play import make_move
from games.services.review import load_deals, request_review

from .cast import SECOND_RULES, Cast
from .casual import play, play_on


def populate(cast: Cast) -> None:
    player, terms = cast.player.player, Terms(SECOND_RULES, {"deals": 1})
    game = play((player, cast.members[2]), terms, until=lambda game: game.turn == 0, seed="drill 4")
    timid = Exchange(0, view(game.cards, 0).hand[-1:])
    sequence = make_move(game.id, player.id, Move.of(timid), number=game.number).last_move
    play_on(game.id, lambda game: False, random.Random(0))
    request_review(game.id, cast.player)

    turn = next(turn for turn in load_deals(game.id)[0].turns if turn.sequence == sequence)
    if solution := puzzles.solve(turn):
        puzzle = search.make_puzzle(game.id, player.id, turn, solution)
        puzzle.save()
        weekly.choose_deal()
        for member, place in zip(cast.members, (0, 5, 0, 3, 0, 5), strict=False):
            weekly.answer_deal(puzzle.id, member, solution.options[place].cards)
