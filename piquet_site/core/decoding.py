"""Turning a file's bytes into text. Uses no framework."""

from typing import NamedTuple

import chardet

#: What a user may choose, by Python's name for it.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1257": "Windows-1257",
    "cp1254": "Windows-1254",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "iso8859-2": "ISO 8859-2",
    "iso8859-15": "ISO 8859-15",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "cp852": "MS-DOS 852",
    "cp932": "Shift JIS",
    "gb18030": "GB 18030",
    "big5hkscs": "Big5",
    "cp949": "EUC-KR",
}
_UNICODE = {
    "ascii",
    "utf-8",
    "utf-8-sig",
    *(f"utf-{bits}{end}" for bits in (16, 32) for end in ("", "-le", "-be")),
}
# These are left to the user's choice, since on a short list they win over Windows-1252 by chance.
_NOT_GUESSED = {"cp1250", "iso8859-2", "iso8859-15", "cp852"}


class Decoded(NamedTuple):
    text: str
    #: The encoding that was taken, if it is a guess that the user should check. Unicode is no guess.
    guess: str


class NotText(ValueError):
    def __init__(self, media_type: str) -> None:
        super().__init__(media_type)
        self.media_type = media_type


def decode(data: bytes, encoding: str = "") -> Decoded:
    """Decode by the encoding given, or else the likeliest. A byte that does not fit becomes U+FFFD."""
    if encoding:
        return Decoded(data.decode(encoding, "replace"), "")
    candidates = _UNICODE | ENCODINGS.keys() - _NOT_GUESSED
    found = chardet.detect(data, include_encodings=candidates, compat_names=False, max_bytes=len(data) + 1)
    if not (taken := found["encoding"]):
        raise NotText(found["mime_type"] or "")
    return Decoded(data.decode(taken, "replace"), "" if taken in _UNICODE else taken)
