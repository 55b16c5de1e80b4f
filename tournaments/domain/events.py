"""What can happen in any tournament. A match is named by its round and table.

Teams, play without rounds, ladders, prizes and sections have events of their own, in the modules named after them.
"""

from typing import Literal

from games.domain.outcome import Outcome
from games.domain.terms import TimeControl
from games.engine import Seat
from games.eventlog.events import Event, TextRef, Value, event

from .plan import Plan

#: "rest" is a round robin's or a bracket's free round, which earns nothing.
SitOut = Literal["bye", "half-bye", "absent", "rest"]


class Table(Value, frozen=True, gc=False):
    """One pairing. The first player deals first, where the deal alternates. `slot` is its place in a bracket.

    Between teams, `players` are the teams, and `number` is the table of board 1.
    """

    number: int
    players: tuple[str, str]
    paper: bool
    slot: str = ""


class Sheet(Value, frozen=True):
    """A round's pairings."""

    round: int
    tables: tuple[Table, ...]
    sit_outs: dict[str, SitOut] = {}
    #: Given by the round that begins a round robin, and by the one that begins a bracket.
    seeds: tuple[str, ...] = ()
    #: Given by the round that begins a stage with groups.
    groups: tuple[tuple[str, ...], ...] = ()

    @property
    def players(self) -> set[str]:
        return {*self.sit_outs, *(player for table in self.tables for player in table.players)}


@event("tournament.created")
class Created(Event, frozen=True):
    slug: str
    title: TextRef
    plan: Plan
    #: The stream that it is part of, such as a league's.
    parent: str = ""
    #: Forfeits and withdrawals count against a player in the tie-breaks, and 1–0 is no margin. Version 1 events
    #: keep their old tables.
    strict_forfeits: bool = True

    upgrades = (lambda old: old | {"strict_forfeits": False},)


@event("tournament.renamed")
class Renamed(Event, frozen=True):
    title: TextRef


@event("tournament.described")
class Described(Event, frozen=True):
    """What visitors are told of the event. It replaces all that was said before."""

    description: TextRef | None = None
    place: TextRef | None = None
    fee: TextRef | None = None


@event("tournament.plan_changed")
class PlanChanged(Event, frozen=True):
    plan: Plan


@event("tournament.directors_named")
class DirectorsNamed(Event, frozen=True):
    players: tuple[str, ...]


@event("tournament.paused")
class Paused(Event, frozen=True):
    """No round starts by itself until it is resumed."""


@event("tournament.resumed")
class Resumed(Event, frozen=True):
    pass


@event("tournament.cancelled")
class Cancelled(Event, frozen=True):
    reason: TextRef


@event("tournament.removed")
class Removed(Event, frozen=True):
    """The tournament was made by mistake, and nothing was played. It is on no list, and its address is free."""


@event("tournament.ended_early")
class EndedEarly(Event, frozen=True):
    """No more is played. The matches that are `unplayed`, by round and table, count for nobody."""

    reason: TextRef
    unplayed: tuple[tuple[int, int], ...]


@event("tournament.finished")
class Finished(Event, frozen=True):
    pass


@event("tournament.reopened")
class Reopened(Event, frozen=True):
    """A ruling or an added round has left something to play."""


@event("tournament.entered")
class Entered(Event, frozen=True):
    """A first entry, a return, or a move up from the waiting list. Where teams play, `player` is a team."""

    player: str
    rating: int
    waiting: bool = False
    #: Drawn at a first entry. Of two players with one rating, the lower number is seeded higher.
    lot: int = 0


@event("tournament.withdrew")
class Withdrew(Event, frozen=True):
    player: str
    #: Their account was erased, which must change nobody's results.
    erased: bool = False


@event("tournament.entry_removed")
class EntryRemoved(Event, frozen=True):
    """The player was entered by mistake, and is in no round."""

    player: str


class Seating(Value, frozen=True, gc=False):
    """What the desk has noted about a player."""

    checked_in: bool = False
    #: Paired only when the field is odd.
    spare: bool = False
    #: Plays online at a mixed tournament.
    online: bool = False
    table: int | None = None


@event("tournament.seating_noted")
class SeatingNoted(Event, frozen=True):
    player: str
    seating: Seating


@event("tournament.bye_requested")
class ByeRequested(Event, frozen=True):
    """A player will miss a round. With no `kind`, the request is taken back."""

    player: str
    round: int
    kind: Literal["half-bye", "absent"] | None


@event("tournament.kept_apart")
class KeptApart(Event, frozen=True):
    players: tuple[str, str]
    apart: bool


@event("tournament.reminded")
class Reminded(Event, frozen=True):
    round: int


