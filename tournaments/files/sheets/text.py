"""Delimited text: its delimiter and its rows."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from piquet_site.core.spreadsheets import FORMULA
from piquet_site.core.translatable import gettext_noop

from .problems import Problem, SheetError

_END = "\0"
_SAMPLE = 20_000
#: Of those that fit a file equally well, the first is taken.
DELIMITERS = {
    "\t": gettext_noop("Tab"),
    ";": gettext_noop("Semicolon"),
    ",": gettext_noop("Comma"),
    "|": gettext_noop("Bar"),
}


def _unguard(text: str) -> str:
    if quoted := re.fullmatch(r'="([^"]*)"', text):  # how other programs keep text as text
        return quoted[1]
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def find_delimiter(text: str) -> tuple[str, str]:
    """Return the text without what is no part of its table, and its likeliest delimiter."""
    # Slow to import, and few starts need it.
    from clevercsv.consistency import ConsistencyDetector
    from clevercsv.dialect import SimpleDialect

    text = text.lstrip("\ufeff").replace("\0", "").rstrip("\x1a")
    text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)  # a fence, pasted from a chat or a web page
    if hint := re.match(r'"?sep=(.)"?[,;\t ]*(\r\n|\r|\n)', text, re.IGNORECASE):
        return text[hint.end() :], hint[1]
    sample = text[:_SAMPLE]
    dialects = [SimpleDialect(each, '"', "") for each in DELIMITERS if each in sample or each == ","]
    scores = ConsistencyDetector().compute_consistency_scores(sample, dialects)
    return text, max(dialects, key=lambda each: scores[each].Q or 0).delimiter or ","


def split_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Yield every row's cells, blank rows included."""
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


def find_joint(text: str, delimiter: str) -> str:
    """Find the text's `Table.joint`. People type a space after a comma, and spreadsheets do not."""
    unquoted = re.sub(r'"[^"]*"', "", text[:_SAMPLE])
    is_typed = 2 * unquoted.count(", ") > len(re.findall(r",[^\r\n]", unquoted))
    return ", " if is_typed and delimiter == "," else "\t"
