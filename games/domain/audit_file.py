"""One finished or reopened game in a file that can be checked with no database. See docs/disputes.md."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Annotated, Literal

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from games.eventlog.chain import EventRow, Fault, read_checked
from games.eventlog.events import Recorded, Value
from piquet_site.core.translatable import gettext_noop

from .audit import audit
from .events import GameClosed, GameReopened, Ruled, SeatReady, SeedCommitted, SeedRevealed
from .outcome import Outcome
from .signatures import ProofError, Receipt, is_signed, public_key, sign
from .state import GameState

MAX_BYTES = 2_000_000


class FileEvent(Value, frozen=True, forbid_unknown_fields=True):
    sequence: int
    type: str
    version: int
    #: JSON in a string, since it is hashed exactly as stored.
    payload: str
    actor: str
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    request_key: str
    hash: str


class Head(Value, frozen=True, forbid_unknown_fields=True):
    sequence: int
    hash: str


class AuditFile(Value, frozen=True, forbid_unknown_fields=True):
    format: Literal["piquet-game-1"]
    stream: str
    players: tuple[str, str]
    events: tuple[FileEvent, ...]
    seeds: tuple[str, ...]
    head: Head
    key: str
    signature: str

    @property
    def claim(self) -> list[object]:
        return [self.format, self.stream, self.head.sequence, self.head.hash, self.key, *self.players]


@dataclass(frozen=True)
class CheckedReceipt:
    sequence: int
    #: The result that it was given for.
    outcome: Outcome
    #: What has changed that result since, if anything has.
    changed_by: Literal["ruling", "correction"] | None


@dataclass(frozen=True)
class Findings:
    """What a sound file shows."""

    file: AuditFile
    game: GameState
    #: None for a game that a ruling has reopened.
    outcome: Outcome | None
    receipts: Sequence[CheckedReceipt]
    #: The seats for which the server supplied the randomness.
    filled_in: list[int]


def seal(rows: Sequence[EventRow], names: tuple[str, str], key: Ed25519PrivateKey) -> AuditFile:
    last = rows[-1]
    file = AuditFile(
        format="piquet-game-1",
        stream=last.stream,
        players=names,
        events=tuple(FileEvent(*row[1:]) for row in rows),
        seeds=_list_seeds([row.read() for row in rows if row.type == SeedRevealed.type]),
        head=Head(last.sequence, last.hash),
        key=public_key(key),
        signature="",
    )
    return msgspec.structs.replace(file, signature=sign(key, file.claim))


def write_file(file: AuditFile) -> str:
    """ASCII, so that no terminal's or editor's encoding can damage it."""
    return json.dumps(msgspec.to_builtins(file), indent=1) + "\n"


def read_file(data: bytes) -> AuditFile:
    if len(data) > MAX_BYTES:
        raise ProofError(gettext_noop("The file is over 2 MB, which no game's audit file is."))
    try:
        # PowerShell saves a command's output as UTF-16, and Notepad may add a byte-order mark.
        return msgspec.json.decode(data.decode(json.detect_encoding(data)), type=AuditFile)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise ProofError(
            gettext_noop("This is not a game's audit file: %(cause)s."), cause=str(error)[:200]
        ) from error


def check_file(file: AuditFile, receipts: Sequence[Receipt] = ()) -> Findings:
    """Raise `Fault`, naming an event, or `ProofError`, unless the file is sound and agrees with each receipt."""
    stream = file.stream
    try:
        events = list(
            read_checked(stream, (EventRow(stream, *msgspec.structs.astuple(e)) for e in file.events))
        )
    except OverflowError as error:
        raise ProofError(gettext_noop("The file holds an impossible time.")) from error
    if not events or len(events) < file.head.sequence:
        raise Fault(stream, len(events) + 1, "it is missing from the end of the file")
    if Head(len(events), events[-1].hash) != file.head:
        raise Fault(stream, len(events), "it is not the last event that was signed for")
    if not is_signed(file.key, file.claim, file.signature):
        raise ProofError(gettext_noop("The file's signature is not right for its contents."))
    for receipt in receipts:
        _check_receipt(receipt, file, events)
    game = audit(events)
    if game.outcome is None and count_exportable_events([each.type for each in file.events]) != len(events):
        raise Fault(stream, len(events) + 1, "it is missing: the game is not over")
    if file.seeds != _list_seeds(events):
        raise ProofError(gettext_noop("The file's seeds are not those that the game revealed."))
    filled_in = {r.event.seat for r in events if isinstance(r.event, SeatReady) and r.event.filled_in}
    checked = [_follow_receipt(receipt, events, game.outcome) for receipt in receipts]
    return Findings(file, game, game.outcome, checked, sorted(filled_in))


def count_exportable_events(types: Sequence[str]) -> int:
    """Count the events, given by type, that can go in a game's file. None can until it has closed.

    A reopened game's file stops at the reopening and its new seed's hash, since what follows is secret.
    """
    ends = [place for place, name in enumerate(types, 1) if name in (GameClosed.type, GameReopened.type)]
    if not ends:
        return 0
    last = ends[-1]
    if types[last - 1] == GameClosed.type:
        return len(types)
    return last + (SeedCommitted.type in types[last : last + 1])


def _follow_receipt(receipt: Receipt, events: Sequence[Recorded], now: Outcome | None) -> CheckedReceipt:
    closing = events[receipt.sequence - 1].event
    if not isinstance(closing, GameClosed):
        raise Fault(receipt.stream, receipt.sequence, "the receipt is for this event, which closes no game")
    if closing.outcome == now:
        return CheckedReceipt(receipt.sequence, closing.outcome, None)
    later = [recorded.event for recorded in events[receipt.sequence :]]
    causes = [cause for cause, effect in pairwise(later) if isinstance(effect, GameClosed | GameReopened)]
    ruled = any(isinstance(cause, Ruled) for cause in causes)
    return CheckedReceipt(receipt.sequence, closing.outcome, "ruling" if ruled else "correction")


def _check_receipt(receipt: Receipt, file: AuditFile, events: Sequence[Recorded]) -> None:
    if not is_signed(receipt.key, receipt.claim, receipt.signature):
        raise ProofError(gettext_noop("The receipt's signature is not right for its contents."))
    if receipt.stream != file.stream:
        raise ProofError(gettext_noop("The receipt is for another game, %(stream)s."), stream=receipt.stream)
    if not 0 < receipt.sequence <= len(events):
        raise Fault(
            file.stream, receipt.sequence, "the receipt is for this event, but the file ends before it"
        )
    if events[receipt.sequence - 1].hash != receipt.hash:
        raise Fault(
            file.stream, receipt.sequence, "the history up to here is not what the receipt was given for"
        )
    if receipt.key != file.key:
        raise ProofError(
            gettext_noop("The history matches the receipt, but the file is signed with a different key.")
        )


def _list_seeds(events: Sequence[Recorded]) -> tuple[str, ...]:
    return tuple(recorded.event.seed for recorded in events if isinstance(recorded.event, SeedRevealed))
