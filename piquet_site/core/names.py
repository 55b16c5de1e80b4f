"""Cleaning and ordering the names of people and events. Uses no framework."""

import re
import unicodedata

# Controls, marks that reverse the text after them, and code points that are not characters.
_UNWANTED = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0-\ufdef\ufeff"
    + "".join(chr(plane << 16 | last) for plane in range(17) for last in (0xFFFE, 0xFFFF))
    + "]"
)
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans(
    {
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "\u0131": "i",
        "-": " ",
    }
)


def clean_name(text: str) -> str:
    """One line with single spaces, and nothing that would upset a terminal, a workbook or a mail's header."""
    words = (_UNWANTED.sub("", word) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def plain_name(name: str) -> str:
    """Without case, accents or punctuation, as it is sorted and searched."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    return "".join(each for each in letters if each.isalnum() or each == " ").strip()


def name_key(name: str) -> bytes:
    """Sorts names as Anna, de Vries, Émile, Zoe. Bytes, because every database orders those as Python does."""
    return f"{plain_name(name)}\x01{name}".encode(errors="replace")
