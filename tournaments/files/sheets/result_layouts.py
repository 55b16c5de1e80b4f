"""Guessing a results sheet's shape, and what each of its columns holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from piquet_site.core.translatable import gettext_noop

from .cells import name_key, parse_number, simplify, strip_markup
from .layout import is_mostly, name_columns
from .result_rows import PAIR
from .tables import Row, Table

Shape = Literal["games", "crosstable", "grid"]
SHAPES: dict[Shape, str] = {
    "games": gettext_noop("A row for each game"),
    "crosstable": gettext_noop("A crosstable by rounds"),
    "grid": gettext_noop("An all-play-all grid"),
}
_PLAYER_ROLES = {
    "name": gettext_noop("Name"),
    "first_name": gettext_noop("First name"),
    "last_name": gettext_noop("Last name"),
    "rating": gettext_noop("Rating"),
}
#: What a column can hold, in each shape.
ROLES: dict[Shape, dict[str, str]] = {
    "games": {
        "first": gettext_noop("First player"),
        "second": gettext_noop("Second player"),
        "winner": gettext_noop("Winner"),
        "loser": gettext_noop("Loser"),
        "first_score": gettext_noop("First's or winner's score"),
        "second_score": gettext_noop("Second's or loser's score"),
        "score": gettext_noop("Both scores, as in 104–61"),
        "outcome": gettext_noop("Result or outcome"),
        "round": gettext_noop("Round"),
        "date": gettext_noop("Date"),
        "event": gettext_noop("Name of the event"),
        "group": gettext_noop("Group"),
        "first_team": gettext_noop("First team"),
        "second_team": gettext_noop("Second team"),
        "first_seed": gettext_noop("First seed in a bracket"),
        "second_seed": gettext_noop("Second seed in a bracket"),
        "settings": gettext_noop("Settings, from an export"),
    },
    "crosstable": {
        "number": gettext_noop("Player's number"),
        **_PLAYER_ROLES,
        "round": gettext_noop("A round: opponent and result"),
        "round_score": gettext_noop("Own score in the round to the left"),
    },
    "grid": {**_PLAYER_ROLES, "opponent": gettext_noop("Results against one player")},
}
#: Any other role is held by one column at most.
REPEATED_ROLES = {"games": (), "crosstable": ("round", "round_score"), "grid": ("opponent",)}

_SAMPLE = 40
_ONE = r"(1|a|one|first|1 ?st|1 ?e?re?|home|white|blancs?|weiss|heim|domicile|premiere?|erster|elder)"
_TWO = r"(2|b|two|seconde?|2 ?nd|2 ?e(me)?|away|black|noirs?|schwarz|gast|exterieur|deuxieme|zweiter|younger)"
_PLAYER = r"(player|name|player name|joueur|joueuse|nom|spieler(in)?|p|j)"
_TEAM = r"(team|equipe|mannschaft)"
_SCORE = r"(scores?|points?|pts|punkte|pkt|marque|total)"
_WINNER = r"(winner|won by|gagnante?|vainqueur|sieger(in)?|gewinner(in)?)"
_LOSER = r"(loo?ser|perdante?|vaincu|verlierer(in)?)"
_OPPONENT = r"(opponent|opp|versus|adversaire|adv|gegner(in)?)"
_ROUND = r"(round|rnd|rd|ronde|tour|runde)"
_OF = r"( s| of| du| de l| de| des)? ?"


def _either_way(one: str, other: str) -> str:
    return f"{one}{_OF}{other}|{other}{_OF}{one}"


_FIRST = f"({_either_way(_PLAYER, _ONE)}|(?!(1|a|one)\\b){_ONE})"
_SECOND = f"({_either_way(_PLAYER, _TWO)}|(?!(2|b|two)\\b){_TWO}|{_OPPONENT})"
#: A "player", "team" or "points" is the first or the second by its place.
_HEADERS = {
    "first": _FIRST,
    "second": _SECOND,
    "winner": f"{_WINNER}( name)?",
    "loser": f"{_LOSER}( name)?",
    "first_score": _either_way(_SCORE, f"({_FIRST}|{_ONE}|{_WINNER}|{_PLAYER}|winning|for|pour)")
    + "|for|pour",
    "second_score": _either_way(_SCORE, f"({_SECOND}|{_TWO}|{_LOSER}|losing|against|contre)")
    + "|against|contre",
    "first_team": _either_way(_TEAM, _ONE),
    "second_team": _either_way(_TEAM, _TWO),
    "first_seed": "first seed",
    "second_seed": "second seed",
    "outcome": r"outcome|results?|res|resultat|ergebnis|erg|issue",
    "round": rf"(n(o|umero)? (de )?)?{_ROUND}( ?(no|nr|number|n))?|r|stage|phase|journee",
    "date": r"(game |match )?(date|datum)( played| de la partie)?|day|played( on)?|jour|spieldatum",
    "event": r"(event|tournament|competition)( ?name)?|evening|tournoi|evenement|soiree|turnier|veranstaltung",
    "group": r"group|pool|groupe|poule|gruppe",
    "settings": "settings",
    "player": _PLAYER,
    "team": _TEAM,
    "points": _SCORE,
}
_BY_PLACE = {
    "player": ("first", "second"),
    "team": ("first_team", "second_team"),
    "points": ("first_score", "second_score"),
}
_ROUND_COLUMN = re.compile(rf"(?:(?:{_ROUND}|r|game|partie|spiel) ?)?\d\d?(?: ?(?:{_ROUND}|r))?")
_NUMBER_COLUMN = (
    r"s ?no|s ?nr|start ?(no|nr)|no|nr|n|num|number|id|tnr|",
    r"rk|rank|pl|place|pos|rang|platz|rg",
)


@dataclass(frozen=True)
class ResultLayout:
    shape: Shape
    #: The number of the row of headings; 0 if there is none.
    header: int
    #: By column, a key of the shape's `ROLES`, or "" for a column that is left out.
    roles: tuple[str, ...]

    def find(self, role: str) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def find_all(self, role: str) -> list[int]:
        return [column for column, each in enumerate(self.roles) if each == role]

    @property
    def is_complete(self) -> bool:
        """Whether it says who played and how it ended."""
        roles = set(self.roles)
        if self.shape != "games":
            return bool(roles & {"name", "first_name", "last_name"} and roles & {"round", "opponent"})
        has_players = roles & {"first", "winner"} and roles & {"second", "loser"}
        has_result = roles & {"winner", "loser", "score", "outcome"} or roles >= {
            "first_score",
            "second_score",
        }
        return bool(has_players and has_result)


def guess_result_layout(table: Table, shape: Shape | None = None, header: int | None = None) -> ResultLayout:
    """Guess whatever is not given. It never fails, but the layout may not be complete."""
    rows = table.rows[:_SAMPLE] if header is None else [table.find_row(header) or Row(0, ())]
    guesses = [
        (
            row,
            ResultLayout(
                each, row.number, _GUESSERS[each](row, [r for r in table.rows[:200] if r.number > row.number])
            ),
        )
        for row in rows
        for each in ([shape] if shape else SHAPES)
    ]
    complete = next((layout for _row, layout in guesses if layout.is_complete), None)
    if complete is None:
        plain = [(row, layout) for row, layout in guesses if layout.shape == (shape or "games")]
        complete = max(plain, key=lambda each: (_count(each[1].roles), _count(each[0].cells)))[1]
    return ResultLayout(
        complete.shape, complete.header, (*complete.roles, *[""] * table.width)[: table.width]
    )


def _count(texts: Sequence[str]) -> int:
    return sum(map(bool, texts))


@lru_cache(2048)
def _name_role(heading: str) -> str:
    words = simplify(re.sub(r"\(.*\)$", "", heading[:100]) or heading[:100])
    bracketed = simplify(heading[:100])  # As in “Score (white)”.
    return next(
        (role for text in (bracketed, words) for role, name in _HEADERS.items() if re.fullmatch(name, text)),
        "",
    )


def heads_players(heading: str) -> bool:
    """Whether a column with this heading holds players' names, or halves of them."""
    halves = {"first_name", "last_name"} & name_columns(Row(0, (heading,))).keys()
    return bool(halves) or _name_role(heading) in ("player", "first", "second")


