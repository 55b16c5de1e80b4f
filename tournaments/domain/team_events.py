"""The events of teams. A team match is named by its round and the table of its first board."""

from games.engine import Seat
from games.eventlog.events import Event, TextRef, event


@event("tournament.team_set")
class TeamSet(Event, frozen=True):
    """A team is made or changed. Published rounds keep their line-ups."""

    team: str
    name: TextRef
    squad: tuple[str, ...]
    captain: str
    rating: int


@event("tournament.lined_up")
class LinedUp(Event, frozen=True):
    """One side's player for each board, or "" for nobody. A board with other players starts afresh."""

    round: int
    table: int
    side: Seat
    players: tuple[str, ...]


@event("tournament.team_forfeited")
class TeamForfeited(Event, frozen=True):
    """A team match is decided unplayed, with every board. With no winner, both teams forfeit."""

    round: int
    table: int
    winner: Seat | None
    reason: TextRef | None = None


@event("tournament.team_forfeit_lifted")
class TeamForfeitLifted(Event, frozen=True):
    round: int
    table: int
    reason: TextRef
    #: See `ForfeitLifted`.
    resumes: bool = False


@event("tournament.decider_set")
class DeciderSet(Event, frozen=True):
    """A level knockout match gets a further game, at table `at`. With none, it no longer needs one."""

    round: int
    table: int
    at: int | None
