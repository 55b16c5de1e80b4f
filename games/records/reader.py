"""Reading lines into a record, with every check that needs no play."""

from collections.abc import Iterator

from games.engine import HAND_SIZE, RULE_SETS, RulesError, make_rules, new_game
from games.rulesets import DEFAULT_RULE_SET
from piquet_site.core.translatable import gettext_noop

from . import values
from .errors import RecordError, locate
from .record import (
    BLANK_KEYS,
    CALL_KEYS,
    DEAL_KEYS,
    DEFAULT_NAMES,
    ENDING_KEYS,
    HEADER_KEYS,
    KEYS,
    PILE_KEYS,
    RULING_KEYS,
    CardsLine,
    DealRecord,
    Record,
)
from .text import RecordLine, read_lines

MOST_RULINGS = 1000


class Reader:
    """Fills `record` line by line, so that what came before a bad line can still be checked."""

    def __init__(self) -> None:
        self.record: Record | None = None
        self._header: list[RecordLine] = []
        self._rulings = 0

    def read(self, data: bytes | str) -> Record:
        last = 1
        for line in self._read_lines(data):
            last = line.number
            if self.record is None and line.key != "deal" and line.key not in DEAL_KEYS:
                self._header.append(line)
                continue
            self._read_line(self.record or self._close_header(), line)
        record = self.record or self._close_header()
        if not record.deals and "stop" not in record.lines:
            raise RecordError(
                last, "no-deal", gettext_noop("The record has no deal. Start one with “Deal: 1”.")
            )
        if record.value is not None and (record.ending is None or record.ending.winner is None):
            raise RecordError(
                record.lines["value"],
                "missing-line",
                gettext_noop("“Value:” needs an “End:” line that gives a winner."),
            )
        return record

    def _read_lines(self, data: bytes | str) -> Iterator[RecordLine]:
        try:
            yield from read_lines(data)
        except RecordError:
            # A fault higher in the header comes first. The score waits for a target that may lie below.
            if self.record is None and any(line.key == "rules" for line in self._header):
                _read_header([line for line in self._header if line.key != "score"])
            raise

    def _close_header(self) -> Record:
        self.record = record = _read_header([line for line in self._header if not _is_event(line)])
        for line in filter(_is_event, self._header):
            self._read_line(record, line)
        return record

    def _read_line(self, record: Record, line: RecordLine) -> None:
        deal = record.deals[-1] if record.deals else None
        if line.key == "deal":
            _start_deal(record, line)
        elif line.key in ENDING_KEYS:
            _read_ending(record, line)
        elif line.key in RULING_KEYS:
            self._read_ruling(record, deal, line)
        elif deal:
            _read_deal_line(record, deal, line)
        elif line.key == "stop":
            _note_once(record.lines, line)
            values.read_choice(line, "before the deal")
        else:
            raise line.refuse(
                "no-deal", gettext_noop("“%(label)s:” belongs in a deal. Put “Deal: 1” above it.")
            )

    def _read_ruling(self, record: Record, deal: DealRecord | None, line: RecordLine) -> None:
        self._rulings += 1
        if self._rulings > MOST_RULINGS:
            raise line.refuse(
                "too-large", gettext_noop("A record may hold %(most)s rulings at most."), most=MOST_RULINGS
            )
        if deal and line.key != "adjustment":
            _note_once(deal.lines, line)
        (deal or record).rulings.append(values.read_ruling(line, record.names))


def _is_event(line: RecordLine) -> bool:
    """Whether a line of the header tells of the game itself. A `Time:` there may be the time of day."""
    if line.key == "time":
        return line.words == "called"
    return line.key in KEYS and line.key not in HEADER_KEYS


def _read_header(header: list[RecordLine]) -> Record:
    lines: dict[str, int] = {}
    name, totals, names = DEFAULT_RULE_SET, (0, 0), list(DEFAULT_NAMES)
    house: dict[str, int | str] = {}
    for line in header:
        if line.key in HEADER_KEYS:
            _note_once(lines, line)
        if line.key == "rules":
            name = line.value.lower().replace(" ", "-").replace("_", "-")
        elif line.key == "house":
            house = values.read_house(line)
        elif line.key == "score":
            totals = values.read_totals(line)
        elif line.key in HEADER_KEYS and line.value:
            names[line.key == "second player"] = line.value

    def blame(error: RulesError, *keys: str) -> RecordError:
        return locate(error, max(lines.get(key, 1) for key in keys))

    try:
        rules = make_rules(name, house)
    except RulesError as error:
        raise (blame(error, "rules", "house") if name in RULE_SETS else blame(error, "rules")) from None
    try:
        new_game(rules, totals=totals)
    except RulesError as error:
        raise blame(error, "score", "rules", "house") from None
    others = tuple((line.label, line.value) for line in header if line.key not in HEADER_KEYS)
    return Record(rules, (names[0], names[1]), totals, others, lines)


