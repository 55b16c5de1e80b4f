"""A tournament as its events leave it."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property
from typing import Literal

from games.eventlog.events import TextRef, Value
from tournaments.standings.rungs import Rungs

from .events import Described, Seating, Sheet, SitOut, TieSettled
from .frozen import FrozenDict
from .matches import Match, MatchResult, find_result
from .plan import Plan
from .prizes import Prize
from .sections import Section
from .team_matches import Board, TeamMatch, find_team_result, list_boards

#: A match between two entrants, be they players or teams.
Meeting = Match | TeamMatch
Status = Literal["open", "running", "finished", "cancelled"]


class Entry(Value, frozen=True, gc=False):
    """Where teams play, `player` is a team."""

    player: str
    rating: int
    status: Literal["in", "waiting", "withdrawn"]
    seating: Seating = Seating()
    byes: dict[int, SitOut] = {}
    lot: int = 0
    erased: bool = False

    @property
    def seed(self) -> tuple[int, int]:
        """A sort key that puts the best first."""
        return -self.rating, self.lot


class Team(Value, frozen=True):
    name: TextRef
    #: In board order, with the substitutes last.
    squad: tuple[str, ...]
    captain: str = ""


class Attendance(Value, frozen=True):
    """A player's evening where there are no rounds: all that pairing needs, so that it reads no past match."""

    free_since: datetime
    paused: bool = False
    #: Whom they have asked to play next.
    wants: str = ""
    last_opponent: str = ""
    #: Their matches against each opponent, finished or not.
    met: dict[str, int] = {}
    #: How many more of those they dealt first than second.
    deals: int = 0
    #: Of the matches with a result.
    games: int = 0
    wins: int = 0
    draws: int = 0


class Round(Value, frozen=True, dict=True):
    """A round that an event leaves alone is shared by the states before and after, with its cached properties."""

    #: As published, or as a swap changed it. Only `matches` follows a bracket's reseating.
    sheet: Sheet
    matches: FrozenDict[int, Match]
    published_at: datetime
    #: When its clock started, moved later by any downtime; and how far downtime has been counted.
    clock_from: datetime
    credited_until: datetime
    time_called: bool = False
    #: In duplicate: the hash of its boards' seed, and once they are released the seed itself.
    board_set: str = ""
    boards_seed: str = ""
    #: Where teams play, by the table of board 1. `matches` then holds their boards.
    team_matches: FrozenDict[int, TeamMatch] = FrozenDict()

    @property
    def meetings(self) -> Mapping[int, Meeting]:
        return self.team_matches or self.matches

    @property
    def number(self) -> int:
        return self.sheet.round

    @cached_property
    def in_bracket(self) -> bool:
        return any(table.slot for table in self.sheet.tables)

    @cached_property
    def unsettled(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches.values() if not match.is_settled)


class Draft(Value, frozen=True):
    sheet: Sheet
    by_hand: bool
    #: The entries, the plan or a result has changed since it was made.
    outdated: bool = False


