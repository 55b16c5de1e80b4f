from argparse import ArgumentParser
from fractions import Fraction
from typing import Any

from django.core.management import CommandError
from rich.table import Column, Table

from games.eventlog import store
from piquet_site.core import commands
from tournaments.domain.evolve import TOURNAMENT
from tournaments.domain.standings import rank_table
from tournaments.domain.state import TournamentState
from tournaments.models import Tournament
from tournaments.presenters.standings import Standings, read_standings
from tournaments.services.labels import name_groups, show_number, summarise_row
from tournaments.standings import TieBreak

_ALWAYS_GIVEN = (TieBreak.BUCHHOLZ, TieBreak.BUCHHOLZ_CUT1, TieBreak.SONNEBORN_BERGER)
_TOTALS = {
    "group": "Group",
    "games": "Played",
    "points": "Points",
    "average": "Average",
    "board_points": "Boards",
}


class Command(commands.Command):
    help = "Show a tournament's standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="The last part of the tournament's address.")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, slug: str, json: bool, **options: Any) -> None:
        tournament = Tournament.objects.filter(slug=slug).first() if slug.isascii() else None
        if tournament is None:
            raise CommandError(f"There is no tournament at {slug!r}.")
        t = store.load(TOURNAMENT, tournament.id)
        standings = read_standings(t)
        notes = [note.text for note in standings.notes]
        if json:
            self.print_json({"standings": _describe(t, standings)} | ({"notes": notes} if notes else {}))
        else:
            self.console.print(_tabulate(t, standings))
            for note in notes:
                self.console.print(note, soft_wrap=True)


def _describe(t: TournamentState, standings: Standings) -> list[dict[str, Any]]:
    """List the places with their tie-breaks. One that its format does not have is null."""
    keys = dict.fromkeys([*_ALWAYS_GIVEN, *(column.key for column in standings.columns)])
    offered = [key for key in keys if key in t.plan.stage.allowed_tie_breaks and key in _ALWAYS_GIVEN]
    chess = {row.player: row.tie_breaks for row in rank_table(t, tuple(offered))}
    rows, groups = [], name_groups(t)
    for place in standings.places:
        figures = {**chess.get(place.player.id, {}), **place.row.tie_breaks}
        values = {key.value: float(figures[key].value) if key in figures else None for key in keys}
        rows.append(summarise_row(place.row, place.player.name, groups) | values)
    return rows


def _tabulate(t: TournamentState, standings: Standings) -> Table:
    groups = name_groups(t)
    rows = [summarise_row(place.row, place.player.name, groups) for place in standings.places]
    totals = [key for key in _TOTALS if key == "points" or any(key in row for row in rows)]
    names = [*(_TOTALS[key] for key in totals), *(column.name for column in standings.columns)]
    table = Table(
        Column("Place", justify="right"),
        "Team" if t.plan.team_boards else "Player",
        *(Column(name, justify="right") for name in names),
        box=None,
    )
    for place, row in zip(standings.places, rows, strict=True):
        figures = (row[key] if key == "group" else show_number(Fraction(row[key])) for key in totals)
        table.add_row(str(place.rank), row["name"], *figures, *(text for _, text in place.figures))
    return table
