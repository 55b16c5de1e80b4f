"""How a game asks the app that made it, without importing that app.

A game's context is "name:key". The app registers a `Context` under that name when Django starts.
"""

from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from games.domain.outcome import Outcome

CASUAL = "casual"


@dataclass(frozen=True)
class Origin:
    """Where a game belongs, for a link from its table."""

    label: str
    url: str


class Context:
    """The answers for a casual game. An app overrides those that differ for its own."""

    def origin(self, key: str, game_id: str) -> Origin | None:
        return None

    def may_watch(self, key: str, user: User | None) -> bool:
        """Whether somebody who is not at the table may see what is public there."""
        return True

    def competes(self, key: str, player_id: str) -> bool:
        """Whether this player has a stake in the game without sitting at it, as a rival in its tournament."""
        return False

    def directs(self, key: str, player_id: str) -> bool:
        """Whether this player has been made a director of the game's event, without being an organiser."""
        return False

    def directors(self, key: str) -> list[str]:
        """The ids of all who have been."""
        return []

    def time_was_called(self, key: str, game_id: str) -> bool:
        """Whether the game's round has been told to stop, which a paper game cannot know by itself."""
        return False

    def rated_outcomes(self, key: str) -> dict[str, list[tuple[datetime, Outcome]]]:
        """For each duplicate game that is rated by its match: every result that the match has had, oldest first."""
        return {}

    def consequences(self, key: str, game_id: str) -> list[str]:
        """Sentences on what the game's present result has changed above it. Asked inside a preview's transaction."""
        return []


class _Unknown(Context):
    def may_watch(self, key: str, user: User | None) -> bool:
        return False

    def competes(self, key: str, player_id: str) -> bool:
        return True

    def consequences(self, key: str, game_id: str) -> list[str]:
        return [_("This release does not know what the game belongs to.")]


_contexts: dict[str, Context] = {CASUAL: Context()}


def register(name: str, context: Context) -> None:
    _contexts[name] = context


def find(context: str) -> tuple[Context, str]:
    """Who answers for a game, and the key to ask with. An unknown context denies everything."""
    name, _colon, key = context.partition(":")
    return _contexts.get(name, _Unknown()), key


def origin_of(context: str, game_id: str) -> Origin | None:
    home, key = find(context)
    return home.origin(key, game_id)


def read_match_result(game_id: str, context: str, outcome: Outcome | None) -> Outcome | None:
    """How a duplicate game that was played out came out against the other tables, once its event knows."""
    if not (outcome and outcome.is_compared):
        return None
    home, key = find(context)
    outcomes = home.rated_outcomes(key).get(game_id)
    return outcomes[-1][1] if outcomes else None
