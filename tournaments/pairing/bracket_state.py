"""Who stands where in a bracket, worked out afresh from the seeds and the results."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from .brackets import Feed, Loser, Seed, Slot, SlotKind, Winner
from .rounds import Pair

Placings = tuple[tuple[int, str], ...]


class Status(StrEnum):
    WAITING = "waiting"  # for an earlier slot
    READY = "ready"  # to be played
    DECIDED = "decided"  # by a result
    BYE = "bye"  # one side has nobody
    EMPTY = "empty"  # nobody comes, or a reset final is not needed


@dataclass(frozen=True)
class Decision:
    """A match's result, played or forfeited. With no winner, both forfeited, and both are out."""

    players: Pair
    winner: str | None

    def __post_init__(self) -> None:
        if self.winner is not None and self.winner not in self.players:
            raise ValueError("The winner is not one of the players.")


@dataclass(frozen=True)
class SlotState:
    """`players` follow the slot's feeds: None is nobody or, while waiting, perhaps not yet known."""

    slot: Slot
    status: Status
    players: tuple[str | None, str | None]
    winner: str | None = None
    loser: str | None = None


@dataclass(frozen=True)
class BracketState:
    """`placings` is (rank, player), best first with shared ranks, and empty until the bracket is finished."""

    slots: tuple[SlotState, ...]
    placings: Placings

    @property
    def ready(self) -> tuple[SlotState, ...]:
        return tuple(state for state in self.slots if state.status is Status.READY)

    @property
    def finished(self) -> bool:
        return not self.ready

    def place_as_it_stands(self, order: Mapping[str, int], withdrawn: Collection[str]) -> Placings:
        """Place the players of an unfinished bracket: those who could still win first, the unbeaten ahead.

        `order` has every seed, and separates those who are still level. The rest are placed by how far they got.
        """
        defeats = Counter(state.loser for state in self.slots)
        contenders = {
            player
            for state in self.slots
            if state.status in (Status.WAITING, Status.READY)
            and state.slot.label.kind is not SlotKind.THIRD_PLACE
            for player in state.players
        }.difference(withdrawn)
        places = _find_places(self.slots)
        merit = {
            player: (0, defeats[player], rank) if player in contenders else (places[player], 0, 0)
            for player, rank in order.items()
        }
        ladder = sorted(merit.values())
        # First place stays empty if nobody won it and nobody still could.
        best = 2 if all(place > 1 for place, _defeats, _rank in ladder) else 1
        return tuple(
            (max(best, bisect_left(ladder, merit[each]) + 1), each)
            for each in sorted(merit, key=merit.__getitem__)
        )


def resolve_bracket(
    slots: Sequence[Slot], seeds: Sequence[str], results: Mapping[str, Decision | None]
) -> BracketState:
    """Fill the slots from `seeds`, best first, and `results`, by slot id.

    A result is ignored if a correction has since put other players in its slot.
    """
    known: dict[Feed, str | None] = {Seed(number): player for number, player in enumerate(seeds, 1)}
    states: dict[str, SlotState] = {}
    for slot in slots:
        players = (known.get(slot.feeds[0]), known.get(slot.feeds[1]))
        feeders = [states[feed.slot] for feed in slot.feeds if not isinstance(feed, Seed)]
        if any(feeder.status in (Status.WAITING, Status.READY) for feeder in feeders):
            state = SlotState(slot, Status.WAITING, players)
        elif slot.label.kind is SlotKind.RESET_FINAL and not _is_upset(feeders[0]):
            state = SlotState(slot, Status.EMPTY, (None, None))
        else:
            state = _settle(slot, players, results.get(slot.id))
        states[slot.id] = state
        known[Winner(slot.id)], known[Loser(slot.id)] = state.winner, state.loser
    filled = tuple(states.values())
    return BracketState(filled, _place(filled, seeds))


def _is_upset(final: SlotState) -> bool:
    return final.loser is not None and final.loser == final.players[0]


def _settle(slot: Slot, players: tuple[str | None, str | None], result: Decision | None) -> SlotState:
    present = [player for player in players if player is not None]
    if len(present) < 2:
        return SlotState(slot, Status.BYE if present else Status.EMPTY, players, next(iter(present), None))
    if not result or set(result.players) != set(players):
        return SlotState(slot, Status.READY, players)
    loser = None if result.winner is None else present[1 - present.index(result.winner)]
    return SlotState(slot, Status.DECIDED, players, result.winner, loser)


def _place(states: Sequence[SlotState], seeds: Sequence[str]) -> Placings:
    if any(state.status is Status.READY for state in states):
        return ()
    places = _find_places(states)
    # First place stays empty if nobody won it.
    ladder = sorted([1, *(places[player] for player in seeds if places[player] > 1)])
    return tuple(
        (bisect_left(ladder, places[each]) + 1, each) for each in sorted(seeds, key=places.__getitem__)
    )


def _find_places(states: Sequence[SlotState]) -> dict[str | None, int]:
    """Place by the last slot in which each player stands. Lower is better."""
    places = {}
    for state in states:
        for player in state.players:
            won = state.slot.winner_place if player == state.winner else None
            places[player] = won or state.slot.loser_place
    return places
