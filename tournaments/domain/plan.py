"""How a tournament is to be run."""

import itertools
from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec.structs import force_setattr

from games.domain.terms import Terms
from games.engine.ending import RUBICON
from games.eventlog.events import Value
from tournaments.formats import DEFAULT_FORMAT, FORMATS, list_stages
from tournaments.formats.stage import Stage
from tournaments.standings import Scheme, TieBreak

#: At a mixed tournament a table is online if both of its players are.
Venue = Literal["online", "paper", "mixed"]
#: A round starts `interval` after the last result, at its own time in `round_times`, or on the organiser's word.
Pace = Literal["interval", "times", "manual"]


class Plan(Value, frozen=True, kw_only=True):
    """Durations are in seconds."""

    #: A key of `FORMATS`.
    format: str = DEFAULT_FORMAT
    #: Only for a stage that `has_chosen_rounds`. Others take as many as they need.
    rounds: int = 4
    #: How many leaders go on to a knockout.
    playoff: int = 0
    third_place: bool = False
    #: Only for a stage that `has_groups`: how many, and how many of each go through.
    groups: int = 2
    qualify: int = 2
    #: The best of the next place take what would be the bracket's byes.
    fill_bracket: bool = False
    #: Only for a stage that `pairs_free_players`. An average counts from `least_games` matches on.
    ranking: Literal["points", "average"] = "points"
    least_games: int = 3
    #: Only for a stage that `takes_challenges`: how many rungs up one reaches, and the days to play it.
    reach: int = 3
    challenge_days: int = 14
    #: With any, the entrants are teams. Set it with `teams.as_teams`.
    team_boards: int = 0

    terms: Terms = Terms()
    #: Games in a match: all are played, or with `best_of` only until the match is decided.
    games: int = 1
    best_of: bool = False
    venue: Venue = "online"
    rated: bool = True
    #: Every table of a round plays the same cards. Set it with `duplicate.as_duplicate`.
    duplicate: bool = False
    #: The most that one board can win or lose.
    board_cap: int = 40

    #: With none, a tournament that runs by itself starts when it reaches its `limit`.
    starts_at: datetime | None = None
    ends_at: datetime | None = None
    pace: Pace = "interval"
    interval: int = 60
    #: Of the second and later rounds. Past the end of the list, `interval` applies.
    round_times: tuple[datetime, ...] = ()
    #: Each round waits as a draft until the organiser publishes it.
    review: bool = False
    #: Time is called so long after a round is published.
    round_length: int | None = None
    appear_within: int = 600

    limit: int | None = None
    check_in: bool = False
    first_table: int = 1

    scheme: Scheme = Scheme()
    tie_breaks: tuple[TieBreak, ...] = (TieBreak.SONNEBORN_BERGER, TieBreak.MARGIN)
    margin_cap: int | None = None

    #: As in a league: rounds open on time whatever is unfinished, and a match waits for `rounds.begin_match`.
    by_arrangement: bool = False
    #: A past event: its `rounds` rounds are given, not paired.
    imported: bool = False
    #: An imported event whose sheets give a bracket's seeds and slots. Release 1 ranked its knockouts as tables.
    given_bracket: bool = False
    #: An imported duplicate event, whose totals are each match's margin: what `heavy_defeat` was in it.
    given_defeat: int = 0
    #: Makes the cards repeatable, and so known. Only for simulations.
    seed: str | None = None

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise ValueError(f"There is no format called {self.format!r}.")
        for name, value in FORMATS[self.format].stage(self).derive_settings().items():
            force_setattr(self, name, value)

    @property
    def has_rounds(self) -> bool:
        return self.imported or FORMATS[self.format].stage.has_rounds

    def count_tables(self) -> Iterator[int]:
        """Count off the numbers that pairings can have. A team match takes one table for each board."""
        return itertools.count(self.first_table, self.team_boards or 1)

    @property
    def stages(self) -> tuple[Stage, ...]:
        return list_stages(self.format, self)

    @property
    def stage(self) -> Stage:
        """The first stage, which is the format's own."""
        return self.stages[0]

    @property
    def has_paper(self) -> bool:
        """Whether any match may be played with real cards."""
        return self.venue != "online" or self.by_arrangement

    @property
    def winning_total(self) -> int:
        """A game's target. In a game that has none, the rubicon stands for it."""
        return self.terms.rules.target or RUBICON

    @property
    def heavy_defeat(self) -> int:
        """The margin of a match lost without scoring, which is the least that a forfeit costs."""
        if self.given_defeat:
            return self.given_defeat
        if self.duplicate:
            return self.board_cap * (self.terms.rules.deals or 1)
        return self.winning_total * (self.games // 2 + 1 if self.best_of else self.games)
