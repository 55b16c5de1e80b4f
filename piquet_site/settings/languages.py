"""The languages, and our own named formats of dates."""

from pathlib import Path

#: Each is named in its own words. A new one needs its line here and its catalogue in locale/.
LANGUAGES = [
    ("en-gb", "English"),
    ("fr", "Français"),
]
LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [Path(__file__).resolve().parent.parent / "locale"]
LANGUAGE_COOKIE_NAME = "piquet_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

FORMAT_MODULE_PATH = "piquet_site.formats"
#: Used like Django's own, as in `day|date:"DAY_FORMAT"`. These serve any language whose formats module has none.
PIQUET_DATE_FORMATS = {
    "LONG_DATE_FORMAT": "j F Y",  # 5 January 2027
    "DAY_FORMAT": "l j F",  # Tuesday 5 January
    "DAY_DATE_FORMAT": "l j F Y",  # Tuesday 5 January 2027
    "DAY_TIME_FORMAT": "l j F, H:i",  # Tuesday 5 January, 19:30
    "SHORT_DAY_FORMAT": "D j M",  # Tue 5 Jan
    "SHORT_DAY_DATE_FORMAT": "D j M Y",  # Tue 5 Jan 2027
    "SHORT_DAY_TIME_FORMAT": "D j M, H:i",  # Tue 5 Jan, 19:30
    "SHORT_MONTH_DAY_FORMAT": "j M",  # 5 Jan
    "SHORT_YEAR_MONTH_FORMAT": "M Y",  # Jan 2027
    "WEEKDAY_TIME_FORMAT": "D H:i",  # Tue 19:30
    "ZONED_TIME_FORMAT": "H:i T",  # 19:30 GMT
    "ABBREVIATED_DATE_FORMAT": "j M Y",  # 5 Jan 2027
    "ABBREVIATED_DATETIME_FORMAT": "j M Y, H:i",  # 5 Jan 2027, 19:30
    "MOMENT_FORMAT": "D j M Y, H:i",  # Tue 5 Jan 2027, 19:30
    "EXACT_MOMENT_FORMAT": "j M Y, H:i:s T",  # 5 Jan 2027, 19:30:05 GMT
}
vars().update(PIQUET_DATE_FORMATS)
