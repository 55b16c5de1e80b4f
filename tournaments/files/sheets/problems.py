"""How much of a file is read, and what is wrong with one, in words that the site can translate."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from piquet_site.core.translatable import Translatable, gettext_noop

MAX_BYTES = 5 << 20
MAX_ROWS = 50_000  # under the first, which is taken for a header


@dataclass
class Problem(Translatable):
    """A fault or a remark. `row` is numbered as in a spreadsheet, and is None if it concerns the whole file."""

    row: int | None = None
    #: Given only in a workbook of several sheets.
    sheet: str = ""

    @property
    def frame(self) -> str:
        """The template that puts its `cause` in its `sheet` and `row`."""
        if self.row is None:
            return gettext_noop("Sheet “%(sheet)s”: %(cause)s") if self.sheet else "%(cause)s"
        if self.sheet:
            return gettext_noop("Sheet “%(sheet)s”, row %(row)s: %(cause)s")
        return gettext_noop("Row %(row)s: %(cause)s")

    def __str__(self) -> str:
        return self.frame % {"sheet": self.sheet, "row": self.row, "cause": super().__str__()}


class SheetError(ValueError):
    """Nothing was read. `str()` gives every problem in English, on one line."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return " ".join(map(str, self.problems))


def refuse(template: str, /, **params: object) -> SheetError:
    return SheetError(Problem(template, params))


def refuse_rows() -> SheetError:
    return refuse(gettext_noop("The file has over %(limit)s rows."), limit=MAX_ROWS)


@contextmanager
def collecting(problems: list[Problem], row: int) -> Iterator[None]:
    """Note a refusal against its row and carry on, so that one reading names every bad row."""
    try:
        yield
    except SheetError as error:
        problems.extend(replace(problem, row=row) for problem in error.problems)
