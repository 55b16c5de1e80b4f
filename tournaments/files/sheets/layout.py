"""Guessing which column of an entry list is which."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from .cells import is_blank, parse_number, simplify
from .name_words import is_full_name, may_be_title
from .tables import Row, Table

_SAMPLE = 40
_DETAILS = {"phone", "tags", "notes"}
# For each field, what a header may say, surest first.
_HEADERS = {
    "email": (
        r"(your )?(e ?)?mail( address)?|courriel|(adresse )?(mail|mel)|adresse electronique",
        r".*\b(e ?mail|courriel)\b.*",
    ),
    "rating": (r"rating|elo|rtg[in]?|grade|wertung|[dnt]wz|wertungszahl|cote", r".*\b(rating|elo|dwz)\b.*"),
    "phone": (
        r"(your |n(o|umero)? (de )?)?((tele|mobile |cell ?)?phone|tel|telefon|mobile|portable|handy)"
        r"( ?(number|no|nr|nummer|portable))?",
    ),
    "tags": (r"tags?|etiquettes?|schlagworter",),
    "notes": (r"notes?|comments?|remarks?|remarques?|commentaires?|notizen|bemerkung(en)?",),
    "first_name": (
        r"first|given|prenom|vorname|voornaam|imie",
        r".*\b((first|given|christian) ?|fore)names?\b.*",
    ),
    "last_name": (
        r"last|nachname|familienname|achternaam|nazwisko|nom de famille",
        r".*\b((last|family) ?|sur)name\b.*",
    ),
    "name": (
        r"(full ?|player s? ?|your )?names?",
        r"(player|entrant|member|participant|competitor|joueur)s?|spieler(in)?|teilnehmer(in)?|mitglied|membre"
        r"|nom( (et )?prenom| complet| du joueur)?|prenom (et )?nom|naam|nombre|nome|who",
        r".*\b(your|full|player s?|entrant s?|member s?) name\b.*|name .*|.*\band (last |sur)name",
        r"user ?name|pseudo|benutzername",
    ),
}
#: These head a rating in some lists, and a place in others.
_RATING_OR_PLACE = re.compile(r"ranking|classement|clt")
_SOMEONE_ELSE = re.compile(r"\b(club|team|partner|parent|guardian|emergency|user|event|school)s?\b")
ADDRESS = re.compile(r"[^\s@<>(),;:]+@[^\s@<>(),;:.]+(\.[^\s@<>(),;:.]+)+")


@dataclass(frozen=True)
class Layout:
    """Where an entry list keeps things: the header's row number, and columns counted from 0.

    None means that there is none. A `name` column is used if given; else first and last name are joined.
    With no header and no columns, the table is read as a typed list of names.
    """

    header: int | None = None
    name: int | None = None
    first_name: int | None = None
    last_name: int | None = None
    email: int | None = None
    rating: int | None = None
    phone: int | None = None
    tags: int | None = None
    notes: int | None = None

    @property
    def name_columns(self) -> tuple[int, ...]:
        columns = (self.first_name, self.last_name) if self.name is None else (self.name,)
        return tuple(column for column in columns if column is not None)


def guess_layout(table: Table) -> Layout:
    """Guess from the headers, else from what the columns hold. It never fails, but may find no names."""
    header, columns = find_header(table)
    top = table.rows[:_SAMPLE]
    if header is None:
        header = _find_unknown_header(top)
    if _is_list(table, header, columns):
        return Layout()
    body = [row for row in top if header is None or row.number > header.number]
    free = [column for column in range(table.width) if column not in columns.values()]

    def find(test: Callable[[str], bool]) -> list[int]:
        return [column for column in free if is_mostly(body, column, test)]

    # Under any other heading, such numbers may as well be years of birth or members' numbers.
    for column in find(is_rating):
        if header is None or _RATING_OR_PLACE.fullmatch(simplify(header.get(column))):
            columns.setdefault("rating", column)
    if own := [each for each in find(_is_address) if not (header and _is_someone_elses(header.get(each)))]:
        columns.setdefault("email", own[0])
    if not columns.keys() & {"name", "first_name", "last_name"}:
        words = find(_is_words)
        words[1:] = [column for column in words[1:] if not is_mostly(body, column, may_be_title)]  # “paid”
        if len(words) > 1 and is_mostly(body, words[0], lambda text: " " not in text):
            columns |= {"first_name": words[0], "last_name": words[1]}
        elif words:
            columns["name"] = words[0]
    return Layout(header.number if header else None, **columns)


def find_header(table: Table) -> tuple[Row | None, dict[str, int]]:
    """Find the early row that names the most fields, and the column of each."""
    named = [(row, name_columns(row)) for row in table.rows[:_SAMPLE]]
    row, columns = max(named, key=lambda each: (len(each[1]), sum(map(bool, each[0].cells))))
    above = table.rows[: table.rows.index(row)]
    only_titles = len(above) < 4 and all(sum(map(bool, each.cells)) == 1 for each in above)
    if not columns.keys() - _DETAILS:
        return None, {}
    # One such word among data, or far down a bare list, is somebody's name or note.
    if len(columns) == 1 and (not only_titles or any(map(_is_data, row.cells))):
        return None, {}
    return row, columns


def is_name_heading(text: str) -> bool:
    """Whether it says no more than “Name”, “Players” or the like."""
    return any(re.fullmatch(pattern, simplify(text[:200])) for pattern in _HEADERS["name"][:2])


def _is_list(table: Table, header: Row | None, named: dict[str, int]) -> bool:
    """Whether it is a list of names, however many stand on a line, and not a table of columns."""
    if header and sum(map(bool, header.cells)) > 1:
        # “Players: Ann Lee, Bob Ray” and “Ann Lee, Bob Ray” above an address are no headers.
        return table.joint != "\t" and len(named) < 2 and any(map(is_full_name, header.cells))
    rows = [row for row in table.rows[:_SAMPLE] if sum(map(bool, row.cells)) > 1]
    if header:  # Under one heading, “Ann Lee, Bob Ray” is a list, and a column of surnames is not.
        return not named or is_name_heading("".join(header.cells))
    columns = [
        [row.get(n) for row in rows if _is_words(row.get(n))] for n in range(min(table.width, _SAMPLE))
    ]
    words = [cells for cells in columns if cells]
    later = [cell for cells in words[1:] for cell in cells]
    if not rows or (2 * len(rows) <= len(table.rows[:_SAMPLE]) and not any(map(_is_data, rows[0].cells))):
        return True
    if table.joint != "\t":
        # Only a third column of remarks or towns makes a table of what was typed.
        return len(words) < 3 or len(set(later)) == len(later)
    if any(_is_data(cell) for row in rows for cell in row.cells[1:]) or len(set(later)) < len(later):
        return False
    if any(map(may_be_title, later)):
        return False
    return (
        len(words) > 2 or 2 * sum(map(is_full_name, later)) > len(later) or any("," in each for each in later)
    )


def name_columns(row: Row) -> dict[str, int]:
    """Find the column of each field that a row of headings names."""
    headers = {
        column: simplify(cell[:200])
        for column, cell in enumerate(row.cells)
        if not _is_data(cell) and not _is_someone_elses(cell)
    }
    columns: dict[str, int] = {}
    for field, patterns in _HEADERS.items():
        for pattern in patterns:
            for column, header in headers.items():
                if column not in columns.values() and re.fullmatch(pattern, header):
                    columns.setdefault(field, column)
    halves = {"first_name", "last_name"} - columns.keys()
    if len(halves) == 1 and "name" in columns:  # "Name" beside "Surname", or "Nom" beside "Prénom"
        columns[halves.pop()] = columns.pop("name")
    elif not halves:
        columns.pop("name", None)
    return columns


def _find_unknown_header(rows: Sequence[Row]) -> Row | None:
    """Find a header in unknown words: a row with text where the rows below have addresses or ratings."""
    for index, row in enumerate(rows[:4]):
        if any(map(_is_data, row.cells)):
            break
        for column, cell in enumerate(row.cells):
            if not is_blank(cell) and is_mostly(rows[index + 1 :], column, _is_data) and all(row.cells[:2]):
                return row
    return None


def is_mostly(rows: Sequence[Row], column: int, test: Callable[[str], object]) -> bool:
    """Whether most of a column's first cells pass a test. Blank ones do not count."""
    cells = [row.get(column) for row in rows[:_SAMPLE] if not is_blank(row.get(column))]
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_someone_elses(header: str) -> bool:
    words = simplify(header[:200])
    return bool(_SOMEONE_ELSE.search(words)) and "rating" not in words and words != "user name"


def _is_address(text: str) -> bool:
    return bool(ADDRESS.fullmatch(text[:300]))


def find_rating(text: str) -> Decimal | None:
    """Read a number without the mark that federations add to a rating, as in “1820 F”, “1500?” or “1620-45”."""
    marked = re.fullmatch(r"(\d{3,4}) ?(?:[A-Za-z*?]|\([A-Za-z]\)|- ?\d{1,3}|[/P]\d\d?)", text)
    return parse_number(marked[1] if marked else text)


def is_rating(text: str) -> bool:
    return 400 <= (find_rating(text) or 0) <= 3500


def _is_data(text: str) -> bool:
    return _is_address(text) or parse_number(text) is not None


def _is_words(text: str) -> bool:
    return any(map(str.isalpha, text)) and not _is_address(text)