def _guess_games(header: Row, body: Sequence[Row]) -> tuple[str, ...]:
    roles = [_name_role(cell) if cell else "" for cell in header.cells]
    for column, role in enumerate(roles):
        if role == "points" and is_mostly(body, column, PAIR.fullmatch):
            roles[column] = "score"
    # Beside a whole result, bare points are each player's total so far.
    has_result = any(
        role in ("score", "outcome") and is_mostly(body, column, PAIR.fullmatch)
        for column, role in enumerate(roles)
    )
    has_totals = any(
        role == "points" and is_mostly(body, column, lambda text: (parse_number(text) or 0) > 20)
        for column, role in enumerate(roles)
    )
    for kind, places in _BY_PLACE.items():
        free = [role for role in places if role not in roles]
        if kind == "points" and has_result and not has_totals:
            free = []
        elif kind == "points" and _is_second_on_the_left(roles):
            free.reverse()
        roles = [(free.pop(0) if free else "") if role == kind else role for role in roles]
    return tuple(roles)


def _is_second_on_the_left(roles: Sequence[str]) -> bool:
    players = [role for role in roles if role in ("first", "second")]
    players = (
        players if len(players) > 1 else [r for r in roles if r in ("first", "second", "winner", "loser")]
    )
    return bool(players) and players[0] in ("second", "loser")


