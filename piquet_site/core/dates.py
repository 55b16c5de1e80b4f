"""French writes "1er janvier", but Django's format letter S gives English suffixes in every language."""

from django.utils import dateformat, formats

_english_suffix = dateformat.DateFormat.S


def localise_day_suffix() -> None:
    """Patch S to follow a language's `DAY_SUFFIXES`. Django has no setting for it, and this reaches every date."""
    dateformat.DateFormat.S = _day_suffix  # type: ignore[method-assign]


def _day_suffix(self: dateformat.DateFormat) -> str:
    suffixes: object = formats.get_format("DAY_SUFFIXES")
    return suffixes.get(self.j(), "") if isinstance(suffixes, dict) else _english_suffix(self)
