"""What somebody would learn of hidden cards by getting into another player's account."""

from collections.abc import Iterator

from accounts.models import Player
from accounts.players.services import records_of
from accounts.registries import HiddenHand
from accounts.signin.models import login_of
from games.domain.play import GAME
from games.eventlog import store
from games.models import Game

from . import contexts, dispute_access


def find_hidden_hands(player: Player, onlooker: Player) -> Iterator[HiddenHand]:
    records, login = records_of(onlooker), login_of(onlooker)
    for row in Game.objects.of(player.id).unfinished().filter(paper=False).with_players():
        if row.context == contexts.CASUAL and any(each.bot for each in row.players):
            continue  # Practice, which may lie unfinished for ever.
        game, (context, key) = store.load(GAME, row.id), contexts.find(row.context)
        is_rival = any(each in game.setup.players or context.competes(key, each) for each in records)
        may_look = (
            login and dispute_access.is_director(game, login) and not dispute_access.refuse_look(game, login)
        )
        if is_rival or not (may_look or row.status == Game.Status.WAITING):
            yield HiddenHand(str(row), is_rival)