def _guess_players(header: Row, body: Sequence[Row]) -> list[str]:
    """Find the names and ratings of a sheet that has a row for each player."""
    roles = [""] * len(header.cells)
    for role, column in name_columns(header).items():
        roles[column] = role if role in _PLAYER_ROLES else ""
    if not {"name", "first_name", "last_name"} & set(roles):
        words = (
            n for n in range(min(len(roles), 200)) if is_mostly(body, n, re.compile(r"[^\W\d]{2}").search)
        )
        if (column := next(words, -1)) >= 0:
            roles[column] = "name"
    return roles


def _guess_crosstable(header: Row, body: Sequence[Row]) -> tuple[str, ...]:
    headings = [simplify(cell[:40]) for cell in header.cells]
    if not any(re.search(r"(?<!\d)1(?!\d)", each) for each in headings):
        return ()
    roles = _guess_players(header, body)
    for column, heading in enumerate(headings):
        bare = re.sub(rf" ?\b({_OPPONENT}|{_SCORE})\b ?", "", heading)
        if roles[column] or not _ROUND_COLUMN.fullmatch(bare):
            continue
        if re.search(rf"\b{_SCORE}\b", heading):
            roles[column] = "round_score" if column and roles[column - 1] == "round" else ""
        elif heading.isdigit():
            roles[column] = "round" if is_mostly(body, column, _names_an_opponent) else ""
        elif bare != heading or not is_mostly(body, column, lambda text: parse_number(text) is not None):
            # Bare numbers are a table of points, and name no opponent.
            roles[column] = "round"
    # An unheaded or repeated column after a round's opponent holds the score, as under a merged heading.
    for column in range(1, len(roles) - 1):
        is_pair = _ROUND_COLUMN.fullmatch(headings[column]) and headings[column + 1] in ("", headings[column])
        if (
            is_pair
            and not roles[column + 1]
            and is_mostly(body, column + 1, lambda text: parse_number(text) is not None)
        ):
            roles[column : column + 2] = "round", "round_score"
    for names in _NUMBER_COLUMN:
        for column, heading in enumerate(headings):
            is_numbers = re.fullmatch(names, heading) and is_mostly(
                body, column, re.compile(r"\d+\.?$").match
            )
            if is_numbers and not roles[column] and "number" not in roles:
                roles[column] = "number"
    return tuple(roles)


def _names_an_opponent(text: str) -> bool:
    return bool(re.match(r"\d+ ?[wbsn] ?\S|[-+=WLD] ?\d+ ?[wbsn]?$", text, re.IGNORECASE))


def _guess_grid(header: Row, body: Sequence[Row]) -> tuple[str, ...]:
    roles = _guess_players(header, body)
    column = next((n for n, role in enumerate(roles) if role.endswith("name")), None)
    names = [strip_markup(row.get(column)) for row in body]
    against = [
        n for n, cell in enumerate(header.cells) if not roles[n] and find_opponent(cell, names) is not None
    ]
    # Nobody has a result against themselves, which tells a grid from columns of rounds.
    diagonal = [body[find_opponent(header.get(n), names) or 0].get(n) for n in against]
    if len(against) < 2 or any(re.search(r"[1-9½]", cell) for cell in diagonal):
        return tuple(roles)
    return tuple("opponent" if n in against else role for n, role in enumerate(roles))


def find_opponent(heading: str, names: Sequence[str]) -> int | None:
    """Find the row that a grid's column stands for: by its name, number, letter, initials or one of its names."""
    if not (key := name_key(strip_markup(heading)).rstrip(".")):
        return None
    if key.isdecimal():
        return int(key) - 1 if len(key) < 5 and 0 < int(key) <= len(names) else None
    ways: list[Callable[[str], bool]] = [
        lambda name: name.rstrip(".") == key,
        lambda name: key in name.split(),
        lambda name: len(key) > 1 and "".join(word[0] for word in name.split()) == key.replace(".", ""),
    ]
    keys = list(map(name_key, names))
    for way in ways:
        if len(found := [n for n, name in enumerate(keys) if way(name)]) == 1:
            return found[0]
    return ord(key) - ord("a") if len(key) == 1 and 0 <= ord(key) - ord("a") < min(len(names), 26) else None


_GUESSERS: dict[Shape, Callable[[Row, Sequence[Row]], tuple[str, ...]]] = {
    "games": _guess_games,
    "crosstable": _guess_crosstable,
    "grid": _guess_grid,
}
