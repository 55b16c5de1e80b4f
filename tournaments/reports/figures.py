"""Reading the names and figures that a report's page shows, whatever its wording."""

import re
from collections.abc import Collection
from html.parser import HTMLParser
from itertools import zip_longest

# A hyphen reads as a minus sign, unless it joins two things.
_FIGURE = re.compile(r"(?:[+−]|(?<!\w)-)?(?:\d+(?:[.,]\d+)?½?|½)")


class _Reader(HTMLParser):
    def __init__(self, names: Collection[str]) -> None:
        super().__init__()
        self.names = set(names)
        self.sections: dict[str, list[str]] = {}
        self.current: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if (name := dict(attrs).get("data-rebuilt")) is not None:
            # An empty name marks the start of what is not rebuilt.
            self.current = self.sections.setdefault(name, []) if name else []

    def handle_data(self, data: str) -> None:
        self.current += [data.strip()] if data.strip() in self.names else _FIGURE.findall(data)


def read_figures(page: str, names: Collection[str]) -> dict[str, list[str]]:
    """List, for each `data-rebuilt` mark, the names and numbers between it and the next."""
    reader = _Reader(names)
    reader.feed(page)
    return reader.sections


def find_difference(shown: str, rebuilt: str, names: Collection[str]) -> tuple[str, str, str] | None:
    """Find the first section in which two pages differ, with what each has there."""
    one, other = read_figures(shown, names), read_figures(rebuilt, names)
    for section in one | other:
        for pair in zip_longest(one.get(section, ()), other.get(section, ()), fillvalue=""):
            if pair[0] != pair[1]:
                return section, *pair
    return None
