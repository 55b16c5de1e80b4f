"""Asking a player to confirm the result that the other has reported."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.notices.messages import Names, message
from accounts.notices.services import notify, retract
from games import labels
from games.domain.paper_sheet import Totals
from games.domain.state import GameState
from games.eventlog.streams import Change

from .base import AboutGame


@message("paper.confirm", kind="confirm")
class PleaseConfirm(AboutGame, frozen=True):
    totals: Totals

    def word(self, names: Names) -> str:
        said = labels.describe_totals(self.totals, self.seats(names))
        return _("Please confirm your result: %(totals)s.") % {"totals": said}


def ask_to_confirm(change: Change[GameState]) -> None:
    """Ask the opponent to confirm the report that is waiting, in place of any earlier request."""
    before, game = change.before, change.after
    if before is None or game.sheet.reports == before.sheet.reports:
        return
    key, seat, players = f"confirm:{game.id}", game.sheet.reporter, game.setup.players
    retract(players, key=key)
    if seat is not None and (totals := game.sheet.reports[seat]):
        notify(
            {players[1 - seat]: PleaseConfirm(players, totals)}, key=key, url=reverse("game", args=[game.id])
        )
