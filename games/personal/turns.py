"""Telling a player that a slow game is waiting for them."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.notices.services import notify, withdraw
from games.eventlog.store import Change
from games.play.models import Game
from games.play.state import GameState

#: With this much on the clock, nobody is expected to sit waiting at the table.
SLOW = timedelta(hours=3)
#: A player who answers within this time was there anyway, and gets no mail.
GRACE = timedelta(minutes=10)


def tell_of_turn(change: Change[GameState]) -> None:
    """A game has one such notice at most, for whoever must move now."""
    game, clock = change.after, change.after.setup.terms.clock
    if clock is None or clock.seconds < SLOW.total_seconds() or any(game.setup.bots):
        return
    if game.turn == (change.before.turn if change.before else None):
        return
    key = f"turn:{game.id}"
    withdraw(game.setup.players, key=key)
    if game.turn is not None:
        opponent = Player.objects.get(id=game.setup.players[1 - game.turn])
        text = _("It is your turn against %(opponent)s.") % {"opponent": opponent}
        url = Game(id=game.id).get_absolute_url()
        notify([game.setup.players[game.turn]], "your-turn", key=key, text=text, url=url, mail_after=GRACE)
