"""Reading and writing users' spreadsheets and lists.

`read_entries` and `read_results` take a file's bytes (CSV, TSV or XLSX) or pasted text. They give
everything or raise `SheetError`, whose `problems` name each bad row. Each is a `Translatable`.

For a preview of an entry list: `read_table`, then `guess_layout`, let the user change the `Layout`, and
pass both to `parse_entries`. To let the user correct the names: `write_exact`, then `read_exact`.
`write_csv` and `write_xlsx` export rows.
"""

from .cells import name_key
from .entries import (
    Entry,
    EntryList,
    check_name,
    parse_entries,
    read_entries,
    read_exact,
    read_table,
    write_exact,
)
from .layout import Layout, guess_layout
from .name_lists import looks_like_several
from .problems import MAX_BYTES, Problem, SheetError
from .results import Outcome, ResultRow, read_results
from .tables import Table
from .writer import write_csv, write_xlsx

__all__ = [
    "MAX_BYTES",
    "Entry",
    "EntryList",
    "Layout",
    "Outcome",
    "Problem",
    "ResultRow",
    "SheetError",
    "Table",
    "check_name",
    "guess_layout",
    "looks_like_several",
    "name_key",
    "parse_entries",
    "read_entries",
    "read_exact",
    "read_results",
    "read_table",
    "write_csv",
    "write_exact",
    "write_xlsx",
]
