"""Asking a player to confirm the result that the other has reported."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.notices.services import notify, withdraw
from games import words
from games.eventlog.store import Change
from games.play.names import names_of
from games.play.state import GameState


def ask_to_confirm(change: Change[GameState]) -> None:
    """A game has one such notice at most, for the report that is waiting."""
    before, game = change.before, change.after
    if before is None or game.sheet.reports == before.sheet.reports:
        return
    key, seat = f"confirm:{game.id}", game.sheet.reporter
    withdraw(game.setup.players, key=key)
    if seat is not None and (totals := game.sheet.reports[seat]):
        said = words.describe_totals(totals, names_of(game))
        text = _("Please confirm your result: %(totals)s.") % {"totals": said}
        notify(
            [game.setup.players[1 - seat]], "confirm", key=key, text=text, url=reverse("game", args=[game.id])
        )