@event("tournament.round_drafted")
class RoundDrafted(Event, frozen=True):
    sheet: Sheet
    by_hand: bool = False
    reason: TextRef | None = None


@event("tournament.round_published")
class RoundPublished(Event, frozen=True):
    sheet: Sheet
    #: How often the server's clock had been set back: see `uptime`.
    era: int = 0


@event("tournament.round_changed")
class RoundChanged(Event, frozen=True):
    """The last round's pairings in place of those published. A table with other players starts afresh."""

    sheet: Sheet
    reason: TextRef


@event("tournament.round_set_aside")
class RoundSetAside(Event, frozen=True):
    """The last round has no match left, and counts as never published."""

    round: int


@event("tournament.boards_committed")
class BoardsCommitted(Event, frozen=True):
    """The hash of the seed from which every table of a duplicate round is dealt."""

    round: int
    hash: str
    #: Its matches are rated by their duplicate result. Release 1 rated each game's own points.
    rates_result: bool = False


@event("tournament.boards_released")
class BoardsReleased(Event, frozen=True):
    """Every table has finished, so the boards are public and will never be played again."""

    round: int
    seed: str


@event("tournament.round_taken_back")
class RoundTakenBack(Event, frozen=True):
    """The last round becomes a draft again."""

    round: int


@event("tournament.downtime_credited")
class DowntimeCredited(Event, frozen=True):
    """The site was down for this long while the last round's clock ran."""

    ms: int


@event("tournament.clock_set_back")
class ClockSetBack(Event, frozen=True):
    """The server's clock was set back. The round and the break keep the time that they had left."""

    era: int
    round_ms: int
    break_ms: int


@event("tournament.time_called")
class TimeCalled(Event, frozen=True):
    round: int


@event("tournament.match_begun")
class MatchBegun(Event, frozen=True):
    """A match that waited to be arranged is now played, in this way."""

    round: int
    table: int
    paper: bool
    clock: TimeControl | None
    appear_within: int | None


@event("tournament.match_put_off")
class MatchPutOff(Event, frozen=True):
    """Nothing of the match was played, and it waits to be arranged again."""

    round: int
    table: int


@event("tournament.game_made")
class GameMade(Event, frozen=True):
    round: int
    table: int
    game: str


@event("tournament.result_taken_in")
class ResultTakenIn(Event, frozen=True):
    """The event that closed a game, by number and hash; or, with no outcome, that it was reopened."""

    game: str
    outcome: Outcome | None
    closing_sequence: int
    closing_hash: str


@event("tournament.forfeited")
class Forfeited(Event, frozen=True):
    """A match is decided unplayed. With no winner, both players forfeit."""

    round: int
    table: int
    winner: Seat | None
    reason: TextRef | None = None


@event("tournament.forfeit_lifted")
class ForfeitLifted(Event, frozen=True):
    round: int
    table: int
    reason: TextRef
    #: The match is played on. Without this, one that is sealed is settled on the games that it has.
    resumes: bool = False


class Reseating(Value, frozen=True):
    """A bracket match's new players. With none, the match is no longer needed."""

    round: int
    table: int
    players: tuple[str, str] | None


@event("tournament.bracket_reseated")
class BracketReseated(Event, frozen=True):
    """A changed result has put other players into later matches, which start afresh."""

    changes: tuple[Reseating, ...]
    reason: TextRef | None = None
    #: The playoff's new seeds, if other players have qualified, or in another order.
    seeds: tuple[str, ...] = ()


@event("tournament.bracket_upheld")
class BracketUpheld(Event, frozen=True):
    """Later matches stand in spite of a changed result: those who went through stay through."""

    reason: TextRef
    #: Those who stay out of the playoff although the table now has them in it.
    passed_over: tuple[str, ...] = ()


#: How a tie was settled: by "lots" drawn here, by a "game" between the players, or by the organiser's "choice".
TieMethod = Literal["lots", "game", "choice"]


@event("tournament.tie_settled")
class TieSettled(Event, frozen=True):
    """Of players who are level for the last places in a playoff, who goes through."""

    through: tuple[str, ...]
    out: tuple[str, ...]
    method: TieMethod
    reason: TextRef | None = None


@event("tournament.groups_arranged")
class GroupsArranged(Event, frozen=True):
    """The organiser has moved players before round 1. With no groups, they are filled by rating again."""

    groups: tuple[tuple[str, ...], ...]


@event("tournament.groups_named")
class GroupsNamed(Event, frozen=True):
    """An imported event's own names for its groups, in place of A, B and so on."""

    names: tuple[TextRef, ...]
