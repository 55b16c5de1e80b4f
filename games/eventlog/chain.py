"""Events as they are stored, each hashed together with the one before."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec

from .events import Event, Recorded, UnreadableEvent, decode, encode

FORMAT = 1
#: What a stream's first event is chained to.
GENESIS = "0" * 64


class EventRow(NamedTuple):
    """One row of the log."""

    stream: str
    sequence: int
    type: str
    version: int
    payload: str
    actor: str
    at: datetime
    request_key: str
    hash: str

    def read(self) -> Recorded:
        event = decode(self.type, self.version, self.payload)
        return Recorded(self.stream, self.sequence, event, self.actor, self.at, self.request_key, self.hash)


class Fault(Exception):
    """The log is not as it was written, or holds something that cannot have happened."""

    def __init__(self, stream: str, sequence: int, problem: str) -> None:
        super().__init__(f"{stream}, event {sequence}: {problem}")
        self.stream = stream
        self.sequence = sequence


def hash_row(row: EventRow, previous: str) -> str:
    """Take the SHA-256 of a compact JSON array: the format, each column but the hash, and the previous hash."""
    at = row.at.astimezone(UTC).isoformat(timespec="microseconds")
    columns = [row.stream, row.sequence, row.type, row.version, row.payload, row.actor, at, row.request_key]
    return hashlib.sha256(msgspec.json.encode([FORMAT, *columns, previous])).hexdigest()


def hash_event(
    stream: str, head: Recorded | None, event: Event, actor: str, at: datetime, request_key: str
) -> EventRow:
    """Make the row that follows `head`."""
    sequence, previous = (head.sequence + 1, head.hash) if head else (1, GENESIS)
    row = EventRow(stream, sequence, event.type, event.version(), encode(event), actor, at, request_key, "")
    return row._replace(hash=hash_row(row, previous))


def read_checked(
    stream: str, rows: Iterable[EventRow], excuse: Callable[[Fault], bool] = lambda fault: False
) -> Iterator[Recorded]:
    """Read a whole stream, raising `Fault` at the first row that is missing, or altered and not excused."""
    previous = GENESIS
    for expected, row in enumerate(rows, 1):
        if (row.stream, row.sequence) != (stream, expected):
            raise Fault(stream, expected, "it is missing or out of place")
        if hash_row(row, previous) != row.hash:
            fault = Fault(stream, expected, "it does not match its hash")
            if not excuse(fault):
                raise fault
        previous = row.hash
        try:
            yield row.read()
        except UnreadableEvent as error:
            raise Fault(stream, expected, str(error)) from error
