"""Casual games: one to look back on, one to watch, one that waits for the player's move, and a challenge."""

import random
from collections.abc import Callable

from accounts.models import Player
from games import engine
from games.bots import BOTS
from games.challenges import services as challenges
from games.play import contexts
from games.play.creation import NewGame, create_games
from games.play.flow import carry_on, write_game
from games.play.moves import Move
from games.play.services import append_move, say_ready
from games.play.state import GameState
from games.play.terms import Terms, TimeControl

from .cast import Cast


def populate(cast: Cast) -> None:
    player, organiser = cast.player.player, cast.organiser.player
    _play((player, organiser), Terms("au-cent"), until=lambda game: False)
    _play((cast.members[0], cast.members[1]), Terms("rubicon"), until=lambda game: game.number > 18)
    computer = challenges.find_computer(challenges.USUAL_COMPUTER)
    _play((player, computer), Terms(), until=lambda game: game.number > 6 and game.turn == 0)
    challenges.challenge(organiser, player, Terms(clock=TimeControl(600, 5)), rated=True)


def _play(players: tuple[Player, Player], terms: Terms, until: Callable[[GameState], bool]) -> None:
    new = NewGame(players, terms, contexts.CASUAL, seed=f"sample {terms.rule_set}")
    create_games([new])
    for player in players:
        say_ready(new.id, player.id)
    chance = random.Random(new.seed)
    with write_game(new.id) as writer:
        while (seat := (game := writer.state).turn) is not None and not until(game):
            append_move(writer, seat, Move.of(BOTS["club"](engine.view(game.cards, seat), chance)))
            carry_on(writer)
