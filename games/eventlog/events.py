"""Typed events, and the canonical JSON in which they are stored."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any, ClassVar, TypeVar

import msgspec

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


class Value(msgspec.Struct, frozen=True):
    """An immutable part of an event or of a stream's state."""


class Event(Value, frozen=True):
    """Something that happened. Fields hold no floats, no names and no typed text (see `TextRef`)."""

    type: ClassVar[str]
    #: `upgrades[0]` turns a version 1 payload into version 2, and so on. Stored events are never rewritten.
    upgrades: ClassVar[tuple[Upgrade, ...]] = ()

    @classmethod
    def version(cls) -> int:
        return len(cls.upgrades) + 1


class TextRef(Value, frozen=True):
    """Stands for typed text, which lives outside the log so that it can be erased."""

    id: str
    hash: str


class Recorded(Value, frozen=True):
    """An event in its place in a stream."""

    stream: str
    sequence: int
    event: Event
    actor: str  #: A player's id, or "" for the system.
    at: datetime
    request_key: str
    hash: str

    @property
    def stream_id(self) -> str:
        return self.stream.partition(":")[2]


class UnreadableEvent(Exception):
    pass


E = TypeVar("E", bound=type[Event])
_types: dict[str, type[Event]] = {}
_decoders: dict[str, msgspec.json.Decoder[Event]] = {}
_encoder = msgspec.json.Encoder(order="sorted")

#: Every event type, by its stored name.
EVENT_TYPES: Mapping[str, type[Event]] = _types


def event(name: str) -> Callable[[E], E]:
    """Give an event class the name under which it is stored. The class may be renamed; the name never."""

    def register(cls: E) -> E:
        if name in _types:
            raise ValueError(f"Two event types are called {name}.")
        cls.type = name
        _types[name] = cls
        _decoders[name] = msgspec.json.Decoder(cls)
        return cls

    return register


def encode(value: Event) -> str:
    """Encode as compact JSON with sorted keys."""
    return _encoder.encode(value).decode()


def decode(name: str, version: int, payload: str) -> Event:
    cls = _types.get(name)
    if cls is None or not 1 <= version <= cls.version():
        raise UnreadableEvent(f"this release does not know version {version} of {name}")
    try:
        if version == cls.version():
            return _decoders[name].decode(payload)
        fields = msgspec.json.decode(payload)
        for upgrade in cls.upgrades[version - 1 :]:
            fields = upgrade(fields)
        return msgspec.convert(fields, cls)
    except msgspec.DecodeError as error:
        raise UnreadableEvent(f"its payload is not that of {name}: {error}") from error
