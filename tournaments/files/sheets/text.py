"""Delimited text: its delimiter, and the guard that keeps a cell from being a formula."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from piquet_site.core.translatable import gettext_noop

from .problems import Problem, SheetError

_FORMULA = re.compile(r"'*\s*[-=+@]")
_END = "\0"


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Reading takes it off again."""
    return f"'{text}" if _FORMULA.match(text) else text


def _unguard(text: str) -> str:
    if quoted := re.fullmatch(r'="([^"]*)"', text):  # how other programs keep text as text
        return quoted[1]
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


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
