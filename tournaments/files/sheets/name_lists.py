"""Lists of names as people type them: several to a line, numbered, under a title, or copied from a chat.

Whatever is left out is noted. Whatever could be read in another way is a doubt, for the user to settle.
"""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from itertools import islice, pairwise

from piquet_site.core.translatable import gettext_noop

from .cells import name_key, strip_tags
from .layout import is_name_heading, is_rating
from .name_words import (
    SUFFIX,
    count_words,
    is_full_name,
    is_odd,
    is_title,
    may_be_title,
    strip_marker,
    strip_symbols,
)
from .problems import Problem
from .tables import Row, Table

LEFT_OUT = gettext_noop("“%(text)s” was left out, as it does not look like a name.")
ONE_NAME = gettext_noop("“%(text)s” was taken for one player's name.")
_READ_AS = gettext_noop("“%(text)s” was read as: %(names)s.")

_LONGEST = 400  # Of one name with its address. Longer text is refused later, and meets no pattern here.
_QUOTED = 120
_SAMPLE = 300  # The lines from which the list's shape is judged.
_ANDS = (" and ", " et ", " & ")
_STAMP = r"[\d/.,: -]{1,14}\d:\d\d[\d/.,: ]{0,16}(?:[ap]\.?m\.?[\d/., ]{0,12})?"
_MESSAGE = re.compile(rf"(?:\[{_STAMP}\]|(?:{_STAMP}|\d:\d\d) ?[-–]) ?([^:]{{1,80}}): ?(.*)", re.IGNORECASE)
_SEPARATOR = re.compile(r"(,(?![^()]{0,40}\))|[\t;|•·、，]| / | (?:and|et|&|\+(?! ?\d)) | (?=\d{1,3}[.)] ))")
_ADDRESS = re.compile(r"[<(]?([^\s<(]+@[^\s>)]*)[>)]?")
_NUMBER = re.compile(r"[\s(\[–-]*(?<![^\s(\[])(\d{3,4})[)\]]?$")
_REMARK = re.compile(r" ?(\(|\[|[-–—] |: |\+ ?\d|[?!]| x\d).*")


@dataclass
class NameList:
    """What was read from a list. Each row's cells are a name, an address and a rating."""

    rows: list[Row] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)

    def report(self, template: str, row: int, text: str, *, sure: bool = False, **params: object) -> None:
        """Quote a row's text in a doubt, or in a note if the reading is `sure`."""
        text = text.replace("\t", " | ")
        params["text"] = text[:_QUOTED] + "…" * (len(text) > _QUOTED)
        (self.notes if sure else self.doubts).append(Problem(template, params, row))


@dataclass
class _Piece:
    """The text between two separators. It comes `after` the first of them."""

    name: str
    after: str
    email: str = ""
    rating: str = ""


def read_name_list(table: Table, known: Container[str]) -> NameList:
    """Read a typed list. Names whose `name_key` is `known` are the club's players, and never in doubt."""
    return _Reader(table, known).read()


def looks_like_several(name: str) -> bool:
    """Whether what was given as one player's name is more likely a list. “Smit, Yan” is not."""
    pieces = _cut(name)
    is_joined = any(piece.after in _ANDS for piece in pieces)
    full_names = sum(is_full_name(piece.name) for piece in pieces)
    return is_joined or len(pieces) > 2 or full_names > 1 or count_words(name) > 5


