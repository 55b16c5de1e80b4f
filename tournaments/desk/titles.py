"""Tournament names that contain a date."""

import re
from datetime import date

from django.utils import formats

# Longest first, so that a year moves with its day.
_FORMATS = ("j F Y", "jS F Y", "F j, Y", "j M Y", "Y-m-d", "d/m/Y", "j F", "jS F", "F j", "j M")


def move_date(title: str, old: date, new: date) -> str:
    """Write `new` where the title has `old`, in the same way, with its weekday if it has that."""
    for each in (prefix + bare for bare in _FORMATS for prefix in ("l ", "D ", "")):
        if found := re.search(rf"\b{re.escape(formats.date_format(old, each))}\b", title):
            return title[: found.start()] + formats.date_format(new, each) + title[found.end() :]
    return title
