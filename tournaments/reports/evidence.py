"""What a report is drawn from: events, and the few facts that the log does not hold. See docs/reports.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from typing import Annotated, Self, TypeVar

import msgspec

from games.domain.audit import audit
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog.chain import GENESIS, EventRow, Fault, hash_row
from games.eventlog.events import Recorded, Value
from games.eventlog.streams import StreamType
from tournaments.domain.events import ResultTakenIn
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.state import TournamentState
from tournaments.leagues.domain.evolve import LEAGUE
from tournaments.leagues.domain.state import LeagueState, Season

S = TypeVar("S")
Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class PackedEvent(Value, frozen=True, array_like=True):
    """A row of the log without its hash, which would not compress and can be worked out again."""

    type: str
    version: int
    payload: str
    actor: str
    at: Moment
    request_key: str

    @classmethod
    def of(cls, row: EventRow) -> Self:
        return cls(row.type, row.version, row.payload, row.actor, row.at, row.request_key)


class Person(Value, frozen=True):
    name: str
    #: The record that this one was merged into.
    main: str | None = None
    bot: str = ""


class RatingMove(Value, frozen=True):
    """What the report's games did to a rating. It rests on the club's whole history, so it is signed, not rebuilt."""

    player: str
    games: int
    change: int
    rating: int


class Evidence(Value, frozen=True, kw_only=True):
    club: str
    made_at: Moment
    zone: str
    language: str
    #: A tournament's stream, or with `season` a league's.
    subject: str
    season: int = 0
    #: A game's events are whole, as far as its result. Those of a tournament or a league are the public ones.
    streams: dict[str, list[PackedEvent]]
    people: dict[str, Person]
    #: Titles and other typed text that is shown, by id.
    texts: dict[str, str]
    ratings: list[RatingMove]
    #: By tournament, then by the text of a prize's tag: who has it today. A finished event has noted its own.
    tags: dict[str, dict[str, list[str]]] = {}
    #: For a report that is not in English: see `figures`.
    wording: dict[int, list[str]] = {}


@dataclass(frozen=True)
class Rebuilt:
    """The states that a report's events fold to."""

    tournaments: list[TournamentState]
    #: The finished games, by id.
    games: dict[str, GameState]
    league: LeagueState | None = None
    season: Season | None = None


def rebuild(evidence: Evidence) -> Rebuilt:
    """Fold every stream and replay every game. Raises `Fault` if a result is not that of its game."""
    league = season = None
    streams = [evidence.subject]
    if evidence.season:
        league = fold(LEAGUE, _read(evidence, evidence.subject))
        season = league.seasons[evidence.season - 1]
        streams = [TOURNAMENT.stream(each) for each in season.tournaments]
    tournaments = []
    games: dict[str, GameState] = {}
    for stream in streams:
        events = list(_read(evidence, stream))
        tournaments.append(t := fold(TOURNAMENT, events))
        games |= {result.game: _replay(evidence, t, result) for result in list_results(t, events)}
    return Rebuilt(tournaments, games, league, season)


def list_results(t: TournamentState, events: Sequence[Recorded]) -> list[ResultTakenIn]:
    """List the events that gave the tournament the results that it now has."""
    latest = {each.event.game: each.event for each in events if isinstance(each.event, ResultTakenIn)}
    return [latest[game.id] for match in t.matches for game in match.games if game.outcome]


def _replay(evidence: Evidence, t: TournamentState, result: ResultTakenIn) -> GameState:
    stream = GAME.stream(result.game)
    game, match = audit(list(_read(evidence, stream))), t.match_of_game(result.game)
    if not (game.closing and game.closing.hash == result.closing_hash and game.outcome == result.outcome):
        raise Fault(stream, result.closing_sequence, "it is not the result that the tournament took in")
    if not (match and match.players == game.setup.players):
        raise Fault(stream, 1, "these are not the players of its match")
    return game


def _read(evidence: Evidence, stream: str) -> Iterator[Recorded]:
    if not evidence.streams.get(stream):
        raise Fault(stream, 1, "it is missing")
    previous = GENESIS
    for sequence, event in enumerate(evidence.streams[stream], 1):
        row = EventRow(stream, sequence, *msgspec.structs.astuple(event), "")  # type: ignore[call-arg]
        previous = hash_row(row, previous)
        yield row._replace(hash=previous).read()


def fold(stream_type: StreamType[S], events: Iterable[Recorded]) -> S:
    first, *rest = events
    return reduce(stream_type.evolve, rest, stream_type.begin(first))
