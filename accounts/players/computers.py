"""The names of computer players, which each reader sees in their own language."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

_NAMES = {
    "random": _("Random computer %(number)s"),
    "club": _("Club computer %(number)s"),
    "expert": _("Expert computer %(number)s"),
}


def name_computer(bot: str, number: int) -> str:
    return _NAMES.get(bot, f"{bot.capitalize()} %(number)s") % {"number": number}


def translate_name(bot: str, name: str) -> str:
    """Put a name that Piquet gave into the active language. One that somebody typed stays as it is."""
    number = _find_number(bot, name)
    return name_computer(bot, number) if number else name


@cache
def _find_number(bot: str, name: str) -> int | None:
    if digits := re.search("[0-9]+", name):
        for code, _language in settings.LANGUAGES:
            with translation.override(code):
                if name_computer(bot, int(digits[0])) == name:
                    return int(digits[0])
    return None
