"""Names, headers and numbers, as people and spreadsheets write them."""

import html
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from piquet_site.core.names import clean_name

_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "unknown", "unrated"}
_GROUPED = re.compile(r"([-+]?[1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_PLAIN = re.compile(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d{1,2})?")
_TAG = re.compile(
    r"</?(?:a|b|i|u|s|p|br|em|strong|span|font|div|td|th|sup|sub)(?: [^<>]*)?/?>|\[/?[biu]\]", re.I
)
_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]+)\]\]|\[([^][]+)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(\*+|_+|`+|~~|'{2,})(.+?)\1")
_STRAIGHTENED = str.maketrans("‘’ʼ`´“”‐‑–—", "'''''\"\"----")


@lru_cache(4096)
def name_key(name: str) -> str:
    """Make a key that ignores a name's capitals, and the kinds of apostrophe and dash that a phone types."""
    return unicodedata.normalize("NFC", " ".join(name.split())).translate(_STRAIGHTENED).casefold()


def strip_tags(text: str) -> str:
    """Take out HTML's tags and entities, and leave a link's words."""
    if len(text) > 1000:
        return text
    text = _LINK.sub(lambda link: link[1] or link[2], _TAG.sub("", text))
    return clean_name(re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text))


def strip_markup(text: str) -> str:
    """Take off the HTML, Markdown or footnote mark that came with a name from a web page or a chat."""
    if len(text) > 1000 or not re.search(r"[<\[*_`~&†‡]|''", text):
        return text
    text = strip_tags(text)
    while wrapped := _EMPHASIS.fullmatch(text):
        text = wrapped[2]
    return " ".join(text.replace("**", "").rstrip("*†‡").split())


@lru_cache(4096)
def simplify(text: str) -> str:
    """Reduce text to plain lower-case words, for matching a header or a keyword."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", text)
    plain = "".join(each for each in unicodedata.normalize("NFKD", spaced) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold()))


def is_blank(text: str) -> bool:
    return text.casefold() in _NOTHING


@lru_cache(4096)
def parse_number(text: str) -> Decimal | None:
    """Read a number. Ratings and scores never have three decimals, so 1,620 and 1.620 are both 1620."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("'")
    if len(text) > 30:
        return None
    if grouped := _GROUPED.fullmatch(text):
        return Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    return Decimal(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
