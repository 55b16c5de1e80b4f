"""Dates as people and spreadsheets write them, in English, French or German."""

import datetime
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from piquet_site.core.translatable import gettext_noop

from .problems import refuse

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

_LONGEST = 60
_TIME = re.compile(r"(T|,? (at |à |um )?)\d{1,2}(:\d\d| ?h ?(\d\d|$)).*")
#: Day and month, in either order, before the year.
_IN_FIGURES = re.compile(r"(?<![\d/.-])(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_IN_WORDS = re.compile(
    r"\d{4}[-/. ]\d\d?[-/. ]\d\d?|\b(19|20)\d{6}\b|\b\d\d?(st|nd|rd|th|er|\.)?[ -]?[^\W\d]{3,9}\.?[ -]?\d\d(\d\d)?\b"
    r"|\b[^\W\d]{3,9}\.? \d\d?(st|nd|rd|th)?,? \d{4}"
)
_SERIAL_EPOCH = datetime.date(1899, 12, 30)


def infer_day_first(texts: Iterable[str]) -> bool | None:
    """Say whether a file's dates put the day before the month, if they show it and agree."""
    shown = set()
    for found in filter(None, map(_IN_FIGURES.search, set(texts))):
        if int(found[3]) > 12:
            shown.add(False)
        elif int(found[1]) > 12 or found[2] == ".":
            shown.add(True)
    return shown.pop() if len(shown) == 1 else None


def is_ambiguous(text: str) -> bool:
    found = _IN_FIGURES.search(text)
    return bool(found and int(found[1]) != int(found[3]) and max(int(found[1]), int(found[3])) <= 12)


def parse_date(text: str, day_first: bool | None) -> datetime.date:
    if day_first is None and is_ambiguous(text):
        message = gettext_noop(
            "The date “%(value)s” could be day or month first. Write it as year-month-day."
        )
        raise refuse(message, value=text)
    if day := find_date(text, day_first):
        return day
    raise refuse(gettext_noop("“%(value)s” is not a date. Write it as year-month-day."), value=text)


def find_date(text: str, day_first: bool | None) -> datetime.date | None:
    return _read(_TIME.sub("", text).removeprefix("'"), day_first) if len(text) <= _LONGEST else None


def find_date_within(title: str, day_first: bool | None) -> datetime.date | None:
    """Find a date among other words, as in “Club night, 14 Jan 2025”."""
    found = _IN_FIGURES.search(title) or _IN_WORDS.search(title)
    return find_date(found[0], day_first) if found else None


@lru_cache(4096)
def _read(text: str, day_first: bool | None) -> datetime.date | None:
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):  # a spreadsheet's date that has lost its format
        return _SERIAL_EPOCH + datetime.timedelta(int(text[:5]))
    if not re.search(r"\d\d", text):
        return None
    moment = _make_parser("MDY" if day_first is False else "DMY").get_date_data(text, ["%Y%m%d"]).date_obj
    figures = _IN_FIGURES.search(text)
    # The library swaps day and month where the order that it was given makes no date.
    if not moment or (
        figures and day_first is not None and moment.day != int(figures[1 if day_first else 3])
    ):
        return None
    return moment.date()


@cache
def _make_parser(order: str) -> "DateDataParser":
    from dateparser.date import DateDataParser  # Slow to import, and few starts need it.

    return DateDataParser(
        languages=["en", "fr", "de"],
        settings={
            "DATE_ORDER": order,
            "STRICT_PARSING": True,
            "PARSERS": ["custom-formats", "absolute-time"],
            "PREFER_DATES_FROM": "past",
        },
    )
