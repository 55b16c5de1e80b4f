"""How a game asks the app that made it, without importing that app.

A game's context is "name:key". The app registers a `Context` under that name when Django starts.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.domain.outcome import Outcome

CASUAL = "casual"


@dataclass(frozen=True)
class Origin:
    """Where a game belongs, for a link from its table."""

    label: str
    url: str


class Context:
    """What a game needs to know of its event. These defaults are a casual game's."""

    def origin(self, key: str, game_id: str) -> Origin | None:
        return None

    def competes(self, key: str, player_id: str) -> bool:
        """Whether this player has a stake in the game without sitting at it, as a rival in its tournament."""
        return False

    def directs(self, key: str, player_id: str) -> bool:
        """Whether this player has been made a director of the game's event, without being an organiser."""
        return player_id in self.directors(key)

    def directors(self, key: str) -> list[str]:
        """List the ids of the event's directors."""
        return []

    def time_was_called(self, key: str, game_id: str) -> bool:
        """Whether the game's round has been told to stop, which a paper game cannot know by itself."""
        return False

    def rated_outcomes(self, key: str) -> dict[str, list[tuple[datetime, Outcome]]]:
        """List, for each duplicate game that is rated by its match, the match's results, oldest first."""
        return {}

    def consequences(self, key: str, game_id: str) -> list[str]:
        """Describe what the game's new result changes in its event. Called inside a preview's transaction."""
        return []


class Unknown(Context):
    """A context that this release does not know. Its games are closed to spectators."""

    def competes(self, key: str, player_id: str) -> bool:
        return True

    def consequences(self, key: str, game_id: str) -> list[str]:
        return [_("This release does not know what the game belongs to.")]


class Ladders(NamedTuple):
    """How a recorded game reaches the ladders, which are in a higher app: see tournaments/ladders/stream.py."""

    #: Names those that a player is on, by slug; with no player, all that are running.
    name_ladders: Callable[[str | None], dict[str, str]]
    #: Takes a ladder's slug, a game just recorded and who recorded it. Counts the game, or raises a `Refusal`.
    count_new_game: Callable[[str, str, str], None]


_ladders: Ladders
_contexts: dict[str, Context] = {CASUAL: Context()}


def register(name: str, context: Context) -> None:
    _contexts[name] = context


def register_ladders(ladders: Ladders) -> None:
    global _ladders
    _ladders = ladders


def find_ladders() -> Ladders:
    return _ladders


def find(context: str) -> tuple[Context, str]:
    """Find a game's `Context`, and the key to pass to its methods."""
    name, _colon, key = context.partition(":")
    return _contexts.get(name, Unknown()), key


def origin_of(context: str, game_id: str) -> Origin | None:
    home, key = find(context)
    return home.origin(key, game_id)


def read_match_result(game_id: str, context: str, outcome: Outcome | None) -> Outcome | None:
    """Read a finished duplicate game's result against the other tables, once its tournament has it."""
    if not (outcome and outcome.is_compared):
        return None
    home, key = find(context)
    outcomes = home.rated_outcomes(key).get(game_id)
    return outcomes[-1][1] if outcomes else None
