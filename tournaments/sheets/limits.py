"""How much of a file we will read."""

from .problems import SheetError, gettext_noop, refuse

MAX_BYTES = 5 << 20
MAX_UNPACKED = 50 << 20
MAX_ROWS = 50_000  # under the first, which is taken for a header


def refuse_rows() -> SheetError:
    return refuse(gettext_noop("The file has over %(limit)s rows."), limit=f"{MAX_ROWS:,}")
