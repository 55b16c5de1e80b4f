"""A game with chat that waits for the player's move, and chat in the game that is under dispute."""

from django.utils.translation import gettext as _

from games.domain.terms import Terms
from games.models import Dispute
from games.services import chat

from .cast import Cast
from .casual import play


def populate(cast: Cast) -> None:
    player, opponent = cast.player.player, cast.members[2]
    game = play(
        (player, opponent), Terms(), until=lambda game: game.number > 4 and game.turn == 0, seed="chat 1"
    )
    chat.send(game.id, opponent.id, phrase="good-luck")
    chat.send(game.id, player.id, phrase="thanks")
    chat.send(game.id, opponent.id, _("No hurry. Will you be at the club this week?"))

    for dispute in Dispute.objects.waiting().filter(game__paper=False):
        chat.send(dispute.game_id, dispute.raised_by_id, _("Oh no, that was the wrong button!"))
