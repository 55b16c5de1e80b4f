"""Cutting an import into steps, each small enough to be written while a player waits to move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from typing import TypeVar

from django.utils import timezone
from msgspec import Struct
from msgspec.structs import replace

from accounts.club.models import current_club
from accounts.ratings.queries import ratings_of
from games.domain.outcome import GivenUp
from games.domain.terms import Terms
from games.rulesets import DEFAULT_RULE_SET
from piquet_site.core import ids
from tournaments.domain import events as e
from tournaments.domain.plan import Plan

from .plans import PlannedEvent, PlannedRound
from .preview import EventPreview, Preview
from .sheets import Outcome, ResultRow
from .sheets.past_events import Meeting
from .sheets.result_rows import FORFEITS, GIVEN_UP

T = TypeVar("T")
#: How many games, or the like, make a step.
STEP_SIZE = 30
SIT_OUTS: dict[Outcome, e.SitOut] = {
    Outcome.BYE: "bye",
    Outcome.HALF_BYE: "half-bye",
    Outcome.ABSENT: "absent",
    Outcome.REST: "rest",
}


class Work(Struct, frozen=True, tag=True, omit_defaults=True):
    """Stored as JSON under its class's name, for as long as its import runs."""


class Result(Struct, frozen=True, array_like=True):
    """A game. With no totals, a forfeit that `winner` wins."""

    players: tuple[str, str]
    totals: tuple[int, int] | None
    winner: int | None
    given_up: GivenUp | None
    at: datetime
    rated: bool

    def turn(self) -> "Result":
        """Put the other player first."""
        return replace(
            self,
            players=self.players[::-1],
            totals=self.totals and self.totals[::-1],
            winner=_other(self.winner),
            given_up=self.given_up and (self.given_up[0], _other(self.given_up[1])),
        )


def _other(seat: int | None) -> int | None:
    return None if seat is None else 1 - seat


class Entrant(Struct, frozen=True, array_like=True):
    id: str
    rating: int
    #: Only a team has these.
    name: str = ""
    squad: tuple[str, ...] = ()


class Open(Work, frozen=True):
    slug: str
    name: str
    plan: Plan
    strict_forfeits: bool
    groups: tuple[str, ...]


class Enter(Work, frozen=True):
    entrant: Entrant


class Publish(Work, frozen=True):
    sheet: e.Sheet


class Play(Work, frozen=True):
    """A match's games, or a team match's boards."""

    round: int
    table: int
    results: tuple[Result, ...]


class Close(Work, frozen=True):
    withdrawn: tuple[str, ...]
    ended_early: bool
    #: A ladder's order at the end, where the file gives it.
    rungs: tuple[str, ...] = ()


Part = Open | Enter | Publish | Play | Close


class AddPlayers(Work, frozen=True):
    #: Each one's id, name and starting rating.
    players: tuple[tuple[str, str, int | None], ...]


class RecordGames(Work, frozen=True):
    terms: Terms
    results: tuple[Result, ...]


class WriteEvent(Work, frozen=True):
    tournament: str
    parts: tuple[Part, ...]


class Finish(Work, frozen=True):
    #: Spellings to remember, each with its player's id.
    answers: dict[str, str]


class RemoveEvents(Work, frozen=True):
    tournaments: tuple[str, ...]


Step = AddPlayers | RecordGames | WriteEvent | Finish | RemoveEvents


def list_steps(preview: Preview) -> list[Step]:
    cutter = _Cutter(preview)
    newcomers = [(player.id, player.name, player.starting_rating) for player in preview.newcomers]
    steps: list[Step] = [AddPlayers(each) for each in cut(newcomers, 10 * STEP_SIZE)]
    for event in preview.new_events:
        steps += cutter.cut_event(event)
    terms = Terms(preview.choices.wishes.rule_set or DEFAULT_RULE_SET)
    rated = preview.choices.wishes.rated
    results = [cutter.read(row, rated=rated) for row in preview.recorded]
    steps += [RecordGames(terms, each) for each in cut(results, STEP_SIZE)]
    written = {player.id for player in preview.people}
    asked = {each.name: preview.players[each.name].id for each in preview.questions if each.options}
    return [*steps, Finish({name: player for name, player in asked.items() if player in written})]


def cut(items: Sequence[T], size: int) -> Iterator[tuple[T, ...]]:
    return (tuple(items[start : start + size]) for start in range(0, len(items), size))


