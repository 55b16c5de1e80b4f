"""A finished game's audit file, receipts and text record.

They leave out any play that is still going on, since a discard can be found from its hash.
"""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from django.utils.translation import gettext as _

from accounts.club.models import current_club
from games import engine, records
from games.domain.audit_file import AuditFile, count_exportable_events, seal
from games.domain.events import GameClosed
from games.domain.outcome import Outcome
from games.domain.play import GAME
from games.domain.signatures import Receipt, issue_receipt
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.chain import EventRow
from piquet_site.core.errors import Conflict, NotFound
from piquet_site.core.keys import read_key

from .names import names_of
from .paper import read_record


def club_key() -> Ed25519PrivateKey:
    """Read the club's signing key, a file in its data folder."""
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(read_key(settings.PIQUET_HOME / "signing.key")))


_CONCESSIONS: dict[str, records.EndingKind] = {
    "resigned": "resigned",
    "time": "out-of-time",
    "no-show": "forfeited",
}


def export_audit(game: GameState) -> AuditFile:
    return seal(_read_exportable_rows(game), names_of(game), club_key())


def list_receipts(game: GameState) -> list[Receipt]:
    """Sign a receipt for each time that the game has closed. Signatures are repeatable, so none is stored."""
    key = club_key()
    closings = (row for row in _read_exportable_rows(game) if row.type == GameClosed.type)
    return [issue_receipt(key, row.stream, row.sequence, row.hash) for row in closings]


def latest_receipt(game: GameState) -> Receipt | None:
    if not (closing := game.closing):
        return None
    return issue_receipt(club_key(), closing.stream, closing.sequence, closing.hash)


def export_record(game: GameState) -> str:
    """Write an online game's text record, which scores to the same result, or give a paper game's typed one."""
    if (outcome := game.outcome) is None:
        raise _still_running()
    if game.setup.paper:
        if not (typed := read_record(game)):
            raise NotFound("no-record", _("This game was played on paper, and has no typed record."))
        return typed
    # Totals that an organiser entered over the play appear as adjustments.
    gaps = (outcome.totals[seat] - game.cards.totals[seat] for seat in engine.SEATS if outcome.has_score)
    for seat, gap in enumerate(list(gaps)):
        game = game.after(engine.Adjust(seat, gap)) if gap else game
    day = current_club().day_of(game.played_at or game.created_at)
    return records.write_record(
        game.cards.rules,
        game.actions,
        names_of(game),
        headers=[("Game", game.id), ("Date", day.isoformat())],
        ending=_find_ending(outcome, game.cards),
        first_dealer=game.setup.first_dealer,
    )


def _find_ending(outcome: Outcome, cards: engine.State) -> records.Ending | None:
    if outcome.ending == "played":
        return None
    if outcome.winner is None:
        return records.Ending("awarded" if outcome.has_score else "annulled")
    # A record ignores a concession that comes after the totals have ended the game.
    kind = None if cards.result else _CONCESSIONS.get(outcome.ending)
    return records.Ending(kind or "awarded", outcome.winner, outcome.value)


def _read_exportable_rows(game: GameState) -> list[EventRow]:
    rows = store.read_rows(GAME.stream(game.id))
    if not (count := count_exportable_events([row.type for row in rows])):
        raise _still_running()
    return rows[:count]


def _still_running() -> Conflict:
    return Conflict("not-over", _("This game is not over yet."))
