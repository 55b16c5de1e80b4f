"""Stored text, made safe for a terminal or a file. Release 1 stored names with any character in them."""

import re

_BREAKS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
# Control characters, which a terminal obeys, and the code points that XML forbids.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text on one line, without control characters."""
    return _UNSAFE.sub("", _BREAKS.sub(" ", text))
