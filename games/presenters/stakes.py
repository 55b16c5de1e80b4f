"""What a game means for its players' ratings, for the table."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.models import Player, RatingChange
from accounts.players.services import players_by_id
from accounts.ratings.queries import chance_of, ratings_of
from games.domain.outcome import Outcome
from games.domain.play import GAME
from games.domain.state import GameState
from games.eventlog import store
from games.projections import who_dealt
from games.services import contexts
from games.services.ratings import margin_of


@dataclass(frozen=True)
class Stake:
    player: Player
    #: Before the game.
    rating: str
    chance: int | None
    #: Once the game has been rated, its corrections included.
    change: int | None = None


@dataclass(frozen=True)
class Stakes:
    why_unrated: str = ""
    #: Empty while a finished game waits to be rated.
    seats: tuple[Stake, ...] = ()
    was_corrected: bool = False
    #: In duplicate, the match's result is rated in place of the game's own points.
    follows_match: bool = False


def stakes_of(game_id: str) -> Stakes:
    game = store.load(GAME, game_id)
    duplicate = contexts.read_match_result(game.id, game.setup.context, game.outcome)
    if reason := _why_unrated(game, duplicate):
        return Stakes(reason)
    known = players_by_id(game.setup.players)
    players = [known[player_id] for player_id in game.setup.players]
    if players[0].main_id == players[1].main_id:
        return Stakes(_("Both seats belong to one person."))
    if game.outcome:
        return replace(_settled(game_id, players), follows_match=duplicate is not None)
    first, second = ratings_of(players, game.setup.terms.rule_set).values()
    chance = chance_of(first, second, 0 if game.setup.board_set else who_dealt(game))
    return Stakes(seats=(Stake(players[0], str(first), chance), Stake(players[1], str(second), 100 - chance)))


def _settled(game_id: str, players: list[Player]) -> Stakes:
    lines = list(RatingChange.objects.filter(game_id=game_id).exclude(opponent_id="").reverse())
    seats = [
        Stake(player, str(own[0].rating - own[0].change), own[0].expected, sum(line.change for line in own))
        for player in players
        if (own := [line for line in lines if line.player_id == player.main_id])
    ]
    return Stakes(seats=tuple(seats), was_corrected=any(line.correction for line in lines))


def _why_unrated(game: GameState, duplicate: Outcome | None) -> str:
    if any(game.setup.bots):
        return _("Games against the computer are never rated.")
    if not game.setup.rated:
        is_casual = game.setup.context == contexts.CASUAL
        return _("It is a friendly game.") if is_casual else _("Its event is not rated.")
    if duplicate and not duplicate.has_score:
        return _("Its match was decided by a forfeit.")
    if (
        game.outcome
        and margin_of(game.outcome, was_dealt=bool(game.cards.deal or game.cards.earlier)) is None
    ):
        return _("It was annulled.") if game.outcome.ending == "annulled" else _("It was not played.")
    return ""
