"""Casual games: one to look back on, one to watch, one that waits for the player's move, and challenges."""

import random
from collections.abc import Callable

from django.utils.translation import gettext as _

from accounts.models import Player
from games import engine
from games.bots import BOTS
from games.domain.moves import Move
from games.domain.play import GAME
from games.domain.state import GameState
from games.domain.terms import Terms, TimeControl
from games.eventlog import store
from games.models import Challenge, Game
from games.services import challenges, contexts, lobby
from games.services.creation import NewGame, create_games
from games.services.play import append_move, check_clock, say_ready
from games.services.review import request_review

from .cast import SECOND_RULES, THIRD_RULES, Cast


def populate(cast: Cast) -> None:
    player, organiser = cast.player.player, cast.organiser.player
    play((player, organiser), Terms(THIRD_RULES), until=lambda game: False)
    play((cast.members[0], cast.members[1]), Terms(SECOND_RULES), until=lambda game: game.number > 18)
    computer = challenges.find_computer(challenges.USUAL_COMPUTER)
    play((player, computer), Terms(), until=lambda game: game.number > 6 and game.turn == 0)
    challenges.challenge(
        organiser, player, Terms(clock=TimeControl(600, 5)), rated=True, note=_("One before supper?")
    )
    slow = Terms(clock=lobby.PRESETS["slow"].clock)
    note = _("I move most evenings. Beginners welcome.")
    # One for each login to take. Anybody else would never sit down.
    challenges.offer_game(organiser, Challenge.Audience.LOBBY, slow, rated=True, note=note)
    challenges.offer_game(player, Challenge.Audience.LOBBY, Terms(SECOND_RULES))
    for game in Game.objects.of(player.id).filter(context=contexts.CASUAL, ending="played"):
        request_review(game.id, cast.player)  # It is worked out once the site is up.


def play(
    players: tuple[Player, Player], terms: Terms, until: Callable[[GameState], bool], seed: str = ""
) -> GameState:
    new = NewGame(players, terms, contexts.CASUAL, seed=f"sample {seed or terms.rule_set}")
    create_games([new])
    for player in players:
        say_ready(new.id, player.id)
    return play_on(new.id, until, random.Random(new.seed))


def play_on(game_id: str, until: Callable[[GameState], bool], chance: random.Random) -> GameState:
    """The club computer moves for both players, in one write."""
    with store.write(GAME, game_id) as writer:
        check_clock(writer)
        while (seat := (game := writer.state).turn) is not None and not until(game):
            move = BOTS["club"](engine.view(game.cards, seat), chance)
            append_move(writer, seat, Move.of(move), number=game.number)
    return writer.state
