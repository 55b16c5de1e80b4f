"""Wording a page of a tournament's events, in a fixed number of queries."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import astuple

from accounts.models import Player
from accounts.players.services import players_by_id
from games.domain.events import CalledOff, ResultEntered, Ruled
from games.domain.play import GAME
from games.eventlog.chain import EventRow
from games.eventlog.events import Recorded, TextRef
from games.eventlog.texts import read_texts
from games.models import StoredEvent
from tournaments.domain import awards
from tournaments.domain.events import ResultTakenIn

from .scene import Description, Scene, describe_event
from .timeline import Timeline


@dataclass(frozen=True)
class HistoryItem:
    recorded: Recorded
    description: Description
    game: str
    #: Who did it and why. Empty if the tournament did it by itself.
    signatures: list[tuple[str, str]]


def read_items(
    timeline: Timeline, numbers: Collection[int], players: Mapping[str, Player]
) -> list[HistoryItem]:
    """Word these events, the latest first. `players` holds everybody whom the tournament has named."""
    steps = list(timeline.replay(numbers))[::-1]
    decisions = _read_decisions(filter(None, (_game(step.recorded) for step in steps)))
    sources = [_find_causes(step.recorded, decisions, timeline) or [step.recorded] for step in steps]
    signed = [source for group in sources for source in group]
    actors = players_by_id(each.actor for each in signed)
    states = [t for step in steps for t in (step.before, step.after)]
    refs = {ref for t in states for ref in (t.title, *astuple(t.details), *t.group_names)}
    refs.update(team.name for t in states for team in t.teams.values())
    refs.update(
        ref for t in states for ref in (*awards.list_texts(t), t.section and t.section.festival.title)
    )
    texts = read_texts([*refs, *map(_reason, signed)])
    names = {key: player.name for key, player in players.items()}
    names |= {key: texts[team.name.id] for t in states[::-1] for key, team in t.teams.items()}

    def sign(source: Recorded) -> tuple[str, str]:
        reason = _reason(source)
        return actors[source.actor].name if source.actor else "", texts[reason.id] if reason else ""

    return [
        HistoryItem(
            step.recorded,
            describe_event(step.recorded.event, Scene(step.before, step.after, names, texts)),
            _game(step.recorded),
            list(filter(any, map(sign, group))),
        )
        for step, group in zip(steps, sources, strict=True)
    ]


def _read_decisions(game_ids: Iterable[str]) -> list[Recorded]:
    """Read the events by which somebody set these games' results. They hold the author and the reason."""
    stored = StoredEvent.objects.filter(
        stream__in=list(map(GAME.stream, game_ids)), type__in=[Ruled.type, ResultEntered.type, CalledOff.type]
    )
    rows = stored.order_by("sequence").values_list(*EventRow._fields)
    decisions = (EventRow._make(row).read() for row in rows)
    return [each for each in decisions if not isinstance(each.event, CalledOff) or each.event.reason]


def _find_causes(recorded: Recorded, decisions: list[Recorded], timeline: Timeline) -> list[Recorded]:
    """Find the decisions that led to a result being taken in: those since the game's previous closing."""
    taken = recorded.event
    if not isinstance(taken, ResultTakenIn):
        return []
    previous = [
        closing for number, closing in timeline.closings.get(taken.game, ()) if number < recorded.sequence
    ]
    return [
        each
        for each in decisions
        if each.stream_id == taken.game
        and each.sequence > max(previous, default=0)
        and (each.sequence < taken.closing_sequence if taken.outcome else each.at <= recorded.at)
    ]


def _game(recorded: Recorded) -> str:
    return getattr(recorded.event, "game", "")


def _reason(recorded: Recorded) -> TextRef | None:
    return getattr(recorded.event, "reason", None)
