"""An index of a tournament's log, from which a page of its history is read without folding all before it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from django.db.models import Q
from rpds import HashTrieMap, List

from games.eventlog import store
from games.eventlog.chain import EventRow
from games.eventlog.events import Recorded, Value
from games.eventlog.streams import StreamType
from games.models import StoredEvent
from tournaments.domain.events import ResultTakenIn
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState

from .scene import Scene, describe_event

#: A filter's name and value, such as ("round", 3).
Filter = tuple[str, str | int]

#: How many events lie between two checkpoints.
_SPACING = 100


class Step(Value, frozen=True):
    """An event, with the tournament on each side of it."""

    recorded: Recorded
    before: TournamentState
    after: TournamentState


class Timeline(Value, frozen=True):
    state: TournamentState
    length: int
    #: The state after event 1, and after every `_SPACING` more.
    checkpoints: tuple[TournamentState, ...]
    #: The numbers of the events that pass each filter, the latest first.
    index: HashTrieMap[Filter, List[int]]
    #: For each game, the events that took in a result: their number here, and the closing's in its own stream.
    closings: HashTrieMap[str, tuple[tuple[int, int], ...]]

    @property
    def players(self) -> list[str]:
        """Every player whom an event concerns, even one whose entry was removed."""
        return [str(value) for name, value in self.index if name == "player"]

    @property
    def rounds(self) -> list[int]:
        """Every round that an event concerns, even one that was never published."""
        return sorted(int(value) for name, value in self.index if name == "round")

    def find(self, filters: Collection[Filter]) -> Sequence[int]:
        """List the numbers of the events that pass all the filters, the latest first."""
        if not filters:
            return range(self.length, 0, -1)
        first, *others = (set(self.index.get(each, ())) for each in filters)
        return sorted(first.intersection(*others), reverse=True)

    def replay(self, numbers: Collection[int]) -> Iterator[Step]:
        """Yield these events, the earliest first, folding each from the checkpoint before it. One query."""
        ends = {max(number - 2, 0) // _SPACING: number for number in sorted(numbers) if number <= self.length}
        spans = [Q(sequence__range=(place * _SPACING + 1, end)) for place, end in ends.items()]
        stream = TOURNAMENT.stream(self.state.id)
        stored = StoredEvent.objects.filter(Q(*spans, _connector=Q.OR), stream=stream).order_by("sequence")
        t = self.checkpoints[0]
        for row in stored.values_list(*EventRow._fields) if spans else ():
            recorded = EventRow._make(row).read()
            place, offset = divmod(recorded.sequence - 1, _SPACING)
            before, t = t, TOURNAMENT.evolve(t, recorded) if offset else self.checkpoints[place]
            if recorded.sequence in numbers:
                yield Step(recorded, before, t)


def load_timeline(tournament_id: str) -> Timeline:
    """The store keeps its latest fold, so only the first call in a process reads the whole log."""
    return store.load(_TIMELINE, tournament_id)


def _begin(recorded: Recorded) -> Timeline:
    t = TOURNAMENT.begin(recorded)
    return Timeline(t, 1, (t,), HashTrieMap(), HashTrieMap())


def _evolve(timeline: Timeline, recorded: Recorded) -> Timeline:
    event, number = recorded.event, recorded.sequence
    t = TOURNAMENT.evolve(timeline.state, recorded)
    checkpoints, index, closings = timeline.checkpoints, timeline.index, timeline.closings
    if number % _SPACING == 1:
        checkpoints = (*checkpoints, t)
    # Names and texts can change, so the index holds no wording.
    description = describe_event(event, Scene(timeline.state, t, defaultdict(str), defaultdict(str)))
    filters: list[Filter] = [("changes", True)] if description.change else []
    filters += [("player", player) for player in description.players]
    filters += [("round", each) for each in description.rounds]
    for each in filters:
        index = index.insert(each, index.get(each, List()).push_front(number))
    if isinstance(event, ResultTakenIn) and event.outcome:
        closings = closings.insert(
            event.game, (*closings.get(event.game, ()), (number, event.closing_sequence))
        )
    return Timeline(t, number, checkpoints, index, closings)


_TIMELINE = StreamType(TOURNAMENT.name, _begin, _evolve)
