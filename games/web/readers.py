"""What one socket is sent of a game. Only what has changed since its last message travels again."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import msgspec

from accounts.models import User
from games import engine
from games.domain.state import GameState
from games.services.seats import TableView, require_may_watch, table_view
from piquet_site.core.digests import digest

from .table.notes import list_facts

_PLAY_FIELDS = [each.name for each in fields(engine.View) if each.name != "earlier"]

#: Each seat's view of one state, which all its sockets share.
Views = dict[engine.Seat | None, TableView]


@dataclass(eq=False)
class Reader:
    user: User | None
    #: Whether it is the table's own page, which is also sent the stamp of its notes.
    is_page: bool
    #: For a page: the player's setting as it connected.
    forced_moves: bool
    #: What it was last shown.
    game: GameState | None = None
    table: TableView | None = None
    _facts: tuple[object, ...] = ()
    _refreshes: int = 0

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
        page = self._stamp_changes(game, refresh) if self.is_page else {}
        if not (is_news or page):
            return None
        message = {"view": self._shorten(table), **({"page": page} if self.is_page else {}), **beside}
        self.game, self.table = game, table
        return msgspec.json.encode(message).decode()

    def forget(self) -> None:
        """Have the next message say everything again."""
        self.game = self.table = None
        self._facts = ()

    def _shorten(self, table: TableView) -> TableView | dict[str, Any]:
        """Leave out the earlier deals, which are most of a late view, while they are unchanged."""
        if self.table is None or self.table.play.earlier != table.play.earlier:
            return table
        play = {name: getattr(table.play, name) for name in _PLAY_FIELDS}
        return msgspec.structs.asdict(table) | {"play": play}

    def _stamp_changes(self, game: GameState, refresh: bool) -> dict[str, str]:
        if refresh and game.outcome:  # The ratings have changed, or a rematch is offered.
            self._refreshes += 1
        before, self._facts = self._facts, list_facts(game, self._refreshes)
        return {} if self._facts == before else {"notes": digest(self._facts)}
