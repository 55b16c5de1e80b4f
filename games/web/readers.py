"""What one socket is sent of a game. Only what has changed since its last message travels again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import msgspec

from accounts.models import User
from games import engine
from games.domain.state import GameState
from games.services.seats import TableView, require_may_watch, table_view

from .table.extras import describe_page

_PLAY_FIELDS = [each.name for each in fields(engine.View) if each.name != "earlier"]

#: Each seat's view of one state, which all its sockets share.
Views = dict[engine.Seat | None, TableView]


@dataclass(eq=False)
class Reader:
    user: User | None
    #: Whether it is the table's own page, which is also sent `describe_page`.
    is_page: bool
    #: For a page: the player's setting as it connected.
    forced_moves: bool
    #: What it was last shown.
    game: GameState | None = None
    table: TableView | None = None
    _page: dict[str, bytes] = field(default_factory=dict)
    _kept: dict[str, Any] = field(default_factory=dict)

    @property
    def player_id(self) -> str | None:
        return self.user.player_id if self.user else None

    def show(
        self, game: GameState, views: Views, *, beside: Mapping[str, Any] = {}, refresh: bool = False
    ) -> str | None:
        """Make the message that brings this reader up to date, if one is needed. Refuses one who may not watch.

        With `refresh`, something outside the game's own events may have changed.
        """
        is_news = bool(beside) or (game is not self.game and game != self.game)
        if not (is_news or refresh):
            return None
        require_may_watch(game, self.user)
        seat = game.seat_of(self.player_id)
        table = views.get(seat) or views.setdefault(seat, table_view(game, seat))
        page = self._describe_changes(game, table, refresh) if self.is_page else {}
        if not (is_news or page):
            return None
        message = {"view": self._shorten(table), **({"page": page} if self.is_page else {}), **beside}
        self.game, self.table = game, table
        return msgspec.json.encode(message).decode()

    def forget(self) -> None:
        """Have the next message say everything again."""
        self.game = self.table = None
        self._page = {}

    def _shorten(self, table: TableView) -> TableView | dict[str, Any]:
        """Leave out the earlier deals, which are most of a late view, while they are unchanged."""
        if self.table is None or self.table.play.earlier != table.play.earlier:
            return table
        play = {name: getattr(table.play, name) for name in _PLAY_FIELDS}
        return msgspec.structs.asdict(table) | {"play": play}

    def _describe_changes(self, game: GameState, table: TableView, refresh: bool) -> dict[str, msgspec.Raw]:
        if refresh:
            self._kept["refresh"] = True
        described = describe_page(game, table, self.user, self._kept)
        before, self._page = self._page, {key: msgspec.json.encode(each) for key, each in described.items()}
        return {key: msgspec.Raw(each) for key, each in self._page.items() if before.get(key) != each}
