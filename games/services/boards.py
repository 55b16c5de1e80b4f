"""Board sets: one secret seed that deals the same packs at every table of a duplicate round.

A game that has been dealt a board does not close until the set is released. So whatever waits for a game's
close (its score in lists, ratings, the replay, the export, the seed) waits for the whole round.
"""

from collections.abc import Iterable

from games.domain import events as e
from games.domain.play import GAME
from games.eventlog import store
from games.models import Game, Seed
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import writing

from .play import append_and_advance, check_clock


def release(board_set: str, game_ids: Iterable[str]) -> str | None:
    """Close the set's games and return its seed; or, while any is still being played, do nothing."""
    game_ids = sorted(game_ids)
    if Game.objects.filter(id__in=game_ids, status__in=[Game.Status.WAITING, Game.Status.PLAYING]).exists():
        return None
    try:
        with writing():
            for game_id in game_ids:
                with store.write(GAME, game_id) as writer:
                    check_clock(writer)
                    append_and_advance(writer, e.BoardsReleased())
    except Conflict:  # A ruling has just put one back in play.
        return None
    return Seed.objects.get(hash=board_set).secret
