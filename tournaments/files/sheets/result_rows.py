"""A result as any shape of file gives it, and the cells in which people write one."""

import datetime
import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache

from games.domain.outcome import GivenUp, win_only
from piquet_site.core.translatable import gettext_noop

from .cells import parse_number, simplify
from .problems import Problem, refuse

MAX_ROUND = 999
MAX_SCORE = 99_999
Scores = tuple[int, int]


class Outcome(StrEnum):
    """The words of a file's outcome column."""

    PLAYED = ""
    FIRST_WINS = "first wins"
    SECOND_WINS = "second wins"
    DRAW = "draw"
    FIRST_FORFEITS = "first forfeits"
    SECOND_FORFEITS = "second forfeits"
    BOTH_FORFEIT = "both forfeit"
    FIRST_RESIGNS = "first resigns"
    SECOND_RESIGNS = "second resigns"
    FIRST_OUT_OF_TIME = "first out of time"
    SECOND_OUT_OF_TIME = "second out of time"
    AWARDED_TO_FIRST = "awarded to first"
    AWARDED_TO_SECOND = "awarded to second"
    AWARDED_DRAW = "awarded as a draw"
    BYE = "bye"
    HALF_BYE = "half bye"
    ABSENT = "absent"
    REST = "rest"
    WITHDREW = "withdrew"


#: Each by the seat that wins.
WINS = {Outcome.FIRST_WINS: 0, Outcome.SECOND_WINS: 1, Outcome.DRAW: None}
FORFEITS = {Outcome.SECOND_FORFEITS: 0, Outcome.FIRST_FORFEITS: 1, Outcome.BOTH_FORFEIT: None}
GIVEN_UP: dict[Outcome, GivenUp] = {
    Outcome.SECOND_RESIGNS: ("resigned", 0),
    Outcome.FIRST_RESIGNS: ("resigned", 1),
    Outcome.SECOND_OUT_OF_TIME: ("time", 0),
    Outcome.FIRST_OUT_OF_TIME: ("time", 1),
    Outcome.AWARDED_TO_FIRST: ("awarded", 0),
    Outcome.AWARDED_TO_SECOND: ("awarded", 1),
    Outcome.AWARDED_DRAW: ("awarded", None),
}
#: These have no second player.
ALONE = (Outcome.BYE, Outcome.HALF_BYE, Outcome.ABSENT, Outcome.REST, Outcome.WITHDREW)

_OPPOSITES = {"first": "second", "second": "first"}
_OTHER_WORDS = {
    Outcome.PLAYED: "played joue gespielt",
    Outcome.FIRST_WINS: "1 w win won gagne victoire sieg gewonnen",
    Outcome.SECOND_WINS: "0 l loss lost perdu defaite niederlage verloren",
    Outcome.DRAW: "drawn tie tied nul nulle matchnul remis unentschieden",
    Outcome.FIRST_FORFEITS: "forfaitdupremier",
    Outcome.SECOND_FORFEITS: "forfaitdusecond",
    Outcome.FIRST_RESIGNS: "abandondupremier",
    Outcome.SECOND_RESIGNS: "abandondusecond",
    Outcome.BOTH_FORFEIT: "doubleforfeit doubleforfait",
    Outcome.BYE: "exempt exempte exe freilos spielfrei",
    Outcome.ABSENT: "abwesend",
}
_OUTCOMES = {
    word.removesuffix("s"): each
    for each in Outcome
    for word in (each.replace(" ", ""), *_OTHER_WORDS.get(each, "").split())
}
_SCORE = r"\d{0,5}½|1/2|\d{1,5}(?:[.,][05]0*)?"
PAIR = re.compile(rf"({_SCORE}) ?[-–—:/x] ?({_SCORE})")
_FORFEIT = re.compile(r"([-+]) ?[-–:/]? ?([-+])|([01])f? ?[-–:] ?([01]) ?\(?(?:ff?|w/?o|k|kl)\.?\)?")
_NUMBERED = re.compile(
    r"(?:(?:round|rnd|rd|r|ronde|tour|journee|runde) ?)?(\d+)(?: ?(?:st|nd|rd|th|e|er|re|ere|eme))?"
)
_ROUND_WORD = re.compile(r" (round|ronde|tour|journee|runde)$")
#: A knockout's rounds, by how many players are left in them.
_NAMED_ROUNDS = {
    r"(the |grand |grande )?(f|finale?|endspiel)": 2,
    r"(3 ?rd|third|3 ?e|troisieme) place.*|petite finale|(spiel um )?platz 3|kleines finale|bronze": 3,
    r"sf|(semi|demi)s?( ?finale?s?)?|halbfinale|1 2 finale?s?": 4,
    r"qf|quarters?( ?finals?)?|quarts?( de finales?)?|viertelfinale|1 4 (de )?finale?s?": 8,
    r"huitiemes?( de finales?)?|achtelfinale|1 8 (de )?finale?s?": 16,
    r"seiziemes?( de finales?)?|sechzehntelfinale|1 16 (de )?finale?s?": 32,
}