class _Cutter:
    def __init__(self, preview: Preview) -> None:
        self.preview, self.zone = preview, current_club().zone
        self.ids = {name: player.id for name, player in preview.players.items()} | {"": ""}
        self.latest = timezone.now() - timedelta(minutes=1)
        self.that_day = Counter[date | None]()
        self.ratings: dict[str, dict[str, int]] = {}

    def time(self, day: date | None) -> datetime:
        """Time a result at noon, or else now: each a moment after the last, so that they are rated in order."""
        noon = datetime.combine(day, time(12), self.zone).astimezone(UTC) if day else self.latest
        self.that_day[day] += 1
        return min(noon, self.latest) + timedelta(milliseconds=self.that_day[day])

    def read(self, row: ResultRow, *, rated: bool, day: date | None = None) -> Result:
        players, rated = (
            (self.ids[row.first], self.ids[row.second]),
            rated and row not in self.preview.unrated,
        )
        winner = FORFEITS.get(row.outcome)
        return Result(
            players, row.scores, winner, GIVEN_UP.get(row.outcome), self.time(row.date or day), rated
        )

    def cut_event(self, event: EventPreview) -> Iterator[WriteEvent]:
        steps, size = [list[Part]()], 0.0
        for part in self._list_parts(event):
            # A long event is closed in a step of its own, so that it can be ranked ahead of the lock.
            if size >= STEP_SIZE or (isinstance(part, Close) and len(steps) > 1):
                steps.append([])
                size = 0
            steps[-1].append(part)
            size += len(part.results) if isinstance(part, Play) else 0.2
        tournament = ids.new_id()
        return (WriteEvent(tournament, tuple(parts)) for parts in steps)

    def _list_parts(self, event: EventPreview) -> Iterator[Part]:
        planned, day = event.planned, event.day
        plan, settings = replace(planned.plan, starts_at=self.time(day)), planned.settings
        if self.preview.unrated and all(
            row in self.preview.unrated for row in planned.past.rows if row.scores
        ):
            plan = replace(plan, rated=False)
        yield Open(event.slug, event.name, plan, settings.strict_forfeits, tuple(planned.groups))
        entrants = self._list_entrants(planned)
        yield from map(Enter, entrants.values())
        keys = {name: each.id for name, each in entrants.items()}
        for number, each in enumerate(planned.rounds, 1):
            sheet = _make_sheet(planned, each, number, keys)
            yield Publish(sheet)
            matches = (meeting for meeting in each.meetings if meeting[0].sides[1])
            for table, meeting in zip(sheet.tables, matches, strict=True):
                results = (self.read(row, rated=plan.rated, day=day) for row in _face_one_way(meeting))
                yield Play(number, table.number, tuple(results))
        withdrawn = tuple(keys[name] for name in planned.past.withdrawn if name in keys)
        placed = {
            n: keys[side]
            for row in planned.past.rows
            for side, n in zip(row.sides, row.seeds, strict=True)
            if n and side
        }
        rungs = tuple(placed[n] for n in sorted(placed)) if plan.stage.takes_challenges else ()
        yield Close(withdrawn, settings.ended_early, rungs)

    def _list_entrants(self, planned: PlannedEvent) -> dict[str, Entrant]:
        """Enter each at the rating that the file gives, or else at today's."""
        rule_set = planned.plan.terms.rule_set
        if rule_set not in self.ratings:
            today = ratings_of(list(self.preview.players.values()), rule_set)
            given = self.preview.file.ratings
            self.ratings[rule_set] = {
                name: given.get(name) or today[key].rating for name, key in self.ids.items() if name
            }
        ratings = self.ratings[rule_set]
        if not planned.squads:
            return {name: Entrant(self.ids[name], ratings[name]) for name in planned.entrants}
        return {
            team: Entrant(
                ids.new_id(),
                sum(ratings[name] for name in squad) // len(squad) if squad else 0,
                team,
                tuple(self.ids[name] for name in squad),
            )
            for team, squad in planned.squads.items()
        }


def _make_sheet(
    planned: PlannedEvent, its_round: PlannedRound, number: int, keys: Mapping[str, str]
) -> e.Sheet:
    def key_all(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(keys[name] for name in names)

    rows = [meeting[0] for meeting in its_round.meetings]
    pairs = [(keys[row.sides[0]], keys[row.sides[1]]) for row in rows if row.sides[1]]
    slots = its_round.slots or [""] * len(pairs)
    numbers = planned.plan.count_tables()
    tables = tuple(e.Table(next(numbers), pair, True, slot) for pair, slot in zip(pairs, slots, strict=True))
    sit_outs = {keys[row.sides[0]]: SIT_OUTS[row.outcome] for row in rows if not row.sides[1]}
    if its_round.seeds:
        paired = {side for pair in pairs for side in pair}
        resting: dict[str, e.SitOut] = {key: "rest" for key in key_all(its_round.seeds) if key not in paired}
        return e.Sheet(number, tables, resting, key_all(its_round.seeds))
    groups = tuple(map(key_all, planned.groups.values())) if number == 1 else ()
    return e.Sheet(number, tables, sit_outs, tuple(key for group in groups for key in group), groups)


def _face_one_way(meeting: Meeting) -> Iterator[ResultRow]:
    return (row if row.sides == meeting[0].sides else row.turn() for row in meeting)
