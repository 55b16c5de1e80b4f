"""Ruffs, sequences and sets: finding, comparing and valuing them."""

from dataclasses import dataclass

from games.rulesets import Rules

from .actions import Part
from .cards import HEIGHT, RANKS, SUITS, Card, Cards, count_pips, sort_cards


@dataclass(frozen=True, slots=True)
class Holding:
    """A ruff, sequence or set. In a view, whatever the seat may not know is None or empty.

    A ruff has `pips`; a sequence or set has `rank`, that of its top card. Size 0 is "nothing to call".
    """

    size: int | None
    pips: int | None = None
    rank: str | None = None
    cards: Cards = ()


NOTHING = Holding(0)


def find_holdings(rules: Rules, part: Part, cards: Cards) -> tuple[Holding, ...]:
    """Find a part's holdings among sorted cards, best first; equals stay in the order S H D C."""
    if part == "ruff":
        found = _find_ruffs(cards)
    elif part == "sequences":
        found = _find_sequences(cards)
    else:
        found = _find_sets(cards)
    if len(found) > 1:
        found.sort(key=lambda holding: measure(rules, holding), reverse=True)
    return tuple(found[:1] if part == "ruff" else found)


def find_full_call(rules: Rules, part: Part, hand: Cards) -> Cards:
    """The cards to call so as to sink nothing."""
    return sort_cards(card for holding in find_holdings(rules, part, hand) for card in holding.cards)


def measure(rules: Rules, holding: Holding) -> tuple[int, int]:
    """Give the figure that holdings are compared by, and the one that breaks a tie."""
    if holding.pips is not None:
        return (len(holding.cards), holding.pips) if rules.ruff == "cards" else (holding.pips, 0)
    return len(holding.cards), RANKS.index(holding.rank) if holding.rank else 0


def value_holdings(rules: Rules, part: Part, holdings: tuple[Holding, ...], hand: Cards) -> int:
    """The points that the winner of a part scores."""
    sizes = [len(holding.cards) for holding in holdings]
    if part == "sequences":
        return sum(size if size < 5 else 10 + size for size in sizes)
    if part == "sets":
        return sum(14 if size == 4 else rules.set_of_three for size in sizes)
    if rules.ruff == "hand":
        return count_pips(hand) // 10
    if rules.ruff == "suit":
        return (count_pips(holdings[0].cards) + 5) // 10
    return sum(sizes)


def _find_ruffs(cards: Cards) -> list[Holding]:
    suits: dict[str, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        suits[card[1]].append(card)
    return [Holding(len(suit), count_pips(suit), None, tuple(suit)) for suit in suits.values() if suit]


def _find_sequences(cards: Cards) -> list[Holding]:
    runs: list[list[Card]] = []
    above = None
    for card in cards:
        if above and above[1] == card[1] and HEIGHT[above] == HEIGHT[card] + 1:
            runs[-1].append(card)
        else:
            runs.append([card])
        above = card
    return [Holding(len(run), None, run[0][0], tuple(run)) for run in runs if len(run) >= 3]


def _find_sets(cards: Cards) -> list[Holding]:
    ranks: dict[str, list[Card]] = {rank: [] for rank in "AKQJT"}
    for card in cards:
        if card[0] in ranks:
            ranks[card[0]].append(card)
    return [Holding(len(held), None, rank, tuple(held)) for rank, held in ranks.items() if len(held) >= 3]
