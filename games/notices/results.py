"""Asking a player to confirm a reported result, and sending both players their receipt as a game closes."""

from datetime import date

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from accounts.notices.messages import Names, message
from accounts.notices.services import notify, retract
from games import labels
from games.domain.events import GameClosed
from games.domain.outcome import Outcome
from games.domain.paper import is_recorded
from games.domain.paper_sheet import Totals
from games.domain.play import GAME
from games.domain.signatures import issue_receipt
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.streams import Change
from games.services import contexts
from games.services.exports import club_key
from piquet_site.core.deadlines import one_at_a_time, run_for_each, sweep
from piquet_site.core.outbox import Outbox
from piquet_site.core.transactions import writing

from .base import AboutGame

#: Each row names a game, and the sequence number of the event that closed it.
RECEIPTS = Outbox("receipts")


@message("paper.confirm", kind="confirm")
class PleaseConfirm(AboutGame, frozen=True):
    totals: Totals

    def word(self, names: Names) -> str:
        said = labels.describe_report(self.totals, self.seats(names))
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


@message("paper.dated", kind="ruling")
class DateCorrected(AboutGame, frozen=True):
    day: date

    def word(self, names: Names) -> str:
        first, second = self.seats(names)
        text = _("An organiser has changed the date of the game %(first)s – %(second)s to %(day)s.")
        return text % {"first": first, "second": second, "day": date_format(self.day, "LONG_DATE_FORMAT")}


def tell_of_new_date(change: Change[GameState]) -> None:
    before, game = change.before, change.after
    if (
        before
        and before.played_at
        and game.played_at
        and game.played_at != before.played_at
        and is_recorded(game)
    ):
        players, day = game.setup.players, current_club().day_of(game.played_at)
        notify(
            dict.fromkeys(players, DateCorrected(players, day)),
            key=f"dated:{game.id}:{change.events[-1].sequence}",
            url=reverse("game", args=[game.id]),
        )


@message("game.receipt", kind="receipt")
class ReceiptGiven(AboutGame, frozen=True):
    outcome: Outcome
    receipt: str

    def word(self, names: Names) -> str:
        result = labels.describe_outcome(self.outcome, self.seats(names))
        if self.outcome.is_compared:
            text = _(
                "Your duplicate match is decided against the other tables. At your table alone: %(result)s"
            )
            result = text % {"result": result}
        return _(
            "%(result)s\n\nKeep this receipt, with which you can check that the game is never altered: %(receipt)s"
        ) % {"result": result, "receipt": self.receipt}


def send_receipt(change: Change[GameState]) -> None:
    """Have both players sent the receipt. A sweep does it, so that a game's last move costs what others do."""
    before, game = change.before, change.after
    # A game that is entered with its result already known sends no notice.
    if before is None or game.closing == before.closing or not _is_worth_a_notice(game):
        return
    if game.outcome and game.closing:
        RECEIPTS.put(game.id, str(game.closing.sequence))


@sweep(every=1)
@one_at_a_time
def sweep_receipts() -> None:
    # In turn: when a whole round ends together, tasks would be handed out again faster than they were done.
    run_for_each(deliver_receipts, set(RECEIPTS.subjects()))


def deliver_receipts(game_id: str) -> None:
    """Send the receipt of each closing that waits. A mailed copy is out of the club's reach, and so is evidence."""
    players, stream = store.load(GAME, game_id).setup.players, GAME.stream(game_id)
    with writing(lock=f"receipts:{game_id}"):
        waiting = RECEIPTS.read(game_id)
        for sequence in sorted(map(int, waiting.values())):
            closing = store.read_rows(stream, start=sequence)[0].read()
            assert isinstance(closing.event, GameClosed)
            receipt = issue_receipt(club_key(), stream, sequence, closing.hash)
            notify(
                dict.fromkeys(players, ReceiptGiven(players, closing.event.outcome, str(receipt))),
                key=f"receipt:{game_id}:{sequence}",
                url=reverse("game", args=[game_id]),
            )
        RECEIPTS.clear(waiting)


def _is_worth_a_notice(game: GameState) -> bool:
    """Leave out friendly games and unplayed ones. Their pages still show the receipt."""
    matters = game.setup.rated or game.setup.context != contexts.CASUAL
    was_played = bool(game.disputes.rulings or (game.outcome and game.outcome.has_score))
    return matters and was_played and not (game.removed or all(game.setup.bots) or game.setup.pack)
