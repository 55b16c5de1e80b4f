"""What a sentence of History is made from, and what it gives. Other modules register one for each event."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import singledispatch

from django.utils.translation import gettext as _

from games.eventlog.events import Event
from tournaments.desk.labels import name_meeting
from tournaments.domain.matches import Match
from tournaments.domain.state import Meeting, TournamentState

#: A further line under a sentence, with the players that it names.
Detail = tuple[Collection[str], str]


@dataclass(frozen=True)
class Scene:
    """The tournament on each side of an event, with players' names and typed texts by id."""

    before: TournamentState
    after: TournamentState
    names: Mapping[str, str]
    texts: Mapping[str, str]

    def name_all(self, players: Iterable[str]) -> str:
        return ", ".join(self.names[player] for player in players) or _("nobody")

    def name_pair(self, players: tuple[str, str]) -> str:
        first, second = (self.names[player] for player in players)
        return _("%(first)s v %(second)s") % {"first": first, "second": second}

    def match(self, number: int, table: int) -> Match:
        return self.after.rounds[number - 1].matches[table]


@dataclass(frozen=True)
class Description:
    text: str
    #: Whom and which rounds it concerns, for the filters.
    players: Collection[str] = ()
    rounds: Collection[int] = ()
    #: Before and after.
    change: tuple[str, str] | None = None
    details: tuple[Detail, ...] = ()


@singledispatch
def describe_event(event: Event, scene: Scene) -> Description:
    return Description(event.type)


def at_table(
    match: Meeting, sentence: str, scene: Scene, change: tuple[str, str] | None = None
) -> Description:
    """Name a match, then say what happened to it."""
    plan = scene.after.plan
    text = f"{name_meeting(match, plan, scene.names)} {sentence}"
    return Description(text, match.players, [match.round] if plan.has_rounds else (), change)
