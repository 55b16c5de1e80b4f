"""Finding the names that may be another way of writing one: “ROUX Luc”, “P. Leroy”, “Mueller”."""

import re
from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from piquet_site.core.names import plain_name

from .cells import strip_markup
from .name_words import strip_remark

_LEAST_RATIO = 85
_OFFERED = 5
Words = tuple[str, ...]


class NameIndex:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: defaultdict[Words, list[str]] = defaultdict(list)
        #: By a whole word and the first letter of another.
        self._by_initial: defaultdict[tuple[str, str], list[Words]] = defaultdict(list)
        self._with_initials: defaultdict[tuple[str, str], list[Words]] = defaultdict(list)
        #: Those that end in a remark, by the words before it.
        self._with_remark: defaultdict[Words, list[Words]] = defaultdict(list)
        self._spellings: dict[Words, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        if (words := _split(name)) not in self._names:
            self._spellings[words] = " ".join(words)
            if (bare := strip_remark(name)) != name:
                self._with_remark[_split(bare)].append(words)
            for key in _list_keys(words):
                self._by_initial[key].append(words)
                if _has_initial(words):
                    self._with_initials[key].append(words)
        self._names[words].append(name)

    def find_likely(self, name: str) -> list[str]:
        """Find those that differ only in order, accents, punctuation, initials, or a remark that one has."""
        words = _split(name)
        index = self._by_initial if _has_initial(words) else self._with_initials
        near = (
            other for key in _list_keys(words) for other in index.get(key, ()) if _abbreviates(words, other)
        )
        remarked = [_split(strip_remark(name)), *self._with_remark.get(words, ())]
        return [
            each for other in dict.fromkeys([words, *remarked, *near]) for each in self._names.get(other, ())
        ]

    def find_possible(self, name: str) -> list[str]:
        """Find those that differ by a slip, or by a word more or less. This looks at every name."""
        words = _split(name)
        close = process.extract(
            " ".join(words),
            self._spellings,
            scorer=fuzz.token_set_ratio,
            score_cutoff=_LEAST_RATIO,
            limit=_OFFERED,
        )
        same_digits = (other for *_, other in close if _list_digits(other) == _list_digits(words))
        return [each for other in same_digits for each in self._names[other]]


def _split(name: str) -> Words:
    return tuple(sorted(plain_name(re.sub(r"[.,_]", " ", strip_markup(name))).split()))


def _has_initial(words: Words) -> bool:
    return any(len(word) == 1 and word.isalpha() for word in words)


def _list_keys(words: Words) -> set[tuple[str, str]]:
    return {(word, other[0]) for word in words for other in words if len(word) > 1 and other != word}


def _list_digits(words: Words) -> list[str]:
    return re.findall(r"\d+", " ".join(words))


def _abbreviates(one: Words, other: Words) -> bool:
    """Whether the words that differ pair off, each with its own initial."""
    mine, theirs = sorted(set(one) - set(other)), sorted(set(other) - set(one))
    return len(mine) == len(theirs) and all(
        a[0] == b[0] and a[0].isalpha() and 1 in (len(a), len(b)) for a, b in zip(mine, theirs, strict=True)
    )
