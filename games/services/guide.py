"""A newcomer's guided deal: an ordinary casual game against the computer, of one deal, with the newcomer as elder."""

from django.utils.translation import gettext as _

from accounts.models import Player
from games.domain.events import GameCreated
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from games.models import Game
from games.rulesets import classic
from piquet_site.core.errors import NotFound
from piquet_site.core.transactions import writing

from . import contexts
from .challenges import USUAL_COMPUTER, find_computer
from .creation import NewGame, create_games
from .play import own_seat
from .seats import TableView, table_view

#: Whatever the club plays, since Classic makes the calls for you. The lessons are written for it.
TERMS = Terms(classic.RULE_SET.rules.name, {"deals": 1})
_COMPUTER_SEAT = 1


def is_guided(setup: GameCreated) -> bool:
    """No other shuffled casual game has its dealer fixed, so the log needs no mark for this."""
    is_casual = setup.context == contexts.CASUAL and bool(setup.bots[_COMPUTER_SEAT])
    return is_casual and not setup.pack and (setup.terms, setup.first_dealer) == (TERMS, _COMPUTER_SEAT)


def is_newcomer(player_id: str) -> bool:
    return not Game.objects.of(player_id).with_a_score().exists()


def begin(player: Player) -> str:
    """Give the id of the player's unfinished guided deal, or of a new one."""
    with writing(lock=f"guide:{player.id}"):
        computer = find_computer(USUAL_COMPUTER)
        running = Game.objects.filter(first=player, second=computer, context=contexts.CASUAL).unfinished()
        for game_id in running.values_list("id", flat=True):
            if is_guided(store.load(GAME, game_id).setup):
                return game_id
        game = NewGame((player, computer), TERMS, contexts.CASUAL, first_dealer=_COMPUTER_SEAT)
        create_games([game], actor=player.id)
    return game.id


def view_guided(game_id: str, player_id: str) -> TableView:
    """Give the player's own view. Any other game is refused, so that nobody is advised against a person."""
    game = store.load(GAME, game_id)
    seat = own_seat(game, player_id)
    if not is_guided(game.setup):
        raise NotFound("not-guided", _("This game is not a guided deal."))
    return table_view(game, seat)
