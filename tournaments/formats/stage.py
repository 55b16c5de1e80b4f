"""What a format is made of: a stage, what it is told, and what it gives back."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from tournaments.pairing import Decision, Pair, Pairing, Slot
from tournaments.standings import Result, Row, Scheme, TieBreak, list_tie_breaks, rank_players


class Settings(Protocol):
    """The part of a `Plan` that stages read."""

    @property
    def rounds(self) -> int: ...
    @property
    def playoff(self) -> int: ...
    @property
    def third_place(self) -> bool: ...
    @property
    def imported(self) -> bool: ...
    @property
    def scheme(self) -> Scheme: ...
    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]: ...
    @property
    def margin_cap(self) -> int | None: ...


class StageState(Protocol):
    """A stage so far. Each part is worked out only when it is read. Lists of players are in seed order."""

    #: How many rounds this stage has published.
    published: int
    ended_early: bool
    #: The least margin that a forfeit costs; None in an old event, where it costs none.
    heavy_defeat: int | None

    @property
    def seeds(self) -> Sequence[str]:
        """The field with which it began, or would begin now. Not kept by a stage that allows late entry."""

    @property
    def available(self) -> Sequence[str]:
        """Those who are here for the next round, and have not asked to miss it."""

    @property
    def contestants(self) -> Sequence[str]:
        """Everyone who has a place in the standings."""

    @property
    def leavers(self) -> Collection[str]:
        """Those who chose to stop playing."""

    @property
    def apart(self) -> Sequence[Pair]:
        """Pairs that should not meet."""

    @property
    def history(self) -> Sequence[Pairing]:
        """Every round of the tournament, those of earlier stages too."""

    @property
    def results(self) -> Iterable[Result]:
        """This stage's matches and byes."""

    @property
    def decisions(self) -> Mapping[str, Decision | None]:
        """Who went through from each published slot of a bracket; None while it has no result."""


@dataclass(frozen=True)
class Draw:
    """A round as its stage pairs it. The first of a pair deals first. A bye earns points; a rest does not."""

    pairs: Sequence[Pair]
    byes: Sequence[str] = ()
    resting: Sequence[str] = ()
    #: In a bracket, each pair's slot.
    slots: Sequence[str] = ()


class Stage:
    """A run of rounds that are paired and ranked in one way. A subclass gives at least `pair`.

    `count_rounds` and `has_more_rounds` are asked at every write, so they must not rank or read `history`.
    """

    #: It pairs those who are `available`, not the `seeds` with which it began.
    allows_late_entry = False
    #: A player may ask to miss a round. Needs `allows_late_entry`.
    allows_requested_byes = False
    #: The desk may swap players, choose the bye and keep two players apart. Needs `allows_late_entry`.
    allows_swaps = False
    allows_playoff = True
    allows_duplicate = True
    #: The organiser sets the number of rounds, and may change it later.
    has_chosen_rounds = False
    #: An odd player out earns a bye's points.
    gives_byes = False
    #: It is shown as a bracket, and has no table and no tie-breaks.
    is_bracket = False
    #: A round is named after its slots, as in "Semi-final".
    names_rounds = False
    #: How often each player meets each other; 0 unless all play all.
    cycles = 0

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @property
    def allowed_tie_breaks(self) -> tuple[TieBreak, ...]:
        return list_tie_breaks(self.cycles)

    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]:
        """Those by which it ranks."""
        return () if self.is_bracket else self.settings.tie_breaks

    def count_rounds(self, entrants: int) -> int:
        return self.settings.rounds

    def has_more_rounds(self, state: StageState) -> bool:
        return state.published < self.count_rounds(len(state.seeds))

    def list_players(self, state: StageState) -> Sequence[str]:
        """List those from whom the next round is drawn."""
        return state.available if self.allows_late_entry else state.seeds

    def pair(self, state: StageState) -> Draw:
        """Pair the next round. The same state must always give the same draw."""
        raise NotImplementedError

    def rank(self, state: StageState, tie_breaks: Sequence[TieBreak]) -> Sequence[Row]:
        """Rank the contestants, best first. A playoff takes its players from the top."""
        return rank_players(
            state.contestants,
            state.results,
            tie_breaks,
            scheme=self.settings.scheme,
            cycles=self.cycles,
            margin_cap=self.settings.margin_cap,
            withdrawn=state.leavers,
            heavy_defeat=state.heavy_defeat,
            ended_early=state.ended_early,
        )

    def build_slots(self, entrants: int) -> Sequence[Slot]:
        """Lay out its bracket, if it is one."""
        return ()


class Imported(Stage):
    """A past event whose rounds came from a file. It is ranked as a table, and pairs nobody."""

    def __init__(self, settings: Settings, cycles: int) -> None:
        super().__init__(settings)
        self.cycles = cycles

    def list_players(self, state: StageState) -> Sequence[str]:
        return ()


@dataclass(frozen=True)
class Format:
    """`key` is stored in events, so it never changes; it has at most 20 characters."""

    key: str
    label: str
    stage: type[Stage]
    #: Its place in a list of choices.
    order: int = 100
