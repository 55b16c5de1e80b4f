"""What can be wrong with one translated string."""

import re
from collections import Counter
from functools import cache
from gettext import c2py

from babel.messages.plurals import get_plural

_PLACEHOLDER = re.compile(r"%\(\w+\)[-+\d.]*[a-z]|%[sd]|\{\w+\}")
_MARKUP = re.compile(r"</?\w[^>]*>|\]\([^)]*\)|`[^`]*`")
_FRENCH_SLIPS = {
    "no unbreakable space before : ; ? ! or »": re.compile(r"[^\u00a0\u202f?!(][:;?!»](?=\s|$)| [:;?!»]"),
    "no unbreakable space after «": re.compile(r"«[^\u00a0]"),
    "English quotation marks": re.compile(r"[\"“”']"),
}


def list_forms(text):
    return [text] if isinstance(text, str) else list(text)


def find_faults(message, language):
    english, forms = list_forms(message.id), list_forms(message.string or "")
    if message.fuzzy or not all(forms):
        return ["not translated"]
    faults, known = [], set(_PLACEHOLDER.findall(" ".join(english)))
    for place, form in enumerate(forms):
        source = english[min(place, len(english) - 1)]
        used = set(_PLACEHOLDER.findall(form))
        needed = set(_PLACEHOLDER.findall(source)) if _is_only_for_one(place, language) else known
        if not needed <= used <= known or _count_percents(form) != _count_percents(source):
            faults.append("placeholders differ")
        if Counter(_MARKUP.findall(form)) != Counter(_MARKUP.findall(source)):
            faults.append("markup differs")
        if language == "fr":
            prose = _MARKUP.sub("x", re.sub(r"&\w+;", "x", form))
            faults += [slip for slip, pattern in _FRENCH_SLIPS.items() if pattern.search(prose)]
    return faults


@cache
def _is_only_for_one(place, language):
    """Whether a plural form may leave out the number. French uses its singular for 0 too, and Russian for 21."""
    choose = c2py(get_plural(language).plural_expr)
    return [count for count in range(200) if choose(count) == place] == [1]


def _count_percents(text):
    """A lone per cent sign would be read as the start of a placeholder."""
    return _PLACEHOLDER.sub("", text.replace("%%", "")).count("%")
