"""Creating games."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from msgspec import UNSET

from accounts.models import Player
from games import engine
from games.domain import events as e
from games.domain.outcome import GivenUp
from games.domain.play import GAME
from games.domain.terms import Terms
from games.eventlog import store
from piquet_site.core import ids, uptime
from piquet_site.core.transactions import writing

from .play import GameWriter, advance, append_and_advance, commit_seed, keep_seeds


@dataclass(frozen=True)
class NewGame:
    players: tuple[Player, Player]
    terms: Terms
    context: str
    rated: bool = False
    paper: bool = False
    first_dealer: engine.Seat | None = None
    appear_within: int | None = None
    #: From `keep_seed`, for the tables of a duplicate round.
    board_set: str = ""
    #: Only for simulations, which must be repeatable. Whoever knows it knows the cards.
    seed: str | None = None
    #: For practice: the first deal's pack.
    pack: engine.Cards = ()
    #: For a paper game that was played before it was entered.
    totals: tuple[int, int] | None = None
    played_at: datetime | None = None
    given_up: GivenUp | None = None
    id: str = field(default_factory=ids.new_id)


def create_games(games: Sequence[NewGame], *, actor: str = "") -> None:
    """Create games. Any number take the queries of one."""
    era = 0 if all(game.paper for game in games) else uptime.current_era()
    given = {game.id: game.seed for game in games if not (game.paper or game.board_set)}
    with writing(savepoint=False):
        seeds = dict(zip(given, keep_seeds(list(given.values())), strict=True))
        openings = {game.id: partial(_open, game, era, seeds.get(game.id, "")) for game in games}
        store.start_many(GAME, dict(openings), actor=actor)


def _open(game: NewGame, era: int, seed_hash: str, writer: GameWriter) -> None:
    first, second = game.players
    writer.append(
        e.GameCreated(
            players=(first.id, second.id),
            bots=(first.bot, second.bot),
            terms=game.terms,
            rules_version=engine.RULES_VERSION,
            context=game.context,
            rated=game.rated and not (first.bot or second.bot),
            paper=game.paper,
            first_dealer=game.first_dealer,
            appear_within=None if game.paper else game.appear_within,
            board_set=game.board_set,
            era=era,
            pack=game.pack or UNSET,
        )
    )
    if not game.paper:
        commit_seed(writer, seed_hash)
        advance(writer)
    if game.totals:
        append_and_advance(
            writer, e.ResultEntered(game.totals, played_at=game.played_at, given_up=game.given_up)
        )