@dataclass(frozen=True, slots=True)
class ResultRow:
    """One game, forfeit or bye. A player is "" where there is none. `scores` is None unless it was played.

    A result without a margin has the scores of `win_only`.
    """

    row: int
    first: str
    second: str
    outcome: Outcome = Outcome.PLAYED
    scores: Scores | None = None
    #: 0 if the file gives none. A knockout's named rounds are above `MAX_ROUND`, in order.
    round: int = 0
    date: datetime.date | None = None
    event: str = ""
    sheet: str = ""
    group: str = ""
    teams: tuple[str, str] | None = None
    #: Their places in a bracket's draw, or 0.
    seeds: tuple[int, int] = (0, 0)
    settings: str = ""

    @property
    def sides(self) -> tuple[str, str]:
        """Those who meet: two teams, or two players."""
        return self.teams or (self.first, self.second)

    @property
    def winner(self) -> int | None:
        if self.outcome in GIVEN_UP:
            return GIVEN_UP[self.outcome][1]
        if self.scores is None:
            return FORFEITS.get(self.outcome)
        return None if self.scores[0] == self.scores[1] else int(self.scores[1] > self.scores[0])

    def turn(self) -> "ResultRow":
        """Put the other side first."""
        words = (_OPPOSITES.get(word, word) for word in self.outcome.split())
        return replace(
            self,
            first=self.second,
            second=self.first,
            outcome=Outcome(" ".join(words)),
            scores=self.scores and self.scores[::-1],
            teams=self.teams and self.teams[::-1],
            seeds=self.seeds[::-1],
        )


@dataclass
class SheetResults:
    """What was read from one sheet. `problems` stop the import; `notes` say what was left out."""

    rows: list[ResultRow] = field(default_factory=list)
    ratings: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)


@lru_cache(4096)
def is_bye(name: str) -> bool:
    words = simplify(re.sub(r"(?<=\w) ?\(.*\)$", "", name[:100]))  # As in “Bye (odd number)”.
    return bool(re.fullmatch(r"(a )?bye|exempte?|freilos|spielfrei|no opponent", words))


@lru_cache(4096)
def find_outcome(text: str) -> Outcome | None:
    """Read an outcome's words, or a forfeit as chess writes it."""
    if signs := _FORFEIT.fullmatch(text.lower()):
        first_came, second_came = (each in "+1" for each in signs.groups() if each)
        if first_came == second_came:
            return None if first_came else Outcome.BOTH_FORFEIT
        return Outcome.SECOND_FORFEITS if first_came else Outcome.FIRST_FORFEITS
    if text in ("=", "½", "0.5", "0,5", "D", "d"):
        return Outcome.DRAW
    word = simplify(text[:40]).replace(" ", "").removesuffix("s")
    return _OUTCOMES.get(word) if word or not text else None


@lru_cache(4096)
def parse_score(text: str) -> Decimal:
    """Read one side's score, which may end in a half."""
    if not text:
        raise refuse(gettext_noop("A score is missing."))
    number = parse_number("0.5" if text in ("½", "1/2", "=") else text.replace("½", ".5"))
    if number is None or abs(number) > MAX_SCORE or number * 2 % 1:
        raise _refuse_score(text)
    return number


def join_scores(first: Decimal, second: Decimal) -> Scores:
    """Halves are shares of a win, as in ½–½, and give no margin."""
    if first % 1 and second % 1:
        return win_only(None if first == second else int(second > first))
    if half := next((each for each in (first, second) if each % 1), None):
        raise _refuse_score(str(half))
    return int(first), int(second)


def find_scores(text: str) -> Scores | None:
    """Read both scores from one cell, as in 104–61."""
    found = PAIR.fullmatch(text)
    return join_scores(parse_score(found[1]), parse_score(found[2])) if found else None


@lru_cache(4096)
def find_round(text: str) -> int | None:
    words = simplify(text[:40])
    if left := re.fullmatch(r"(?:round of|last) (\d{1,3})", words):
        return 2 * MAX_ROUND - int(left[1])
    if numbered := _NUMBERED.fullmatch(_ROUND_WORD.sub("", re.sub(r"(?<=\d) 0+$", "", words))):
        return int(numbered[1]) if 1 <= int(numbered[1]) <= MAX_ROUND and text[0] != "-" else None
    return next((2 * MAX_ROUND - n for name, n in _NAMED_ROUNDS.items() if re.fullmatch(name, words)), None)


def _refuse_score(text: str) -> ValueError:
    message = gettext_noop("The score “%(value)s” is not a whole number up to %(limit)s.")
    return refuse(message, value=text, limit=MAX_SCORE)
