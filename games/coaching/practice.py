"""Playing a finished deal on from one of its decisions, against the computer."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.services import computer_players, require_member
from games import engine
from games.domain.events import CardsDealt
from games.domain.moves import Move
from games.domain.play import GAME
from games.domain.state import PRACTICE
from games.domain.terms import Terms
from games.eventlog import store
from games.models import Game
from games.services import contexts, play
from games.services.creation import NewGame, create_games
from games.services.replay_access import load_whole
from piquet_site.core.transactions import writing

from .positions import find_decision

OPPONENT = "expert"


class PracticeContext(contexts.Context):
    """Its key is the game that the cards came from."""

    def origin(self, key: str, game_id: str) -> contexts.Origin:
        return contexts.Origin(_("Original game"), reverse("review", args=[key]))


@dataclass(frozen=True)
class Practice:
    """A game of one deal, and the moves that lead to the decision."""

    game: NewGame
    moves: list[engine.Move]
    player_id: str


def prepare_practice(game_id: str, user: User, sequence: int) -> Practice:
    """Read a decision's deal from the log, with the user on turn. That takes many moves' time, so hold no lock."""
    require_member(user.player)
    source = load_whole(game_id, user)
    deal, decision = find_decision(game_id, sequence)
    seat, terms = decision.move.seat, source.setup.terms
    dealt = (each.event for each in reversed(store.history(GAME, game_id)[:sequence]))
    pack = next(event.pack for event in dealt if isinstance(event, CardsDealt))
    house = {name: value for name, value in terms.house.items() if name != "target"} | {"deals": 1}
    [computer] = computer_players(OPPONENT)
    new = NewGame(
        (computer, user.player) if seat else (user.player, computer),
        Terms(terms.rule_set, house),
        f"{PRACTICE}:{game_id}",
        first_dealer=decision.before.dealer,
        pack=pack,
    )
    return Practice(new, [turn.move for turn in deal.turns if turn.sequence < sequence], user.player_id)


def start_practice(practice: Practice) -> str:
    """Make the game, seat its player and give its id."""
    game_id = practice.game.id
    with writing():
        create_games([practice.game], actor=practice.player_id)
        play.say_ready(game_id, practice.player_id)
        with store.write(GAME, game_id) as writer:
            for move in practice.moves:
                play.append_move(writer, move.seat, Move.of(move), number=writer.state.number)
    return game_id


def list_practice(*player_ids: str) -> QuerySet[Game]:
    is_theirs = Q(first__in=player_ids) | Q(second__in=player_ids)
    return Game._base_manager.filter(is_theirs, context__startswith=PRACTICE)
