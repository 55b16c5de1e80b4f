"""Two things that Django's formatting of dates lacks, and has no setting for."""

from django.conf import settings
from django.utils import dateformat, formats

_english_suffix = dateformat.DateFormat.S


def extend_date_formats() -> None:
    """Let our named formats fall back on the settings, as Django's do, and let a language say "1er janvier"."""
    vars(formats)["FORMAT_SETTINGS"] |= set(settings.PIQUET_DATE_FORMATS)
    dateformat.DateFormat.S = _day_suffix  # type: ignore[method-assign]


def _day_suffix(self: dateformat.DateFormat) -> str:
    suffixes: object = formats.get_format("DAY_SUFFIXES")
    return suffixes.get(self.data.day, "") if isinstance(suffixes, dict) else _english_suffix(self)
