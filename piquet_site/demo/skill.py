"""A month of online games in which the sample player gets better. They are reviewed once the site is up."""

import random
from datetime import timedelta

from django.utils import timezone

from games import engine
from games.bots import BOTS
from games.domain.moves import Move
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from games.services.play import append_move

from . import casual
from .cast import SECOND_RULES, Cast
from .past import back_at

#: Week by week, how many of the player's discards and cards are made at random.
_SLIPS = (0.7, 0.5, 0.0, 0.0)


def populate(cast: Cast) -> None:
    now = timezone.now()
    for week, slips in enumerate(_SLIPS):
        with back_at(now - timedelta(weeks=len(_SLIPS) - week, days=-5)):
            players = (cast.player.player, cast.members[week])
            game = casual.play(players, Terms(SECOND_RULES), until=lambda game: True, seed=f"skill {week}")
            _play_out(game.id, slips, random.Random(week))


def _play_out(game_id: str, slips: float, chance: random.Random) -> None:
    with store.write(GAME, game_id) as writer:
        while (seat := (game := writer.state).turn) is not None:
            view = engine.view(game.cards, seat)
            is_slip = seat == 0 and (view.legal.exchange or view.legal.play) and chance.random() < slips
            move = BOTS["random" if is_slip else "club"](view, chance)
            append_move(writer, seat, Move.of(move), number=game.number)
