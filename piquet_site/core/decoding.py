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
_UNICODE = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
# The other Latin code pages are left to the user's choice: on a short list they win over Windows-1252 by chance.
_GUESSED = ("cp1252", "mac-roman", "cp850", "cp1251", "cp1253", "cp932", "gb18030", "big5hkscs", "cp949")
_OTHERS = tuple(each for each in ENCODINGS if each not in _UNICODE + _GUESSED)
#: An encoding that the library rates so many times as likely as the one taken is worth asking about.
_CLEAR_LEAD = 1.25


class Decoded(NamedTuple):
    text: str
    #: The encoding that was taken, if it is a guess that the user should check. Unicode is no guess.
    guess: str
    #: One that is never taken unasked, if it is clearly likelier than the guess.
    rival: str = ""


class NotText(ValueError):
    def __init__(self, media_type: str) -> None:
        super().__init__(media_type)
        self.media_type = media_type


def decode(data: bytes, encoding: str = "") -> Decoded:
    """Decode by the encoding given, or else the likeliest. A byte that does not fit becomes U+FFFD."""
    if encoding:
        return Decoded(data.decode(encoding, "replace"), "")
    ranked = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=_UNICODE + _GUESSED + _OTHERS,
        compat_names=False,
        max_bytes=len(data) + 1,
    )
    found = next((each for each in ranked if each["encoding"] not in _OTHERS), best := ranked[0])
    if not (taken := found["encoding"]):
        raise NotText(found["mime_type"] or "")
    rival = best["encoding"] if best["confidence"] > _CLEAR_LEAD * found["confidence"] else None
    return Decoded(data.decode(taken, "replace"), "" if taken in _UNICODE else taken, rival or "")
