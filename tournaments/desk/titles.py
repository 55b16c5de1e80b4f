"""Tournament names that contain a date."""

import re
from datetime import date
from itertools import product

from django.conf import settings
from django.utils import formats, translation
from django.utils.text import capfirst

# Longest first, so that a year moves with its day. Titles are typed freely, so these are not the site's formats.
_WITH_YEAR = ("LONG_DATE_FORMAT", "j F Y", "jS F Y", "F j, Y", "ABBREVIATED_DATE_FORMAT", "Y-m-d", "d/m/Y")
_WITHOUT_YEAR = ("MONTH_DAY_FORMAT", "j F", "jS F", "F j", "SHORT_MONTH_DAY_FORMAT")


def move_date(title: str, old: date, new: date) -> str:
    """Write `new` where the title has `old`, in the same way and language, with its weekday if it has that."""
    languages = dict.fromkeys([translation.get_language(), *dict(settings.LANGUAGES)])
    for layout, weekday, language in product((*_WITH_YEAR, *_WITHOUT_YEAR), ("l ", "D ", ""), languages):
        with translation.override(language):
            pattern = weekday + formats.get_format(layout)
            was, now = (formats.date_format(day, pattern) for day in (old, new))
        for text, replacement in ((was, now), (capfirst(was), capfirst(now))):
            if found := re.search(rf"(?<!\w){re.escape(text)}(?!\w)", title):
                return title[: found.start()] + replacement + title[found.end() :]
    return title
