"""Which of a tournament's and a league's events may leave the club in a report.

Their histories are for directors. So an event is left out unless it is listed here, and none keeps its author or its
hash, from which a withheld one could be guessed.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from games.eventlog.events import Recorded, encode
from tournaments.domain import events as e
from tournaments.domain import ladder, prizes, sections
from tournaments.domain.free_play_events import MatchCalledOff, MatchPaired, PlayClosed, PlayOpened
from tournaments.domain.team_events import DeciderSet, LinedUp, TeamForfeited, TeamForfeitLifted, TeamSet
from tournaments.leagues.domain import events as league

from .evidence import PackedEvent

PUBLIC = (
    *(e.Created, e.Renamed, e.PlanChanged, e.Cancelled, e.Removed, e.EndedEarly, e.Finished, e.Reopened),
    *(e.Entered, e.Withdrew, e.EntryRemoved, e.SeatingNoted),
    *(e.RoundPublished, e.RoundChanged, e.RoundSetAside, e.RoundTakenBack, e.TimeCalled),
    *(e.BoardsCommitted, e.BoardsReleased),
    *(e.MatchBegun, e.MatchPutOff, e.GameMade, e.ResultTakenIn, e.Forfeited, e.ForfeitLifted),
    *(e.BracketReseated, e.BracketUpheld, e.TieSettled),
    *(e.Described, e.GroupsArranged, e.GroupsNamed),
    *(PlayOpened, PlayClosed, MatchPaired, MatchCalledOff),
    *(ladder.Challenged, ladder.MarkedAway, ladder.RungSet),
    *(TeamSet, LinedUp, TeamForfeited, TeamForfeitLifted, DeciderSet),
    *(prizes.PrizesSet, prizes.TagNoted, sections.SectionSet),
    *(league.Created, league.Renamed, league.PlanChanged),
    *(league.SeasonOpened, league.SeasonClosed, league.NightCounted),
)


def pack_public(events: Iterable[Recorded]) -> Iterator[PackedEvent]:
    for recorded in events:
        event = recorded.event
        if isinstance(event, e.SeatingNoted):  # A fixed table may tell of a disability.
            event = replace(event, seating=replace(event.seating, table=None))
        # The cards of games still in play follow from a seed.
        if isinstance(event, e.Created | e.PlanChanged):
            event = replace(event, plan=replace(event.plan, seed=None))
        if type(event) in PUBLIC:
            yield PackedEvent(event.type, event.version(), encode(event), "", recorded.at, "")