def _start_deal(record: Record, line: RecordLine) -> None:
    number = values.read_number(line)
    if "stop" in record.lines:
        raise line.refuse("after-stop", gettext_noop("Nothing can be played after “Stop:”."))
    if record.deals:
        expected = record.deals[-1].number + (not record.deals[-1].is_void)
        if number != expected:
            raise line.refuse(
                "deal-number",
                gettext_noop("Deal %(expected)s must come next, not deal %(number)s."),
                expected=expected,
                number=number,
            )
    record.deals.append(DealRecord(number, line.number))


def _read_ending(record: Record, line: RecordLine) -> None:
    _note_once(record.lines, line)
    if line.key == "end":
        record.ending = values.read_ending(line, record.names)
    else:
        record.value = values.read_number(line)


def _read_deal_line(record: Record, deal: DealRecord, line: RecordLine) -> None:
    _check_key(record, line)
    if line.key == "trick":
        _read_trick(record, deal, line)
        return
    _note_once(deal.lines, line)
    if line.key == "dealer":
        deal.dealer = values.read_seat(line, record.names, line.value)
    elif line.key == "pique":
        deal.pique = values.read_choice(line, "declared", "passed", "undecided")
    elif line.key == "stop":
        deal.stop_before = values.read_choice(line, *(f"before {key}" for key in CALL_KEYS)).partition(" ")[2]
    elif line.key in BLANK_KEYS:
        _read_blank(deal, line)
    else:
        cards = CardsLine(line.number, values.read_cards(line, record.rules))
        if line.key in PILE_KEYS:
            _check_pile(record, deal, line, cards)
        deal.cards[line.key] = cards


def _check_key(record: Record, line: RecordLine) -> None:
    rules = record.rules
    if line.key in HEADER_KEYS:
        template = gettext_noop("“%(label)s:” belongs above the first deal.")
    elif line.key not in KEYS:
        template = gettext_noop("A deal has no line called “%(label)s:”.")
    elif line.key in (*CALL_KEYS, "stop") and not rules.sinking:
        template = gettext_noop("In %(rules)s everything is called, so there is no “%(label)s:” line.")
    elif line.key == "pique" and not rules.pique_is_declared:
        template = gettext_noop("In %(rules)s a pique is not declared, so there is no “%(label)s:” line.")
    else:
        return
    raise line.refuse("unknown-line", template, rules=rules.name)


def _read_blank(deal: DealRecord, line: RecordLine) -> None:
    if line.words in ("no", "none"):
        return
    if line.key == "elder blank":
        deal.blanks[line.key] = values.read_number(line)
    else:
        values.read_choice(line, "yes")
        deal.blanks[line.key] = None


def _read_trick(record: Record, deal: DealRecord, line: RecordLine) -> None:
    cards = values.read_cards(line, record.rules)
    if len(cards) not in (1, 2):
        template = gettext_noop("A trick is two cards: the lead, then the reply.")
    elif len(deal.tricks) == HAND_SIZE:
        template = gettext_noop("A deal has only twelve tricks.")
    elif deal.tricks and len(deal.tricks[-1].cards) == 1:
        template = gettext_noop(
            "The trick before this one has no reply. Only the last may hold a lead alone."
        )
    else:
        deal.tricks.append(CardsLine(line.number, cards))
        return
    raise line.refuse("bad-trick", template)


def _check_pile(record: Record, deal: DealRecord, line: RecordLine, pile: CardsLine) -> None:
    size = record.rules.stock_size if line.key == "stock" else HAND_SIZE
    if len(pile.cards) != size:
        raise line.refuse(
            "card-count",
            gettext_noop("In %(rules)s, “%(label)s:” needs %(size)s cards, not %(count)s."),
            rules=record.rules.name,
            size=size,
            count=len(pile.cards),
        )
    dealt = {
        card: other.line for key, other in deal.cards.items() if key in PILE_KEYS for card in other.cards
    }
    for card in pile.cards:
        if card in dealt:
            raise line.refuse(
                "card-repeated",
                gettext_noop("%(card)s is dealt twice: it is also in line %(other)s."),
                card=card,
                other=dealt[card],
            )


def _note_once(lines: dict[str, int], line: RecordLine) -> None:
    if line.key in lines:
        raise line.refuse(
            "repeated-line",
            gettext_noop("“%(label)s:” is repeated: it is also in line %(other)s."),
            other=lines[line.key],
        )
    lines[line.key] = line.number
