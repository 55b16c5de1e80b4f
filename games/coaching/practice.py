"""Playing a finished deal on from one of its decisions, against the computer."""

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players.services import computer_players, require_member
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
        return contexts.Origin(_("Review"), reverse("review", args=[key]))


def start_practice(game_id: str, user: User, sequence: int) -> str:
    """Make a game of that one deal, with its moves up to the decision, and seat the user on turn. Returns its id."""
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
    with writing():
        create_games([new], actor=user.player_id)
        play.say_ready(new.id, user.player_id)
        with store.write(GAME, new.id) as writer:
            for turn in deal.turns[: deal.turns.index(decision)]:
                play.append_move(writer, turn.move.seat, Move.of(turn.move), number=writer.state.number)
    return new.id


def list_practice(*player_ids: str) -> QuerySet[Game]:
    is_theirs = Q(first__in=player_ids) | Q(second__in=player_ids)
    return Game._base_manager.filter(is_theirs, context__startswith=PRACTICE)
