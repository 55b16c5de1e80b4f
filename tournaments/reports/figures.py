"""Comparing the names and figures that two pages show, whatever their wording and language.

A translation may spell a number out, or put two in another order. So a report carries `Wording` for the cells where
its language does that, and can be compared with a page drawn in English if its translation has since changed.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import zip_longest
from typing import NamedTuple

#: By a cell's number, the names and figures that it has in English.
Wording = dict[int, list[str]]

# A hyphen reads as a minus sign, unless it joins two things.
_FIGURE = re.compile(r"(?:[+−]|(?<!\w)-)?(?:\d+(?:[.,]\d+)?½?|½)")
_WORD_OR_TIME = re.compile(r"[^\W\d_½]|\d:\d\d")
#: These hold no cell of their own, since a translation may move them.
_INLINE = {"a", "abbr", "b", "code", "em", "i", "s", "small", "span", "strong", "sup", "time"}


class Names(NamedTuple):
    #: Players' and teams'.
    entrants: Collection[str]
    #: Titles, prizes and whatever else was typed.
    others: Collection[str]


@dataclass
class Cell:
    """The text from one block's tag to the next."""

    section: str
    figures: list[str] = field(default_factory=list)
    has_words: bool = False


class _Reader(HTMLParser):
    def __init__(self, names: Names) -> None:
        super().__init__()
        self.names, self.cells = names, [Cell("")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag not in _INLINE:
            # An empty name marks the start of what is not rebuilt.
            self.cells.append(Cell(dict(attrs).get("data-rebuilt", self.cells[-1].section) or ""))

    def handle_data(self, data: str) -> None:
        cell, text = self.cells[-1], data.strip()
        if text in self.names.entrants or text in self.names.others:
            cell.figures.append(text)
        else:
            cell.figures += (figure.replace(",", ".") for figure in _FIGURE.findall(text))
        cell.has_words |= text not in self.names.entrants and bool(_WORD_OR_TIME.search(text))


def read_cells(page: str, names: Names) -> list[Cell]:
    reader = _Reader(names)
    reader.feed(page)
    return [cell for cell in reader.cells if cell.section]


def find_wording(page: str, english: str, names: Names) -> Wording:
    pairs = zip(read_cells(page, names), read_cells(english, names), strict=True)
    return {
        number: other.figures for number, (one, other) in enumerate(pairs) if one.figures != other.figures
    }


def find_difference(shown: str, wording: Wording, rebuilt: str, names: Names) -> tuple[str, str] | None:
    """Find the first name or figure in which two pages differ. `wording` can excuse no bare figure, and no name."""

    def list_entrants(figures: list[str]) -> list[str]:
        return sorted(each for each in figures if each in names.entrants)

    def read_shown() -> Iterator[tuple[str, str, bool]]:
        for number, cell in enumerate(read_cells(shown, names)):
            claimed = wording.get(number, cell.figures)
            figures = claimed if list_entrants(claimed) == list_entrants(cell.figures) else cell.figures
            yield from ((cell.section, each, figures != cell.figures) for each in figures)

    right = (
        (cell.section, each, cell.has_words) for cell in read_cells(rebuilt, names) for each in cell.figures
    )
    for (*one, is_reworded), (*other, has_words) in zip_longest(
        read_shown(), right, fillvalue=("", "", False)
    ):
        if one != other:
            return one[1], other[1]
        if is_reworded and not has_words:
            return "…", other[1]
    return None
