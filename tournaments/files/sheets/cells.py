"""Headers, numbers and dates, as people and spreadsheets write them."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from piquet_site.core.translatable import gettext_noop

from .problems import refuse

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown", "unrated"}
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d{1,2})?")
_TIME = re.compile(r"(T|,? (at )?)\d{1,2}:\d\d.*")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. ]+(\d\d?)[-/. ]+(\d\d?)\.?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_SERIAL_EPOCH = datetime.date(1899, 12, 30)
_STRAIGHTENED = str.maketrans("‘’ʼ`´“”‐‑–—", "'''''\"\"----")


def name_key(name: str) -> str:
    """Make a key that ignores a name's capitals, and the kinds of apostrophe and dash that a phone types."""
    return unicodedata.normalize("NFC", " ".join(name.split())).translate(_STRAIGHTENED).casefold()


def simplify(text: str) -> str:
    """Reduce text to plain lower-case words, for matching a header or a keyword."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", text)
    plain = "".join(each for each in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold()))


def is_blank(text: str) -> bool:
    return text.casefold() in _NOTHING


def parse_number(text: str) -> Decimal | None:
    """Read a number. Ratings and scores never have three decimals, so 1,620 and 1.620 are both 1620."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("'")
    if len(text) > 30:
        return None
    if grouped := _GROUPED.fullmatch(text):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return Decimal(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None


def infer_day_first(texts: Iterable[str]) -> bool | None:
    """Whether a column's dates put the day before the month, if they show it and agree."""
    shown = set()
    for text in texts:
        if found := _YEAR_LAST.fullmatch(_TIME.sub("", text)):
            if int(found[3]) > 12:
                shown.add(False)
            elif int(found[1]) > 12 or found[2] == ".":
                shown.add(True)
    return shown.pop() if len(shown) == 1 else None


def parse_date(text: str, day_first: bool | None) -> datetime.date:
    bare = _TIME.sub("", text).removeprefix("'")
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", bare):  # a spreadsheet's date that has lost its format
        return _SERIAL_EPOCH + datetime.timedelta(int(bare[:5]))
    if parts := _split_date(bare, day_first):
        year, month, day = parts
        with suppress(ValueError):
            return datetime.date(year if year > 99 else year + (2000 if year < 69 else 1900), month, day)
    raise refuse(gettext_noop("“%(value)s” is not a date. Write it as year-month-day."), value=text)


def _split_date(text: str, day_first: bool | None) -> tuple[int, int, int] | None:
    if found := _YEAR_FIRST.fullmatch(text):
        return int(found[1]), int(found[2] or found[4]), int(found[3] or found[5])
    if found := _YEAR_LAST.fullmatch(text):
        a, b, year = int(found[1]), int(found[3]), int(found[4])
        if day_first is None and a != b and max(a, b) <= 12:
            raise refuse(
                gettext_noop("The date “%(value)s” could be day or month first. Write it as year-month-day."),
                value=text,
            )
        return (year, b, a) if (a > 12 if day_first is None else day_first) else (year, a, b)
    months = [_MONTHS.index(word[:3]) + 1 for word in simplify(text).split() if word[:3] in _MONTHS]
    numbers = re.findall(r"\d{1,4}", text)
    if len(months) != 1 or len(numbers) != 2:
        return None
    day, year = map(int, reversed(numbers) if len(numbers[0]) == 4 else numbers)
    return year, months[0], day
