"""Decode a record's file and split it into `Key: value` lines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from piquet_site.core.decoding import NotText, decode
from piquet_site.core.translatable import gettext_noop

from .errors import RecordError

MAX_BYTES = 1_000_000

# Byte-order marks, zero-width spaces, the marks that make a suit sign an emoji, and DOS's end of file.
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\ufe0e\ufe0f\x1a]")
# Control characters other than white space, and halves of surrogate pairs.
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
_ALIASES = {"point": "ruff", "talon": "stock", "sequence": "sequences", "set": "sets"}


class RecordLine(NamedTuple):
    """`key` is in lower case with its aliases resolved; `label` is the key as it was typed."""

    number: int
    key: str
    label: str
    value: str

    @property
    def words(self) -> str:
        """The value as a phrase to match."""
        return normalise(self.value)

    def refuse(self, rule: str, template: str, **params: int | str) -> RecordError:
        """Make the error for a fault in this line. The template may name its `label`."""
        return RecordError(self.number, rule, template, label=self.label, **params)


def normalise(phrase: str) -> str:
    return " ".join(_ALIASES.get(word, word) for word in phrase.lower().split())


def tidy(text: str) -> str:
    """Put text on one line, as the reader would give it back."""
    return " ".join(_NOT_TEXT.sub(" ", _INVISIBLE.sub("", text)).split())


def read_lines(data: bytes | str) -> Iterator[RecordLine]:
    """The lines that say something, with the numbers that an editor shows."""
    for number, raw in enumerate(split_lines(data), 1):
        if _NOT_TEXT.search(raw):
            raise RecordError(
                number,
                "not-text",
                gettext_noop("This line has control codes. Save the record as plain text."),
            )
        text = " ".join(raw.split())
        if not text or text.startswith("#"):
            continue
        label, colon, value = text.partition(":")
        if not colon or not label:
            raise RecordError(
                number,
                "bad-line",
                gettext_noop("“%(text)s” is not a name, a colon and a value. A comment starts with #."),
                text=text,
            )
        yield RecordLine(number, normalise(label), label.strip(), value.strip())


def split_lines(data: bytes | str) -> list[str]:
    """Every line of a record, however it was saved."""
    if len(data) > MAX_BYTES or (isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES):
        raise RecordError(1, "too-large", gettext_noop("A record may be 1 MB at most."))
    try:
        text = data if isinstance(data, str) else decode(data).text
    except NotText as error:
        message = gettext_noop("This file is not text. Save the record as plain text.")
        raise RecordError(1, "not-text", message) from error
    return re.split(r"\r\n|\r|\n", _INVISIBLE.sub("", text))
