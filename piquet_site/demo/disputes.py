"""A game with a ruling, a dispute that waits for one, and a paper result for the visitor to confirm."""

import random

from django.utils.translation import gettext as _

from games.domain import decisions
from games.domain.terms import Terms
from games.services import contexts
from games.services.creation import NewGame, create_games
from games.services.disputes import Proposal, add_note, give_ruling, raise_dispute
from games.services.paper import report_result
from games.services.play import resign

from .cast import Cast
from .casual import play, play_on


def populate(cast: Cast) -> None:
    visitor, (ada, ben, cleo, *_others) = cast.player.player, cast.members

    game = play((visitor, ada), Terms(), until=lambda game: game.number > 14, seed="14")
    raise_dispute(
        game.id, visitor.id, _("My phone slipped, and played a card for me."), sequence=game.last_move
    )
    add_note(game.id, ada.id, 1, _("I saw it happen. I am happy to go back."))
    take_back = Proposal(
        decisions.TakeBack(game.last_move), _("Both players agree that it was an accident."), 1
    )
    give_ruling(game.id, cast.organiser, take_back)
    play_on(game.id, lambda game: False, random.Random(0))

    game = play((ben, cleo), Terms(), until=lambda game: game.number > 20, seed="20")
    resign(game.id, ben.id)
    raise_dispute(game.id, ben.id, _("I pressed Resign by mistake. Can we play on?"))
    add_note(game.id, cleo.id, 1, _("I have seen the cards since, so I would like the result to stand."))

    on_paper = NewGame((visitor, ben), Terms(), contexts.CASUAL, paper=True)
    create_games([on_paper])
    report_result(on_paper.id, ben.id, (103, 87))
