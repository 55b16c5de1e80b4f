"""Delimited text: its encoding, its delimiter, and the guard that keeps a cell from being a formula."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from piquet_site.core.translatable import gettext_noop

from .problems import Problem, SheetError, refuse

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("cp1252", "mac_roman", "cp850")  # Excel's CSV, CSV (Macintosh) and CSV (MS-DOS)
# What a wrong guess leaves: a symbol in a word, a capital after a small letter, or a run of accents.
_GARBLED = re.compile(
    r"(?<=[A-Za-z])[^\x00-\x7fÀ-ÖØ-öø-ÿŒœŠšŽžŸ’”»´–—…\xa0]"
    r"|[^\x00-\x7fÀ-ÖØ-öø-ÿŒœŠšŽžŸ‘’“«´–—\xa0](?=[A-Za-z])"
    r"|(?<=[a-z])[À-ÞŒŠŽŸ]|(?<=[A-Z])[À-ÞŒŠŽŸ](?=[a-z])|[^\x00-\x7f]{4,}"
)
_FORMULA = re.compile(r"'*\s*[-=+@]")
_END = "\0"


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Reading takes it off again."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguard(text: str) -> str:
    if quoted := re.fullmatch(r'="([^"]*)"', text):  # how other programs keep text as text
        return quoted[1]
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and 4 * data[:1000].count(0) > len(data[:1000]):
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("latin-1")
        if not _is_binary(text):
            return _decode_western(data)
    if _is_binary(text):
        raise refuse(gettext_noop("This file holds characters that are not text. Save it as CSV or XLSX."))
    return text


def _is_binary(text: str) -> bool:
    return bool(re.search(r"[\x00-\x08]", text.rstrip("\0")))


def _decode_western(data: bytes) -> str:
    readings = []
    for encoding in _WESTERN:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            readings.append((sum(map(len, _GARBLED.findall(text))), text))
    garbled, text = min(readings, key=lambda reading: reading[0])
    if 5 * garbled > sum(byte > 127 for byte in data):
        raise refuse(gettext_noop("The file’s character encoding is unclear. Save it as CSV UTF-8 or XLSX."))
    return text


def split_rows(text: str) -> Iterator[list[str]]:
    """Yield every row's cells, blank rows included."""
    text = text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a")
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # a fence, pasted from a chat or a web page
    if hint := re.match(r'"?sep=(.)"?[,;\t ]*(\r\n|\r|\n)', text, re.IGNORECASE):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = _choose_delimiter(text)
    # A quotation mark that is never closed swallows the rest of the file, and this last line with it.
    lines = chain(io.StringIO(text, newline=None), [_END])
    number = 1
    with suppress(csv.Error):
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield [_unguard(cell) for cell in cells]
            number += 1
    raise SheetError(
        Problem(gettext_noop("A quotation mark is not closed, or a cell is too long."), row=number)
    )


def find_joint(text: str) -> str:
    """Find the text's `Table.joint`. People type a space after a comma, and spreadsheets do not."""
    unquoted = re.sub(r'"[^"]*"', "", text[:20_000])
    is_typed = 2 * unquoted.count(", ") > len(re.findall(r",[^\r\n]", unquoted))
    return ", " if is_typed and _choose_delimiter(text) == "," else "\t"


def _choose_delimiter(text: str) -> str:
    return max("\t;,|", key=lambda each: _rate_delimiter(text[:20_000], each))


def _rate_delimiter(sample: str, delimiter: str) -> int:
    """Count the rows that it cuts into the same number of cells."""
    rows = csv.reader(io.StringIO(sample, newline=None), delimiter=delimiter, skipinitialspace=True)
    return max(Counter(len(row) for row in islice(rows, 200) if len(row) > 1).values(), default=0)
