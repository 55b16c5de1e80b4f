"""Names, headers and numbers, as people and spreadsheets write them."""

import re
import unicodedata
from decimal import Decimal

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown", "unrated"}
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d{1,2})?")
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
