"""Moves that leave no choice, which the server makes for a player who wants that."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import OuterRef, Subquery, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.models import Player
from games.domain import pace
from games.domain.play import GAME
from games.eventlog import store
from games.eventlog.models import Head
from games.models import Game
from piquet_site.core import presence
from piquet_site.core.transactions import writing

from .play import append_forced_move, check_clock, secret_of


class Plan(NamedTuple):
    number: int
    since: datetime
    due_at: datetime
    #: How long before and after the move its player is shown at the table.
    before: timedelta
    after: timedelta


def set_forced_moves(player_id: str, wanted: bool) -> None:
    with writing():
        Player.objects.filter(id=player_id).update(plays_forced_moves=wanted)


def list_due_moves() -> Iterator[tuple[str, int]]:
    """List each game whose forced move is due, with the move's number.

    Nothing is noted when a turn begins, since even the time that took would show in the opponent's own move.
    """
    head = Head.objects.filter(stream=Concat(Value(GAME.stream("")), OuterRef("id"))).values("hash")
    waiting = Game._base_manager.filter(status=Game.Status.PLAYING, to_move__plays_forced_moves=True)
    now = timezone.now()
    for game_id, player_id, last in list(
        waiting.annotate(last=Subquery(head)).order_by().values_list("id", "to_move_id", "last")
    ):
        if (plan := plan_move(game_id, last)) is None:
            continue
        # A turn that began in the future began before the clock was set back.
        wait = plan.due_at - now if plan.since <= now else timedelta()
        if wait > plan.before:
            continue
        topic = GAME.stream(game_id)
        if player_id not in presence.who_has_open(topic):
            # A move by somebody who is shown as away could only be a forced one.
            presence.publish(topic, {topic: [player_id]}, lifetime=max(wait, timedelta()) + plan.after)
        elif wait <= timedelta():
            yield game_id, plan.number


@lru_cache(10_000)
def plan_move(game_id: str, last_hash: str) -> Plan | None:
    """Plan the move that follows a game's last event, if it is forced. Every process plans it alike."""
    game = store.load(GAME, game_id)
    if not pace.find_forced_move(game):
        return None
    # Seeded from the game's secret, so that the opponent cannot work it out.
    chance = random.Random(f"pace {secret_of(game)} {game.id} {game.number}")
    due_at = game.since + pace.choose_delay(game, store.history(GAME, game_id), chance)
    before, after = (timedelta(seconds=chance.uniform(3, 12)) for _side in range(2))
    return Plan(game.number, game.since, due_at, before, after)


def make_forced_move(game_id: str, number: int) -> None:
    with store.write(GAME, game_id) as writer:
        check_clock(writer)
        if writer.state.number == number:
            append_forced_move(writer)
