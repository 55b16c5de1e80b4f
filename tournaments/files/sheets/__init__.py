"""Reading users' spreadsheets and lists: bytes to tables, and tables to players or results. Uses no framework.

`read_entries` and `read_results` take a file's bytes (CSV, XLSX, XLS or ODS) or pasted text. They give
everything or raise `SheetError`, whose `problems` name each bad row. Each is a `Translatable`.

For a preview of an entry list: `read_table`, then `guess_layout`, let the user change the `Layout`, and
pass both to `parse_file`. To let the user correct the names: `write_exact`, then `read_exact`.
For a preview of results: `read_tables`, `parse_results` with the user's `Reading`, then `sort_results`.
"""

from .cells import name_key
from .entries import (
    Entry,
    EntryList,
    check_name,
    parse_entries,
    parse_file,
    read_entries,
    read_exact,
    read_table,
    write_exact,
)
from .layout import Layout, guess_layout
from .name_lists import looks_like_several
from .past_events import sort_results
from .problems import MAX_BYTES, Problem, SheetError
from .result_rows import Outcome, ResultRow
from .results import Reading, parse_results, read_results
from .tables import Table, read_tables

__all__ = [
    "MAX_BYTES",
    "Entry",
    "EntryList",
    "Layout",
    "Outcome",
    "Problem",
    "Reading",
    "ResultRow",
    "SheetError",
    "Table",
    "check_name",
    "guess_layout",
    "looks_like_several",
    "name_key",
    "parse_entries",
    "parse_file",
    "parse_results",
    "read_entries",
    "read_exact",
    "read_results",
    "read_table",
    "read_tables",
    "sort_results",
    "write_exact",
]
