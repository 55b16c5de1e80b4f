"""What a write to a game tells its players' other pages. A move costs those pages no request."""

from django.utils.crypto import salted_hmac

from accounts.players.models import bell_topic
from games.domain.state import GameState
from games.eventlog.streams import Change


def turn_topic(game_id: str, player_id: str) -> str:
    """Name the topic that is announced when the turn passes to this player.

    Only the game's players are given it: in duplicate, the turn says who is taking the tricks.
    """
    return "turn:" + salted_hmac("turn", f"{game_id} {player_id}", algorithm="sha256").hexdigest()[:20]


def list_bell_topics(change: Change[GameState]) -> list[str]:
    before, game = change.before, change.after
    if game.setup.paper:
        return []
    if before is None or before.status != game.status or (before.turn is None) != (game.turn is None):
        return [bell_topic(player_id) for player_id in game.setup.players]
    if game.turn is None or game.turn == before.turn:
        return []
    return [turn_topic(game.id, game.setup.players[game.turn])]
