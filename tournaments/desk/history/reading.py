"""Reading a tournament's stream from its first event, in a fixed number of queries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from accounts.players.services import players_by_id
from games.domain.events import CalledOff, ResultEntered, Ruled
from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.chain import EventRow
from games.eventlog.events import Recorded, TextRef
from games.eventlog.texts import read_texts
from games.models import StoredEvent
from tournaments.domain import events as e
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState

from .sentences import Scene, Told, tell


@dataclass(frozen=True)
class Happening:
    recorded: Recorded
    told: Told
    game: str
    #: The number of the event that had last closed that game, or 0.
    closed_before: int

    def follows_from(self, decision: Recorded) -> bool:
        """Whether this takes in a result that a ruling or an entry in the game's own stream gave."""
        taken = self.recorded.event
        if not isinstance(taken, e.ResultTakenIn) or decision.stream_id != taken.game:
            return False
        in_time = (
            decision.sequence < taken.closing_sequence if taken.outcome else decision.at <= self.recorded.at
        )
        return in_time and decision.sequence > self.closed_before


@dataclass(frozen=True)
class HistoryItem:
    """`signatures` holds who did it and why; none, if the tournament did it by itself."""

    recorded: Recorded
    told: Told
    game: str
    signatures: list[tuple[str, str]]


def read_history(
    tournament_id: str, as_of: int | None = None
) -> tuple[list[Happening], TournamentState | None]:
    """Everything that has happened, the latest first; and the tournament as event `as_of` left it."""
    history = store.history(TOURNAMENT, tournament_id)
    named = (player for recorded in history for player in _players_introduced(recorded))
    names = {key: player.name for key, player in players_by_id(named).items()}
    texts = read_texts(each.event.title for each in history if isinstance(each.event, e.Created | e.Renamed))
    happenings, asked = [], None
    state: TournamentState | None = None
    closings: dict[str, int] = {}
    for recorded in history:
        before, state = state, TOURNAMENT.step(state, recorded)
        event, game = recorded.event, getattr(recorded.event, "game", "")
        told = tell(event, Scene(before or state, state, names, texts))
        happenings.append(Happening(recorded, told, game, closings.get(game, 0)))
        if isinstance(event, e.ResultTakenIn) and event.outcome:
            closings[game] = event.closing_sequence
        if recorded.sequence == as_of:
            asked = state
    return happenings[::-1], asked


def sign(happenings: Sequence[Happening]) -> list[HistoryItem]:
    """Add who and why. A result is changed in its game's stream, so its author and reason are found there."""
    streams = [GAME.stream(each.game) for each in happenings if each.game]
    stored = StoredEvent.objects.filter(
        stream__in=streams, type__in=[Ruled.type, ResultEntered.type, CalledOff.type]
    )
    decisions = [
        EventRow._make(row).read() for row in stored.order_by("sequence").values_list(*EventRow._fields)
    ]
    decisions = [each for each in decisions if not isinstance(each.event, CalledOff) or each.event.reason]
    sources = [list(filter(each.follows_from, decisions)) or [each.recorded] for each in happenings]
    signed = [source for group in sources for source in group]
    actors, texts = players_by_id(each.actor for each in signed), read_texts(map(_reason, signed))

    def signature(source: Recorded) -> tuple[str, str]:
        reason = _reason(source)
        return actors[source.actor].name if source.actor else "", texts[reason.id] if reason else ""

    return [
        HistoryItem(each.recorded, each.told, each.game, list(filter(any, map(signature, group))))
        for each, group in zip(happenings, sources, strict=True)
    ]


def _reason(recorded: Recorded) -> TextRef | None:
    return getattr(recorded.event, "reason", None)


def _players_introduced(recorded: Recorded) -> Iterator[str]:
    if isinstance(recorded.event, e.Entered):
        yield recorded.event.player
    elif isinstance(recorded.event, e.DirectorsNamed):
        yield from recorded.event.players
