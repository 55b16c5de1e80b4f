"""The sample player's finished game has a review. It is only asked for here, and worked out once the site is up."""

from games.models import Game
from games.services import contexts
from games.services.review import request_review

from .cast import Cast


def populate(cast: Cast) -> None:
    finished = Game.objects.of(cast.player.player_id).filter(context=contexts.CASUAL, ending="played")
    for game in finished:
        request_review(game.id, cast.player)
