"""A player's open games, challenges and rating stakes, for the home page, the play page and the table."""

from dataclasses import dataclass

from django import template

from accounts.models import Player
from accounts.talk.silences import find_blocked
from games.models import Challenge, Game
from games.presenters.stakes import stakes_of
from games.services import challenges, contexts

register = template.Library()

register.simple_tag(challenges.find_rematch)
register.simple_tag(challenges.read_note)
register.simple_tag(stakes_of)


@dataclass(frozen=True)
class OpenGames:
    #: Each game with its opponent: those that wait for this player, and the rest.
    to_move: list[tuple[Game, Player]]
    others: list[tuple[Game, Player]]
    received: list[Challenge]
    sent: list[Challenge]


@register.simple_tag
def find_open_games(player_id: str) -> OpenGames:
    found = OpenGames([], [], [], [])
    for game in Game.objects.of(player_id).unfinished().filter(paper=False).with_players():
        opponent = game.second if game.first_id == player_id else game.first
        # A tournament announces its own games that have yet to begin.
        to_begin = game.status == Game.Status.WAITING and game.context == contexts.CASUAL
        if to_begin or game.to_move_id == player_id:
            found.to_move.append((game, opponent))
        elif game.status == Game.Status.PLAYING:
            found.others.append((game, opponent))
    offers = list(Challenge.objects.of(player_id).open())
    blocked = find_blocked(player_id) if offers else set()
    for offer in offers:
        if offer.challenger_id not in blocked:
            (found.sent if offer.challenger_id == player_id else found.received).append(offer)
    return found
