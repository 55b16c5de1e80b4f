"""Reading the part of a line that follows the colon."""

import re

from games.engine import SEATS, Adjust, CallTime, Cards, Rules, Seat, VoidDeal
from games.engine.cards import RANKS, SUITS
from piquet_site.core.translatable import gettext_noop

from .errors import RecordError
from .record import LOSING_WORDS, SEAT_WORDS, Ending, Ruling
from .text import RecordLine, normalise

_RANKS = {**{rank: rank for rank in RANKS}, "10": "T"}
_SUITS = dict(zip("SHDC♠♥♦♣♤♡♢♧", SUITS * 3, strict=True))
_FRENCH_RANKS = {"R": "K", "D": "Q", "V": "J"}
_FRENCH_SUITS = {"P": "S", "CO": "H", "CA": "D", "T": "C"}
#: Each way to type a card. In "RC" the C could be cœur, carreau or clubs, so that is none.
_CARDS = {
    typed_rank + typed_suit: rank + suit
    for typed_rank, rank in (_RANKS | _FRENCH_RANKS).items()
    for typed_suit, suit in (_SUITS | _FRENCH_SUITS).items()
    if not (typed_rank in _FRENCH_RANKS and typed_suit == "C")
}
_NUMBER = "[0-9]{1,9}"


def misread(line: RecordLine, example: str) -> RecordError:
    return line.refuse(
        "bad-value",
        gettext_noop("“%(label)s: %(value)s” cannot be read. Write it like “%(label)s: %(example)s”."),
        value=line.value,
        example=example,
    )


def read_choice(line: RecordLine, *choices: str) -> str:
    if line.words not in choices:
        raise misread(line, choices[0])
    return line.words


def read_number(line: RecordLine) -> int:
    if not re.fullmatch(_NUMBER, line.value):
        raise misread(line, "3")
    return int(line.value)


def read_totals(line: RecordLine) -> tuple[int, int]:
    match = re.fullmatch(rf"({_NUMBER})(?: ?[-–,:/;] ?| )({_NUMBER})", line.value)
    if not match:
        raise misread(line, "70 45")
    return int(match[1]), int(match[2])


def read_house(line: RecordLine) -> dict[str, int | str]:
    house: dict[str, int | str] = {}
    if line.words == "none":
        return house
    for item in re.findall("[^ ,;]+", re.sub(" ?= ?", "=", line.value.lower())):
        name, equals, value = item.partition("=")
        if not equals:
            raise misread(line, "target=150 dealer=alternate")
        name = normalise(name.replace("-", "_"))
        if name in house:
            raise line.refuse(
                "bad-rules", gettext_noop("The house rule “%(name)s” is given twice."), name=name
            )
        house[name] = int(value) if re.fullmatch(_NUMBER, value) else value
    return house


def read_cards(line: RecordLine, rules: Rules) -> Cards:
    if line.words == "none":
        return ()
    cards: list[str] = []
    for word in re.findall("[^ ,;]+", line.value):
        card = _CARDS.get(word.upper())
        if card is None:
            raise _not_a_card(line, word)
        if card not in rules.pack:
            raise line.refuse(
                "not-in-pack",
                gettext_noop("There is no %(card)s in %(rules)s, which is played without sixes."),
                card=card,
                rules=rules.name,
            )
        if card in cards:
            raise line.refuse("card-repeated", gettext_noop("%(card)s is named twice."), card=card)
        cards.append(card)
    if not cards:
        raise misread(line, "AS KH")
    return tuple(cards)


def read_seat(line: RecordLine, names: tuple[str, str], text: str) -> Seat:
    """The seat that the text names, by its place or by the player's name."""
    wanted = text.casefold()
    seats = [seat for seat in SEATS if wanted.removesuffix(" player") == SEAT_WORDS[seat]]
    seats = seats or [seat for seat in SEATS if wanted == names[seat].casefold()]
    if len(seats) != 1:
        raise line.refuse(
            "unknown-player",
            gettext_noop("“%(name)s” does not name one of the two players. Write first or second."),
            name=text,
        )
    return seats[0]


def read_ruling(line: RecordLine, names: tuple[str, str]) -> Ruling:
    after = None
    if when := re.search(rf" after move ({_NUMBER})$", line.value, re.IGNORECASE):
        after = int(when[1])
        line = line._replace(value=line.value[: when.start()].removesuffix(","))
    if line.key == "time":
        read_choice(line, "called")
        return Ruling(line.number, CallTime(), after)
    if line.key == "void":
        read_choice(line, "yes")
        return Ruling(line.number, VoidDeal(), after)
    who, _, points = line.value.replace("−", "-").rpartition(" ")
    if not who or not re.fullmatch(f"[-+]?{_NUMBER}", points):
        raise misread(line, "first +10")
    return Ruling(line.number, Adjust(read_seat(line, names, who), int(points)), after)


def read_ending(line: RecordLine, names: tuple[str, str]) -> Ending:
    if line.words == "annulled":
        return Ending("annulled")
    if line.words == "awarded as a draw":
        return Ending("awarded")
    if match := re.fullmatch("awarded to (.+)", line.value, re.IGNORECASE):
        return Ending("awarded", read_seat(line, names, match[1]))
    for kind, words in LOSING_WORDS.items():
        if match := re.fullmatch(f"(.+) {words}", line.value, re.IGNORECASE):
            return Ending(kind, 1 - read_seat(line, names, match[1]))
    raise misread(line, "first resigned")


def _not_a_card(line: RecordLine, word: str) -> RecordError:
    if word.endswith("?"):
        template = gettext_noop(
            "“%(word)s” is not a card. If a suit sign was lost in saving, save as UTF-8 or write S, H, D, C."
        )
    elif word.startswith("#"):
        template = gettext_noop("“%(word)s” is not a card. A comment takes a whole line.")
    else:
        template = gettext_noop("“%(word)s” is not a card. Write a rank and a suit, as in AS, 10H or 7♣.")
    return line.refuse("not-a-card", template, word=word)
