"""How much of a file we will read."""

from piquet_site.core.translatable import gettext_noop

from .problems import SheetError, refuse

MAX_BYTES = 5 << 20
MAX_UNPACKED = 50 << 20
MAX_ROWS = 50_000  # under the first, which is taken for a header
# For a workbook. 50,000 rows of ten cells make about 1.5 million XML elements.
MAX_ELEMENTS = 2_000_000
MAX_MEMORY = 300 << 20
MAX_SECONDS = 30


def refuse_rows() -> SheetError:
    return refuse(gettext_noop("The file has over %(limit)s rows."), limit=f"{MAX_ROWS:,}")
