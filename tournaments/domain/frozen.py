"""Helpers that keep an immutable state cheap to change and to read."""

from collections.abc import Callable, Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from rpds import HashTrieMap, Queue

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])


class FrozenDict(Mapping[K, V]):
    """A read-only dict whose `|` shares its contents, where a dict would copy them all."""

    def __init__(self, items: Mapping[K, V] | Iterable[tuple[K, V]] = ()) -> None:
        contents = dict(items)
        self._values: HashTrieMap[K, V] = HashTrieMap(contents)
        self._order: Queue[K] = Queue(list(contents))

    def __or__(self, changes: Mapping[K, V]) -> "FrozenDict[K, V]":
        values, order = self._values, self._order
        for key, value in changes.items():
            order = order if key in values else order.enqueue(key)
            values = values.insert(key, value)
        changed = object.__new__(type(self))
        changed._values, changed._order = values, order
        return changed

    def without(self, key: K) -> "FrozenDict[K, V]":
        return FrozenDict(item for item in self.items() if item[0] != key) if key in self._values else self

    @cached_property
    def _dict(self) -> dict[K, V]:
        return {key: self._values[key] for key in self._order}

    def __getitem__(self, key: K) -> V:
        return self._values[key]

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Iterator[K]:
        return iter(self._dict)

    def values(self) -> ValuesView[V]:
        return self._dict.values()

    def items(self) -> ItemsView[K, V]:
        return self._dict.items()

    def __repr__(self) -> str:
        return repr(self._dict)


def cached_per_state(function: F) -> F:
    """Keep the answers of a function of a state on that state, so that they are dropped with it.

    Further arguments must be hashable, and callers must not alter an answer.
    """

    @wraps(function)
    def cached(state: Any, *args: Any, **kwargs: Any) -> Any:
        answers, key = vars(state).setdefault("_answers", {}), (function, args, *kwargs.items())
        if key not in answers:
            answers[key] = function(state, *args, **kwargs)
        return answers[key]

    return cast(F, cached)
