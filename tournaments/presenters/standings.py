"""The standings as they are shown. `tournaments/parts/standings.html` draws them."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players.services import players_by_id
from tournaments.domain.bracket import find_bracket
from tournaments.domain.standings import find_standings, find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.pairing import Status
from tournaments.services.labels import show_number, show_points
from tournaments.standings import Row, TieBreak

from .labels import Column, describe_tie_break, name_stage
from .notes import Note, list_notes


@dataclass(frozen=True)
class Place:
    player: Player
    row: Row
    withdrawn: bool
    #: How they fared in a playoff, such as "Final: won".
    playoff: str = ""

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
    #: Those who left a round robin early, and have no place.
    struck_out: list[Player]
    notes: list[Note]


def read_standings(t: TournamentState, players: Mapping[str, Player] | None = None) -> Standings:
    """Build the standings in one query, or none if the entrants are given."""
    players, withdrawn = players or players_by_id(t.entries), t.withdrawn
    columns = [describe_tie_break(key) for key in dict.fromkeys(t.plan.stage.tie_breaks)]
    rows, struck_out = find_standings(t), find_struck_out(t)
    playoff = _describe_playoff(t)
    places = [
        Place(players[row.player], row, row.player in withdrawn, playoff.get(row.player, "")) for row in rows
    ]
    if not t.parent:  # In a league the order within a shared place decides who moves.
        places.sort(key=lambda place: (place.rank, -t.entries[place.player.id].rating, place.player.name_key))
    notes = list(list_notes(t, rows, struck_out, players))
    return Standings(t.slug, columns, places, [players[player] for player in struck_out], notes)


def _describe_playoff(t: TournamentState) -> dict[str, str]:
    """Describe how far each player got in the playoff, by their last match."""
    bracket = find_bracket(t) if t.plan.playoff else None
    reached = {}
    for state in bracket.slots if bracket else ():
        for player in filter(None, state.players):
            if state.status in (Status.WAITING, Status.READY):
                text = _("%(stage)s: not played") if t.ended_early else _("%(stage)s: to play")
            elif player == state.winner:
                text = _("%(stage)s: won")
            else:
                text = _("%(stage)s: lost") if state.winner else _("%(stage)s: forfeited")
            reached[player] = text % {"stage": name_stage(state.slot.label)}
    return reached
