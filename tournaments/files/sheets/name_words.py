"""Telling a person's name from the titles, remarks and list markers that are pasted with it."""

import re
import unicodedata

from .cells import simplify


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_PARTICLES = _set("af al ap bin da das de del della den der di do dos du el la le st te ten ter van von y zu")
_PARTICLES |= _set("Da De Della Den Der Dos Du La Le St Ten Ter Van Von")  # Not Al, Del or Di.
_EVENTS = _set(
    "attendees attending championship championnat club coming confirmed cup entrants entries entry evening event "
    "exported generated inscrits joueurs knockout league list liste maybe meeting members names night open "
    "notes participants piquet players remarks report reserves round signup signups social soiree spieler swiss "
    "teilnehmer teilnehmerliste today tomorrow tonight total totals tournament tournoi turnier waiting waitlist "
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche inscriptions membres presents"
)
_CHAT = _set(
    "absent all am and are at bye can cancelled cannot everyone far for hello here hi in is me no not of out paid "
    "playing please see sorry tbc tbd thanks the this unpaid up ups we who with yes you"
)
# These are also people's names, so they make a title only beside the words above.
_DATES = _set(
    "january february march april may june july august september october november december jan feb mar apr jun "
    "jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun spring summer autumn winter "
    "christmas week next s sign on so pm "
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre du de des"
)
_WHEN = re.compile(r"\d[:/]\d|\d[-.]\d+[-.]\d|\d ?[ap]m\b|\d(st|nd|rd|th)\b", re.IGNORECASE)
_MARKER = re.compile(
    r"(?:[-*•–—·>+@] ?|\[[ xX]?\] ?|[a-z]\) |\d\ufe0f?\u20e3 ?"
    r"|[#(]?\d{1,3}(?: ?[-–.):]+(?!\d)|(?=\s|$))[ \t]*)+"
)
_GENERATIONS = _set("father son mother daughter pere fils mere fille vater sohn")
_TICKS = "✅✔✓☑👍🙋"
SUFFIX = re.compile(r"(jn?r|sn?r|junior|senior|ii|iii|iv|esq|phd|md|obe|mbe)\.?", re.IGNORECASE)


def strip_marker(text: str) -> str:
    """Take off a leading number, bullet or tick box."""
    return text[found.end() :] if (found := _MARKER.match(text)) else text


def strip_remark(name: str) -> str:
    """Take off a closing remark such as “(guest)”, but not a number or a word that tells namesakes apart."""
    found = re.fullmatch(r"(.+?) ?[(\[]([^\d()\[\]]+)[)\]]", name)
    if not found or SUFFIX.fullmatch(found[2]) or simplify(found[2]) in _GENERATIONS:
        return name
    return found[1]


def strip_symbols(text: str) -> tuple[str, bool]:
    """Take out emoji and chat's emphasis. Also say whether any might mean something other than yes."""
    symbols = {each for each in text if unicodedata.category(each) == "So" and each != "\ufffd"}
    # An emoji may be all that divides two names.
    marked = "".join("•" if each in symbols else each for each in text)
    plain = re.sub("[*~\ufe0f\U0001f3fb-\U0001f3ff]|(?<=[•\ufe0f\U0001f3fb-\U0001f3ff])\u200d", "", marked)
    return plain.strip(" •"), bool(symbols - {*_TICKS, "♀", "♂"}) or "~" in text


def count_words(name: str) -> int:
    """Count a name's words, leaving out “van”, “de” and the like."""
    return sum(word.rstrip(".") not in _PARTICLES for word in name.split()) or 1


def is_full_name(text: str) -> bool:
    return count_words(text) > 1 and not may_be_title(text)


def is_title(text: str) -> bool:
    """Whether every word is one that titles and chat use, as in “Club night, 12 March”."""
    words = {word for word in simplify(text).split() if not word[0].isdigit()}
    if not words <= _EVENTS | _CHAT | _DATES:
        return False
    return bool(
        words & _EVENTS or _WHEN.search(text) or (len(words) > 1 and words & _DATES and words & _CHAT)
    )


def may_be_title(text: str) -> bool:
    """Whether anything in it is unlike a name."""
    words = simplify(text).split()
    # “Ann Lee” has no such word. Nor has “Soo In”, since a name's capital keeps it from being chat.
    small = set(simplify(" ".join(word for word in text.split() if not word.istitle())).split())
    return bool(
        _EVENTS.intersection(words)
        or _CHAT & small
        or _CHAT.issuperset(words)
        or (_DATES.intersection(words) and any(word.isdigit() for word in words))
        or _WHEN.search(text)
        or re.search(r"[?!:=]|^The ", text)
    )


def is_odd(name: str) -> bool:
    """Whether it may be several names or a phrase: it is long, or only some of its words have capitals."""
    words = [word for word in name.split() if word not in _PARTICLES]
    mixed = any(map(str.islower, words)) and not name.islower()
    return len(words) > 3 or mixed or bool(re.search(r" \d{4}\b|[/+&]", name))