class _Reader:
    def __init__(self, table: Table, known: Container[str]) -> None:
        self.known, self.found = known, NameList()
        self.lines = {
            row.number: table.joint.join(filter(None, map(strip_tags, row.cells))) for row in table.rows
        }
        self.heading = next((n for n, line in list(self.lines.items())[:5] if is_name_heading(line)), 0)
        self.first, self.senders = min(self.lines), set[str]()
        bare = [strip_marker(line) for line in islice(self.lines.values(), _SAMPLE) if not may_be_title(line)]
        numbered = sum(strip_marker(line) != line for line in self.lines.values())
        self.is_numbered = 2 * numbered > len(self.lines)
        self.stems = Counter(name_key(_REMARK.sub("", line[:_LONGEST])) for line in bare)
        runs = [run for line in bare for run in _list_runs(_cut(line))]
        long_runs = [run for run in runs if len(run) > 2]
        by_first_names = not all(is_full_name(each.name) for run in long_runs for each in run)
        self.has_surnames_first = not by_first_names and any(
            len(run) == 2 and count_words(run[0].name) == 1 for run in runs
        )
        self.is_grid = len(bare) > 1 and (table.joint == "\t" or not long_runs)

    def read(self) -> NameList:
        for number, line in self.lines.items():
            self.is_sure = True
            pieces = self._read_line(number, line)
            self.found.rows += [Row(number, (each.name, each.email, each.rating)) for each in pieces]
            names = "; ".join(each.name for each in pieces)
            if not pieces and any(map(str.isalpha, line)) and not (number == self.heading and self.is_sure):
                self.found.report(LEFT_OUT, number, line, sure=self.is_sure)
            elif pieces and not self.is_sure:
                whole = len(pieces) == 1 and strip_marker(line) == names
                self.found.report(ONE_NAME if whole else _READ_AS, number, line, names=names)
        return self.found

    def _knows(self, name: str) -> bool:
        return name_key(name) in self.known

    def _doubt(self, unless: object = False) -> None:
        self.is_sure = self.is_sure and bool(unless)

    def _read_line(self, number: int, line: str) -> list[_Piece]:
        if message := _MESSAGE.fullmatch(line):
            self._doubt()
            sender, line = strip_symbols(message[1])[0], message[2]
            if strip_marker(line) == line:  # An answer, and not the start of a list.
                self.senders, is_new = self.senders | {sender}, sender not in self.senders
                return [_Piece(sender, "")] if is_new else []
        text, means_more = strip_symbols(strip_marker(line))
        text = strip_marker(text)
        for whole in (line, text):
            if self._knows(whole) and (whole == line or not means_more):
                return [_Piece(whole, "")]
        self._doubt(unless=not means_more and (self.is_numbered or not re.match(r"\d+( |$)", line)))
        if number == self.first and len(self.lines) > 3 and not is_title(text) and not is_name_heading(text):
            # One stranger above nothing but members may be a title.
            others = islice(self.lines.values(), 1, None)
            self._doubt(unless=not all(self._knows(strip_marker(each)) for each in others))
        label, colon, rest = text.partition(": ")
        if colon and (may_be_title(label) or is_name_heading(label)) and not is_title(text):
            self._doubt(unless=number == self.first and (is_title(label) or is_name_heading(label)))
            text = rest
        elif self._is_heading(number, line, text):
            return []
        pieces = [each for run in _list_runs(_cut(text)) for each in self._read_run(run)]
        if len(pieces) > 1 and not all(self._knows(each.name) for each in pieces):
            # Lines of one shape may be a table, whose later columns hold towns or partners.
            alike = len({count_words(each.name) > 1 for each in pieces}) == 1
            self._doubt(unless=alike and not self.is_grid)
        return [each for each in pieces if self._tidy(each)]

    def _is_heading(self, number: int, line: str, text: str) -> bool:
        if not any(map(str.isalpha, text)) and not line.startswith("#"):  # A rule, or a place not yet taken.
            self._doubt(unless=not text.strip("-–—=_.\t, "))
            if not self.is_sure:
                self.found.report(LEFT_OUT, number, line)
            return True
        if is_name_heading(text) or is_title(text):
            # Further down it may head those who are not playing.
            self._doubt(unless=not self.found.rows or number == max(self.lines))
            return True
        is_first = number == self.first and len(self.lines) > 2 and not _SEPARATOR.search(text)
        second = self.lines.get(number + 1)
        set_apart = is_first and (
            (second is None and number + 3 in self.lines and number + 2 in self.lines)
            or (second is not None and not second.strip("-=_"))
            or (text.isupper() and not any(self.lines[n].isupper() for n in self.lines if n != number))
            or (line[0] in "*_" and line[-1] == line[0])
        )
        unnumbered = self.is_numbered and strip_marker(line) == line and not self.found.rows
        if set_apart or unnumbered or number < self.heading or text.endswith(":") or line.startswith("# "):
            self._doubt()
            return True
        return False

    def _read_run(self, run: list[_Piece]) -> list[_Piece]:
        """Read pieces that only commas, or “and”, divide."""
        if len(run) == 2 and run[1].after == "," and not any(may_be_title(each.name) for each in run):
            surname, given = run
            written, turned = f"{surname.name}, {given.name}", f"{given.name} {surname.name}"
            if self._knows(written) or self._knows(turned):
                return [_Piece(written if self._knows(written) else turned, "", given.email, given.rating)]
            if self.has_surnames_first and not (self._knows(surname.name) and self._knows(given.name)):
                self._doubt()
                if count_words(surname.name) == 1 or count_words(given.name) == 1:
                    return [_Piece(turned, "", given.email, given.rating)]
        for one, other in pairwise(run):
            couple = other.after in _ANDS and count_words(one.name) == 1 and is_full_name(other.name)
            if couple and not self._knows(one.name):  # “Ann and Bob Lee”
                one.name += " " + other.name.partition(" ")[2]
                self._doubt(unless=self._knows(one.name))
        return run

    def _tidy(self, piece: _Piece) -> bool:
        """Take any remark off the name, and say whether a name is left."""
        name = piece.name
        if self._knows(name) or len(name) > _LONGEST or not name:
            return True
        stem = _REMARK.sub("", name)
        if stem != name:
            self._doubt()
            if self.stems[name_key(stem)] > 1:  # The remark tells two of one name apart.
                return True
            piece.name = stem
        if not self._knows(stem) and may_be_title(stem):
            self._doubt()
            return bool(piece.email or piece.rating)
        self._doubt(unless=not is_odd(stem) or (self.heading and count_words(stem) <= 4))
        return True


