"""The standings as they are shown. `tournaments/parts/standings.html` draws them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tournaments.domain.bracket import find_bracket
from tournaments.domain.playoff import find_qualifiers, find_tie
from tournaments.domain.standings import find_standings, find_struck_out, rank_table
from tournaments.domain.state import TournamentState
from tournaments.pairing import Status
from tournaments.services.entrants import Entrant, entrants_by_id
from tournaments.services.labels import name_groups, show_number, show_points
from tournaments.standings import Row, TieBreak

from .groups import label_group
from .labels import Column, Entrants, Texts, Total, describe_tie_break, list_totals, name_stage
from .notes import Note, list_notes


@dataclass(frozen=True)
class Place:
    #: Where teams play, a team.
    player: Entrant
    row: Row
    withdrawn: bool
    #: How they fared in a playoff, such as "Final: won".
    playoff: str = ""
    #: Such as "Group A".
    group: str = ""
    #: Such as "A".
    group_name: str = ""
    #: They have gone through from their group, or would as it stands.
    through: bool = False
    #: The columns that come before the tie-breaks.
    shown: Sequence[Total] = ()

    @property
    def rank(self) -> int:
        return self.row.rank

    @property
    def points(self) -> str:
        return show_points(self.row.points)

    @property
    def score(self) -> str:
        """The figure that ranks them: their average where that counts, else their points."""
        return self.points if self.row.average is None else number_format(f"{float(self.row.average):.2f}")

    @property
    def totals(self) -> list[tuple[Total, str]]:
        values = {
            "games": str(self.row.games),
            "points": self.points,
            "average": self.score,
            "boards": show_points(self.row.board_points or 0),
        }
        return [(total, values[total.key]) for total in self.shown]

    @property
    def figures(self) -> list[tuple[TieBreak, str]]:
        return [(key, show_number(figure.value)) for key, figure in self.row.tie_breaks.items()]


@dataclass(frozen=True)
class Table:
    name: str
    places: list[Place]


@dataclass(frozen=True)
class Standings:
    slug: str
    #: The tie-breaks.
    columns: list[Column]
    #: Everybody. While `is_by_group`, they come group by group and are ranked within it.
    places: list[Place]
    #: Those who left a round robin early, and have no place.
    struck_out: list[Entrant]
    notes: list[Note]
    totals: list[Total]
    #: Every entrant, and every player of a team.
    players: Entrants
    of_teams: bool = False
    #: Each group's own table, which a knockout does not change.
    groups: list[Table] = field(default_factory=list)
    is_by_group: bool = False

    @property
    def tables(self) -> list[Table]:
        """What to show: one table, or one for each group, after the final places once there are any."""
        if not self.groups:
            return [Table("", self.places)]
        return self.groups if self.is_by_group else [Table(_("Final places"), self.places), *self.groups]


def read_standings(t: TournamentState, players: Entrants | None = None, texts: Texts = None) -> Standings:
    """Build the standings, with no query if the entrants are given."""
    players = entrants_by_id(t) if players is None else players
    # Leaving a drop-in is only going home.
    withdrawn = set() if t.plan.stage.pairs_free_players else t.withdrawn
    playoff, totals, bracket = _describe_playoff(t), list_totals(t.plan), find_bracket(t)
    names = name_groups(t, texts)
    through = _find_through(t) if names else set()

    def list_places(rows: Sequence[Row], *, by_group: bool) -> list[Place]:
        places = [
            Place(
                players[row.player],
                row,
                row.player in withdrawn,
                "" if by_group else playoff.get(row.player, ""),
                label_group(names[row.group]) if row.group else "",
                names.get(row.group, ""),
                by_group and row.player in through,
                totals,
            )
            for row in rows
        ]
        if not t.parent:  # In a league the order within a shared place decides who moves.
            places.sort(key=lambda place: (-t.entries[place.player.id].rating, place.player.name_key))
            places.sort(key=lambda place: (place.row.group * by_group, place.rank))
        return places

    rows, struck_out = find_standings(t), find_struck_out(t)
    grouped = list_places(rank_table(t, None), by_group=True) if names else []
    is_by_group = bool(names) and not (bracket and (bracket.placings or t.ended_early))
    return Standings(
        t.slug,
        [describe_tie_break(key) for key in dict.fromkeys(t.plan.stage.tie_breaks)],
        grouped if is_by_group else list_places(rows, by_group=False),
        [players[player] for player in struck_out],
        list(list_notes(t, rows, struck_out, players)),
        totals,
        players,
        of_teams=bool(t.plan.team_boards),
        groups=[Table(name, list(own)) for name, own in groupby(grouped, key=lambda place: place.group)],
        is_by_group=is_by_group,
    )


def _find_through(t: TournamentState) -> set[str]:
    """Find who has gone through, or else who would now. Nobody is marked who is level with one who would not."""
    if t.bracket_seeds or t.status != "running" or not t.plan.playoff:
        return set(t.bracket_seeds)
    rows, chosen, tie = rank_table(t, None), set(find_qualifiers(t)), find_tie(t)
    left_out = {(row.group, row.rank) for row in rows if row.player not in chosen}
    begun = {row.group for row in rows if row.games}
    clear = {row.player for row in rows if row.group in begun and (row.group, row.rank) not in left_out}
    return clear.difference(tie.players if tie else ())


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
