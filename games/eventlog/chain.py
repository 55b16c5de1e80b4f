"""Events as they are stored, each hashed together with the one before. Pure."""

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
        happened = decode(self.type, self.version, self.payload)
        return Recorded(
            self.stream, self.sequence, happened, self.actor, self.at, self.request_key, self.hash
        )


class Fault(Exception):
    """The log is not as it was written, or holds something that cannot have happened."""

    def __init__(self, stream: str, sequence: int, problem: str) -> None:
        super().__init__(f"{stream}, event {sequence}: {problem}")
        self.stream = stream
        self.sequence = sequence


def digest(link: EventRow, previous: str) -> str:
    """SHA-256 of a compact JSON array: the format, each column but the hash, and the previous hash."""
    at = link.at.astimezone(UTC).isoformat(timespec="microseconds")
    columns = [
        link.stream,
        link.sequence,
        link.type,
        link.version,
        link.payload,
        link.actor,
        at,
        link.request_key,
    ]
    return hashlib.sha256(msgspec.json.encode([FORMAT, *columns, previous])).hexdigest()


def hash_event(
    stream: str, head: Recorded | None, happened: Event, actor: str, at: datetime, request_key: str
) -> EventRow:
    """The link that follows `head`."""
    sequence, previous = (head.sequence + 1, head.hash) if head else (1, GENESIS)
    link = EventRow(
        stream, sequence, happened.type, happened.version(), encode(happened), actor, at, request_key, ""
    )
    return link._replace(hash=digest(link, previous))


def read_checked(
    stream: str, links: Iterable[EventRow], excuse: Callable[[Fault], bool] = lambda fault: False
) -> Iterator[Recorded]:
    """Read a whole stream, raising `Fault` at the first link that is missing, or altered and not excused."""
    previous = GENESIS
    for expected, link in enumerate(links, 1):
        if (link.stream, link.sequence) != (stream, expected):
            raise Fault(stream, expected, "it is missing or out of place")
        if digest(link, previous) != link.hash:
            fault = Fault(stream, expected, "it does not match its hash")
            if not excuse(fault):
                raise fault
        previous = link.hash
        try:
            yield link.read()
        except UnreadableEvent as error:
            raise Fault(stream, expected, str(error)) from error