def _cut(text: str) -> list[_Piece]:
    """Cut a line at its separators. An address, a rating or a “Jr.” goes with the name beside it."""
    parts = ["", *_SEPARATOR.split(text)]
    pieces: list[_Piece] = []
    for after, part in zip(parts[::2], parts[1::2], strict=True):
        piece, last = _read_piece(part.strip(), after), pieces[-1] if pieces else None
        if last and SUFFIX.fullmatch(piece.name):
            last.name, piece.name = f"{last.name}, {piece.name}", ""
        if last and not (last.name and piece.name) and not (last.email and piece.email):
            last.name, last.email = last.name or piece.name, last.email or piece.email
            last.rating = last.rating or piece.rating
        elif piece.name or piece.email:
            pieces.append(piece)
    return pieces


def _read_piece(text: str, after: str) -> _Piece:
    if len(text) > _LONGEST:
        return _Piece(text, after)
    email = rating = ""
    if address := _ADDRESS.search(text):
        text, email = " ".join((text[: address.start()] + text[address.end() :]).split()), address[1]
    # A bare number after a name may be a year, or part of the name.
    if (number := _NUMBER.search(text)) and is_rating(number[1]) and (not number.start() or text[-1] in ")]"):
        text, rating = text[: number.start()], number[1]
    name = strip_marker(text.removeprefix("and ")).strip('" –-')
    last = name.rpartition(" ")[2]
    if re.fullmatch(r"\w{3,}\.", last) and not SUFFIX.fullmatch(last):  # A full stop, not an initial.
        name = name[:-1]
    return _Piece(name if any(map(str.isalpha, name)) or name.startswith("#") else "", after, email, rating)


def _list_runs(pieces: list[_Piece]) -> list[list[_Piece]]:
    runs: list[list[_Piece]] = []
    for piece in pieces:
        if runs and piece.after in (",", *_ANDS) and not (runs[-1][-1].email or runs[-1][-1].rating):
            runs[-1].append(piece)
        else:
            runs.append([piece])
    return runs
