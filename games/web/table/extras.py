"""What the table's page shows beside the view."""

from typing import Any

from accounts.models import User
from games.domain.state import GameState
from games.services.seats import TableView


def describe_page(
    game: GameState, table: TableView, user: User | None, kept: dict[str, Any]
) -> dict[str, Any]:
    return {}