class TournamentState(Value, frozen=True, dict=True):
    id: str
    slug: str
    title: TextRef
    parent: str
    plan: Plan
    created_at: datetime
    #: When an entry, the plan or a result last changed.
    changed_at: datetime
    #: When a match last got its result.
    result_at: datetime
    #: False in an event of release 1, which keeps that release's tie-breaks: see `Created`.
    strict_forfeits: bool = True
    #: How often the server's clock had been set back when `result_at` and the rounds' clocks were last set.
    era: int = 0
    directors: tuple[str, ...] = ()
    details: Described = Described()
    #: In the order in which they were made.
    entries: FrozenDict[str, Entry] = FrozenDict()
    apart: frozenset[tuple[str, str]] = frozenset()
    rounds: tuple[Round, ...] = ()
    draft: Draft | None = None
    #: The round and table that each game was made for.
    game_places: FrozenDict[str, tuple[int, int]] = FrozenDict()
    #: Who went through from a slot by the organiser's ruling, whatever its result now says.
    upheld: dict[str, str | None] = {}
    #: Who had gone through from each slot when the bracket's matches were last seated.
    advanced: dict[str, str | None] = {}
    #: The entries as they stood when the bracket began.
    entries_at_bracket: FrozenDict[str, Entry] = FrozenDict()
    #: The plan, the earlier rounds and the seeds when the bracket began or was ruled on. The cut follows from them.
    cut_from: tuple[Plan, list[Round], tuple[str, ...]] | None = None
    #: Who stays out of the playoff by the organiser's ruling, whatever the table now says.
    passed_over: tuple[str, ...] = ()
    tie_rulings: tuple[TieSettled, ...] = ()
    #: As the organiser has arranged them before round 1.
    arranged_groups: tuple[tuple[str, ...], ...] = ()
    group_names: tuple[TextRef, ...] = ()
    teams: FrozenDict[str, Team] = FrozenDict()
    #: The team of each who is in a squad, or has been in a line-up.
    team_of: dict[str, str] = {}
    #: With no rounds: when play began, whether no more matches do, and which of `rounds` still have no result.
    opened_at: datetime | None = None
    closed: bool = False
    open_rounds: frozenset[int] = frozenset()
    attendance: FrozenDict[str, Attendance] = FrozenDict()
    rungs: Rungs = Rungs()
    section: Section | None = None
    prizes: tuple[Prize, ...] = ()
    #: For each tag that a prize has asked for, the entrants whose having it or not is fixed.
    noted_tags: dict[TextRef, dict[str, bool]] = {}
    reminded_of: int = 0
    paused: bool = False
    cancelled: bool = False
    removed: bool = False
    ended_early: bool = False
    finished_at: datetime | None = None

    @property
    def status(self) -> Status:
        if self.cancelled:
            return "cancelled"
        return "finished" if self.finished_at else "running" if self.rounds or self.opened_at else "open"

    @property
    def matches(self) -> Iterator[Match]:
        """Every match between two players. Where teams play, those are the boards."""
        return (match for each in self.rounds for match in each.matches.values())

    @property
    def meetings(self) -> Iterator[Meeting]:
        return (meeting for each in self.rounds for meeting in each.meetings.values())

    @property
    def team_matches(self) -> Iterator[TeamMatch]:
        rounds = self.rounds if self.teams else ()
        return (meeting for each in rounds for meeting in each.team_matches.values())

    @property
    def people(self) -> list[str]:
        """The players who take part, by themselves or in teams."""
        return list(self.team_of if self.plan.team_boards else self.entries)

    @property
    def unsettled(self) -> Iterator[Match]:
        """The matches that may have something left to play, found without reading those of past rounds."""
        rounds = (
            self.rounds if self.plan.has_rounds else [self.rounds[n - 1] for n in sorted(self.open_rounds)]
        )
        return (match for each in rounds for match in each.unsettled)

    @cached_property
    def unfinished(self) -> list[Match]:
        return [match for match in self.unsettled if self.result_of(match) is None]

    @property
    def timed_rounds(self) -> list[Round]:
        """The rounds whose clocks run, the first to end first: the last one, and any with a match being replayed."""
        if not self.plan.has_rounds:
            return []
        replays = (m.round for m in self.unfinished if m.slot and not (m.sealed or self.plan.by_arrangement))
        numbers = {*replays, *(m.round for m in self.unfinished[-1:] if m.round == len(self.rounds))}
        rounds = (each for each in self.rounds if each.number in numbers and not each.time_called)
        return sorted(rounds, key=lambda each: each.clock_from)

    @property
    def current_round(self) -> Round | None:
        """The latest round with a match to play, else the last. In a bracket the earliest, which may be a replay."""
        unfinished = [] if self.plan.by_arrangement or self.cancelled else self.unfinished
        if not unfinished:
            return self.rounds[-1] if self.rounds else None
        return self.rounds[next((match for match in unfinished if match.slot), unfinished[-1]).round - 1]

    @property
    def bracket_seeds(self) -> tuple[str, ...]:
        """The bracket's players, by seed. Empty until the bracket's first round is published."""
        rounds = self.rounds if self.plan.has_rounds else ()
        return next((each.sheet.seeds for each in rounds if each.in_bracket), ())

    @property
    def table_rounds(self) -> list[Round]:
        """The rounds of the Swiss or the round robin, without those of a bracket."""
        return [each for each in self.rounds if not each.in_bracket]

    @property
    def field(self) -> list[Entry]:
        """The entries that are present to be paired, by seed."""
        present = (e for e in self.entries.values() if e.status == "in")
        return sorted(
            (e for e in present if e.seating.checked_in or not self.plan.check_in), key=lambda e: e.seed
        )

    @property
    def places_left(self) -> int | None:
        taken = sum(entry.status == "in" and not entry.seating.spare for entry in self.entries.values())
        return None if self.plan.limit is None else max(self.plan.limit - taken, 0)

    @property
    def withdrawn(self) -> set[str]:
        return {entry.player for entry in self.entries.values() if entry.status == "withdrawn"}

    def match_at(self, round_number: int, table: int) -> Match | None:
        is_published = 1 <= round_number <= len(self.rounds)
        return self.rounds[round_number - 1].matches.get(table) if is_published else None

    def match_of_game(self, game_id: str) -> Match | None:
        """Find a game's match. None if its round was taken back or its match reseated."""
        match = self.match_at(*self.game_places.get(game_id, (0, 0)))
        return match if match and any(game.id == game_id for game in match.games) else None

    def entrant_of(self, player: str) -> str:
        """Give a player's team, or with no teams the player."""
        return self.team_of.get(player, player)

    def plays_online(self, entrant: str) -> bool:
        if self.plan.venue == "mixed":
            return entrant in self.entries and self.entries[entrant].seating.online
        return self.plan.venue == "online"

    def players_of(self, entrant: str) -> tuple[str, ...]:
        return self.teams[entrant].squad if entrant in self.teams else (entrant,)

    def boards_of(self, meeting: TeamMatch) -> list[Board]:
        return list_boards(meeting, self.rounds[meeting.round - 1].matches, self.plan)

    def matches_in(self, meeting: Meeting) -> list[Match]:
        """List a team match's boards that are played, with any decider. Another match is its own only one."""
        if isinstance(meeting, Match):
            return [meeting]
        matches = self.rounds[meeting.round - 1].matches
        return [matches[table] for table in meeting.tables if table in matches]

    def result_of(self, match: Meeting) -> MatchResult | None:
        if isinstance(match, TeamMatch):
            return find_team_result(match, self.rounds[match.round - 1].matches, self.plan)
        return find_result(match, self.plan)

    def winner_of(self, match: Meeting) -> str | None:
        result = self.result_of(match)
        return None if result is None or result.winner is None else match.players[result.winner]
