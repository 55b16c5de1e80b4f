"""What a format is made of: a stage, what it is told, and what it gives back."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from piquet_site.core.translatable import Translatable
from tournaments.pairing import Decision, Groups, Pair, Pairing, Slot
from tournaments.standings import Result, Row, Scheme, TieBreak, list_tie_breaks, rank_players

#: Takes so many from the top of ranked rows. It settles a tie at the cut as the organiser has ruled.
Take = Callable[[Sequence[Row], int], list[Row]]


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
    def given_bracket(self) -> bool: ...
    @property
    def scheme(self) -> Scheme: ...
    @property
    def tie_breaks(self) -> tuple[TieBreak, ...]: ...
    @property
    def margin_cap(self) -> int | None: ...
    @property
    def groups(self) -> int: ...
    @property
    def qualify(self) -> int: ...
    @property
    def fill_bracket(self) -> bool: ...
    @property
    def ranking(self) -> str: ...
    @property
    def least_games(self) -> int: ...
    @property
    def team_boards(self) -> int: ...


class StageState(Protocol):
    """A stage so far. Each part is worked out only when it is read. Lists of players are in seed order.

    To a stage a team is a player like any other.
    """

    #: How many rounds this stage has published.
    published: int
    ended_early: bool
    #: A stage with no rounds begins no more matches.
    closed: bool
    #: The least margin that a forfeit costs; None in an old event, where it costs none.
    heavy_defeat: int | None

    @property
    def seeds(self) -> Sequence[str]:
        """The field with which it began, or would begin now. Not kept by a stage that allows late entry."""

    @property
    def groups(self) -> Groups:
        """The groups with which it began, or would begin now."""

    @property
    def rungs(self) -> Sequence[str]:
        """A ladder's players, from the top."""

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
    #: Its players are split into groups, each with its own table.
    has_groups = False
    #: Without rounds each match begins by itself, and waits for no other. Needs `allows_late_entry`.
    has_rounds = True
    #: With no rounds: whoever is free joins a queue, and is paired from it.
    pairs_free_players = False
    #: With no rounds: its players stand on rungs, and challenge those above.
    takes_challenges = False
    allows_teams = True
    needs_teams = False
    #: After each round the first team keeps its seats, and the other moves along a board.
    rotates_boards = False
    #: It can rank a past event by its own rules.
    ranks_imports = False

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

    def count_own_rounds(self, state: StageState) -> int:
        """Count its rounds for the field that it has."""
        return self.count_rounds(len(state.seeds))

    def has_more_rounds(self, state: StageState) -> bool:
        return state.published < self.count_own_rounds(state)

    def derive_settings(self) -> Mapping[str, Any]:
        """Give the values of the plan that follow from the format, whatever was asked for."""
        return {}

    def check_field(self, entrants: int) -> Translatable | None:
        """Say why it cannot be played by so many, if it cannot."""
        return None

    def check_start(self, state: StageState) -> Translatable | None:
        """Say why it cannot begin with the field that it has, if it cannot."""
        return self.check_field(len(state.seeds))

    def list_players(self, state: StageState) -> Sequence[str]:
        """List those from whom the next round is drawn."""
        return state.available if self.allows_late_entry else state.seeds

    def pair(self, state: StageState) -> Draw:
        """Pair the next round. The same state must always give the same draw."""
        raise NotImplementedError

    def rank(self, state: StageState, tie_breaks: Sequence[TieBreak]) -> Sequence[Row]:
        """Rank the contestants, best first."""
        return self.rank_some(state, state.contestants, state.results, tie_breaks)

    def rank_some(
        self,
        state: StageState,
        players: Sequence[str],
        results: Iterable[Result],
        tie_breaks: Sequence[TieBreak],
        **options: Any,
    ) -> Sequence[Row]:
        """Rank these players by these results. `options` are those of `rank_players`."""
        return rank_players(
            players,
            results,
            tie_breaks,
            scheme=options.pop("scheme", self.settings.scheme),
            cycles=self.cycles,
            margin_cap=self.settings.margin_cap,
            withdrawn=state.leavers,
            heavy_defeat=state.heavy_defeat,
            ended_early=state.ended_early,
            has_rounds=self.has_rounds,
            boards=self.settings.team_boards,
            **options,
        )

    def qualify(self, rows: Sequence[Row], take: Take) -> list[list[Row]]:
        """Choose a playoff's players from its ranked rows, in tiers that `seed_playoff` will be given."""
        return [take(rows, self.settings.playoff)]

    def seed_playoff(self, tiers: Sequence[Sequence[Row]]) -> tuple[str, ...]:
        return tuple(row.player for tier in tiers for row in tier)

    def build_slots(self, entrants: int) -> Sequence[Slot]:
        """Lay out its bracket, if it is one."""
        return ()


class RoundlessStage(Stage):
    """A stage with no rounds. The tournament keeps each of its matches as a round of one table."""

    has_rounds = False
    allows_late_entry = True
    allows_playoff = False
    allows_duplicate = False
    allows_teams = False

    def derive_settings(self) -> Mapping[str, Any]:
        return {"round_length": None, "round_times": (), "review": False}

    def count_rounds(self, entrants: int) -> int:
        return 0

    def has_more_rounds(self, state: StageState) -> bool:
        return not state.closed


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
