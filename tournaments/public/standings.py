"""The standings as they are shown. `tournaments/parts/standings.html` draws them."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from accounts.models import Player
from accounts.players.services import players_by_id
from tournaments.conduct.state import TournamentState
from tournaments.conduct.table import find_standings
from tournaments.conduct.words import show_number, show_points
from tournaments.standings import Row, TieBreak

from . import words

_ranked: deque[tuple[TournamentState, list[Row]]] = deque(maxlen=4)


@dataclass(frozen=True)
class Column:
    key: TieBreak
    name: str
    heading: str
    meaning: str


@dataclass(frozen=True)
class Place:
    player: Player
    row: Row
    withdrawn: bool

    @property
    def rank(self) -> int:
        return self.row.rank

    @property
    def points(self) -> str:
        return show_points(self.row.points)

    @property
    def figures(self) -> list[tuple[TieBreak, str]]:
        return [(key, show_number(figure.value)) for key, figure in self.row.tie_breaks.items()]


@dataclass(frozen=True)
class Standings:
    slug: str
    columns: list[Column]
    places: list[Place]

    def place_of(self, player_id: str) -> Place | None:
        return next((place for place in self.places if place.player.id == player_id), None)


def read_standings(t: TournamentState, players: Mapping[str, Player] | None = None) -> Standings:
    """One query, or none if the entrants are given."""
    players, withdrawn = players or players_by_id(t.entries), t.withdrawn
    columns = [
        Column(key, words.name_tie_break(key), words.abbreviate_tie_break(key), words.describe_tie_break(key))
        for key in dict.fromkeys(() if t.plan.is_knockout else t.plan.tie_breaks)
    ]
    places = [Place(players[row.player], row, row.player in withdrawn) for row in _rank(t)]
    return Standings(t.slug, columns, places)


def _rank(t: TournamentState) -> list[Row]:
    """Each result has every open page ask at once. The store gives them one state, so it is ranked once."""
    rows = next((rows for state, rows in _ranked.copy() if state is t), None)
    if rows is None:
        _ranked.append((t, rows := find_standings(t)))
    return rows
