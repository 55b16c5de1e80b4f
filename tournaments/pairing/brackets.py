"""The shape of a knockout: slots, each fed by seeds or by earlier slots."""

from dataclasses import dataclass, replace
from enum import StrEnum


class SlotKind(StrEnum):
    ROUND_OF = "round_of"
    QUARTER_FINAL = "quarter_final"
    SEMI_FINAL = "semi_final"
    THIRD_PLACE = "third_place"
    FINAL = "final"
    WINNERS_ROUND = "winners_round"
    WINNERS_FINAL = "winners_final"
    LOSERS_ROUND = "losers_round"
    LOSERS_FINAL = "losers_final"
    RESET_FINAL = "reset_final"


@dataclass(frozen=True)
class Label:
    """What a slot is called. `number` is the n of "round of n", "winners' round n" or "losers' round n"."""

    kind: SlotKind
    number: int | None = None


@dataclass(frozen=True)
class Seed:
    number: int  # from 1; one beyond the field is a bye


@dataclass(frozen=True)
class Winner:
    slot: str


@dataclass(frozen=True)
class Loser:
    slot: str


Feed = Seed | Winner | Loser


@dataclass(frozen=True)
class Slot:
    """The place of one match. `id` is stable, fit to be stored; `round` is the first it can be played in.

    `loser_place` and `winner_place` order those for whom this slot is the last: lower is better.
    """

    id: str
    round: int
    label: Label
    feeds: tuple[Feed, Feed]
    loser_place: int
    winner_place: int | None = None


def count_knockout_rounds(players: int) -> int:
    return max(players - 1, 0).bit_length()


def build_knockout(players: int, *, third_place: bool = False) -> tuple[Slot, ...]:
    """List the slots in playing order. Top seeds get the byes, and meet as late as they can."""
    slots = [slot for each in _build_tree(players) for slot in each]
    final = replace(slots.pop(), winner_place=1)
    if third_place and slots:
        feeds = (Loser(slots[-2].id), Loser(slots[-1].id))
        slots.append(Slot("third", final.round, Label(SlotKind.THIRD_PLACE), feeds, 4, 3))
    return (*slots, final)


def build_double_knockout(players: int) -> tuple[Slot, ...]:
    """List the slots in playing order. The reset final is played only if the unbeaten player loses the final."""
    tree = _build_tree(players)
    last = 2 * (len(tree) - 1)
    slots: list[Slot] = []

    def add_losers_round(number: int, firsts: list[Feed], seconds: list[Feed]) -> list[Feed]:
        label = Label(SlotKind.LOSERS_FINAL) if number == last else Label(SlotKind.LOSERS_ROUND, number)
        added = [
            Slot(f"L{number}.{index}", number + 1, label, feeds, 3 + last - number)
            for index, feeds in enumerate(zip(firsts, seconds, strict=True), 1)
        ]
        slots.extend(added)
        return [Winner(slot.id) for slot in added]

    survivors: list[Feed] = [Loser(slot.id) for slot in tree[0]]
    for depth, dropping in enumerate(tree[1:], 1):
        survivors = add_losers_round(2 * depth - 1, survivors[::2], survivors[1::2])
        # Drop each loser far from those they have beaten: mirrored one time, by halves the next.
        cross = len(dropping) - 1 if depth % 2 else len(dropping) // 2
        drops: list[Feed] = [Loser(dropping[index ^ cross].id) for index in range(len(dropping))]
        survivors = add_losers_round(2 * depth, drops, survivors)

    for depth, each in enumerate(tree):
        label = Label(SlotKind.WINNERS_FINAL) if len(each) == 1 else Label(SlotKind.WINNERS_ROUND, depth + 1)
        slots += [replace(slot, label=label, loser_place=3 + last - max(1, 2 * depth)) for slot in each]
    slots.sort(key=lambda slot: (slot.round, slot.id.startswith("L")))
    final = Slot("final", last + 2, Label(SlotKind.FINAL), (Winner(tree[-1][0].id), survivors[0]), 2, 1)
    reset = Slot("reset", last + 3, Label(SlotKind.RESET_FINAL), (Loser("final"), Winner("final")), 2, 1)
    return (*slots, final, reset)


def order_seeds(players: int) -> list[int]:
    """List the seeds from the top line of the bracket to the bottom, with those that stand for byes."""
    order = [1]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return order


def _build_tree(players: int) -> list[list[Slot]]:
    if players < 2:
        raise ValueError("A knockout needs at least two players.")
    feeds: list[Feed] = [Seed(number) for number in order_seeds(players)]
    kinds = {2: SlotKind.FINAL, 4: SlotKind.SEMI_FINAL, 8: SlotKind.QUARTER_FINAL}
    tree: list[list[Slot]] = []
    while (left := len(feeds)) > 1:
        number = len(tree) + 1
        label = Label(kinds[left]) if left in kinds else Label(SlotKind.ROUND_OF, left)
        pairs = zip(feeds[::2], feeds[1::2], strict=True)
        tree.append([Slot(f"W{number}.{n}", number, label, pair, left) for n, pair in enumerate(pairs, 1)])
        feeds = [Winner(slot.id) for slot in tree[-1]]
    return tree
