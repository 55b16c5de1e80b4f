"""The languages on offer."""

from pathlib import Path

#: Each is named in its own words. A new one needs its line here, and its folders in locale/ and formats/.
LANGUAGES = [
    ("en-gb", "English"),
    ("fr", "Français"),
]
LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [Path(__file__).resolve().parent.parent / "locale"]
LANGUAGE_COOKIE_NAME = "piquet_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "piquet_site.formats"
