"""What a notice says, stored as ids and plain values so that it can be worded when it is read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

import msgspec

from accounts import registries
from accounts.players.models import Player
from piquet_site.core import ids

#: By id, the present name of each player and the body of each typed text that a message refers to.
Names = Mapping[str, str]


class Message(msgspec.Struct, frozen=True):
    """One thing to tell. Fields hold ids, numbers, times and other structs, never a name or typed text.

    Stored notices outlive releases, so a field that is added needs a default.
    """

    stored_as: ClassVar[str]
    kind: ClassVar[str]

    def word(self, names: Names) -> str:
        """Whole sentences, made without a query. The reader's language and time zone are active.

        The first paragraph is the headline, and the subject of the mail.
        """
        raise NotImplementedError


M = TypeVar("M", bound=type[Message])
_types: dict[str, type[Message]] = {}


def message(stored_as: str, *, kind: str) -> Callable[[M], M]:
    """Give a message its stored name, which never changes, and the `Kind` by which players choose their mail."""

    def register(cls: M) -> M:
        if stored_as in _types:
            raise ValueError(f"Two messages are called {stored_as}.")
        cls.stored_as, cls.kind = stored_as, kind
        _types[stored_as] = cls
        return cls

    return register


def word_messages(stored: Sequence[tuple[str, Any]]) -> list[str]:
    """Word each (stored name, values), looking up all their names in two queries."""
    wanted = {text for _name, values in stored for text in _strings(values) if len(text) == ids.LENGTH}
    names = {player.id: player.name for player in Player.objects.filter(id__in=wanted).only("name", "bot")}
    for read in registries.typed_texts.values():
        names |= read(wanted)
    return [str(msgspec.convert(values, _types[name]).word(names)) for name, values in stored]


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _strings(item)
