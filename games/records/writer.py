"""Writing a game's actions as a record."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from games import engine
from games.engine import PARTS, Action, Cards, Move, Rules, Seat, State
from games.engine.holdings import find_full_call
from games.engine.state import DealState

from .record import DEFAULT_NAMES, KEYS, LOSING_WORDS, ROLES, SEAT_WORDS, Ending
from .text import normalise, tidy


@dataclass(slots=True)
class _Section:
    """The header or one deal."""

    lines: list[str]
    moves: int = 0
    # The line that keeps a reader from taking the next move for granted, if the moves end here.
    stop: str | None = None
    rulings: list[tuple[str, int]] = field(default_factory=list)

    def write(self) -> str:
        rulings = (text if at == self.moves else f"{text} after move {at}" for text, at in self.rulings)
        return "".join(f"{line}\n" for line in (*self.lines, *filter(None, [self.stop]), *rulings))


def write_record(
    rules: Rules,
    actions: Iterable[Action],
    names: tuple[str, str] = DEFAULT_NAMES,
    headers: Iterable[tuple[str, str]] = (),
    ending: Ending | None = None,
    first_dealer: Seat | None = None,
    totals: tuple[int, int] = (0, 0),
) -> str:
    """The record of `new_game(rules, first_dealer, totals)` and these actions. It shows every card."""
    state = engine.new_game(rules, first_dealer, totals)
    sections = [_Section(_write_header(rules, names, headers, totals), stop="Stop: before the deal")]
    for action in actions:
        before, state = state, engine.apply(state, action)
        section = sections[-1]
        match action:
            case engine.Deal() if state.deal:
                sections[0].stop = None
                sections.append(_Section(_write_deal(state.deal)))
            case engine.Adjust(seat, points):
                section.rulings.append((f"Adjustment: {SEAT_WORDS[seat]} {points:+}", section.moves))
            case engine.CallTime():
                section.rulings.append(("Time: called", section.moves))
            case engine.VoidDeal():
                section.rulings.append(("Void: yes", section.moves))
            case engine.Cut() | engine.Deal() | engine.AskProof() | engine.TurnUpStock():
                pass
            case _ if before.deal:
                _write_move(section.lines, rules, before.deal, action)
                section.moves += 1
                section.stop = _write_stop(state)
    return "\n".join([*(section.write() for section in sections), *_write_ending(ending)])


def write_hands(
    rules: Rules,
    names: tuple[str, str],
    totals: tuple[int, int],
    hands: tuple[Cards, Cards],
    played: Cards,
    pique_declared: bool,
) -> str:
    """The record of one deal from the hands after the exchange. The first player is elder. Nothing is checked."""
    lines = [*_write_header(rules, names, (), totals), "", "Deal: 1"]
    for role, hand in zip(ROLES, hands, strict=True):
        lines.append(f"{role.capitalize()}: {_write_cards(engine.sort_cards(hand))}")
    lines += (f"Trick: {_write_cards(played[lead : lead + 2])}" for lead in range(0, len(played), 2))
    if pique_declared:
        lines.append("Pique: declared")
    return _Section(lines).write()


def _write_header(
    rules: Rules, names: tuple[str, str], headers: Iterable[tuple[str, str]], totals: tuple[int, int]
) -> list[str]:
    lines = []
    for label, value in headers:
        label = tidy(label)
        if not label or ":" in label or label.startswith("#") or normalise(label) in KEYS:
            raise ValueError(f"{label!r} cannot be the name of a further header.")
        lines.append(f"{label}: {tidy(value)}")
    lines.append(f"Rules: {rules.name}")
    if rules.house:
        lines.append("House: " + " ".join(f"{name}={value}" for name, value in rules.house.items()))
    for word, name in zip(DEFAULT_NAMES, names, strict=True):
        lines.append(f"{word} player: {tidy(name) or word}")
    if any(totals):
        lines.append(f"Score: {totals[0]} {totals[1]}")
    return lines


def _write_deal(deal: DealState) -> list[str]:
    return [
        f"Deal: {deal.number}",
        f"Dealer: {SEAT_WORDS[deal.dealer]}",
        f"Elder: {_write_cards(deal.dealt[deal.elder])}",
        f"Younger: {_write_cards(deal.dealt[deal.dealer])}",
        f"Stock: {_write_cards(deal.stock)}",
    ]


def _write_move(lines: list[str], rules: Rules, deal: DealState, move: Move) -> None:
    role = ROLES[move.seat == deal.dealer].capitalize()
    match move:
        case engine.DeclareBlank(_, count):
            lines.append(f"{role} blank: {count or 'yes'}")
        case engine.Exchange(_, cards):
            lines.append(f"{role} exchange: {_write_cards(engine.sort_cards(cards))}")
        case engine.Call(seat, cards):
            part = next(part for part in PARTS if part == deal.phase)
            if not set(cards).issuperset(find_full_call(rules, part, deal.hands[seat])):
                lines.append(f"{role} {part}: {_write_cards(engine.sort_cards(cards))}")
        case engine.Play(_, card) if deal.lead:
            lines[lines.index(f"Trick: {deal.lead}")] += f" {card}"
        case engine.Play(_, card):
            lines.append(f"Trick: {card}")
        case engine.DeclarePique():
            lines.append("Pique: declared")
        case engine.PassPique():
            lines.append("Pique: passed")


def _write_stop(state: State) -> str | None:
    deal = state.deal
    if deal and deal.phase in PARTS:
        return f"Stop: before {ROLES[deal.turn == deal.dealer]} {deal.phase}"
    return "Pique: undecided" if deal and deal.phase == "pique" else None


def _write_ending(ending: Ending | None) -> list[str]:
    if ending is None:
        return []
    if ending.kind == "annulled":
        return ["End: annulled\n"]
    if ending.winner is None:
        if ending.kind != "awarded":
            raise ValueError(f"A game that ends as {ending.kind!r} has a winner.")
        return ["End: awarded as a draw\n"]
    if ending.kind == "awarded":
        words = f"awarded to {SEAT_WORDS[ending.winner]}"
    else:
        words = f"{SEAT_WORDS[1 - ending.winner]} {LOSING_WORDS[ending.kind]}"
    return [f"End: {words}\n" + ("" if ending.value is None else f"Value: {ending.value}\n")]


def _write_cards(cards: Cards) -> str:
    return " ".join(cards) or "none"
