"""A tournament's standings as rows for a spreadsheet."""

from collections.abc import Iterator
from fractions import Fraction

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from piquet_site.core.spreadsheets import Value
from tournaments.domain.state import TournamentState
from tournaments.presenters.labels import Entrants
from tournaments.presenters.standings import read_standings

from .results_export import name_distinctly


def in_export_language(subject: str, *, local: bool) -> translation.override:
    """Programs read the results, so those follow the reader's language only where a page's link says `local`."""
    is_fixed = subject == "results" and not local
    return translation.override(settings.LANGUAGE_CODE if is_fixed else translation.get_language())


def standings_rows(t: TournamentState, players: Entrants) -> Iterator[list[Value]]:
    """Yield the standings' rows, with any notes in a last column. Struck-out players follow, with no place."""
    standings = read_standings(t, players)
    names = name_distinctly({key: players[key].name for key in t.entries})
    grouped, noted = (
        bool(standings.groups),
        bool(standings.notes) or any(each.playoff for each in standings.places),
    )

    def explain(player_id: str, *first: str) -> list[str]:
        own = (note.text for note in standings.notes if not note.players or player_id in note.players)
        return [" ".join([*first, *own])] * noted

    headings = [total.name for total in standings.totals] + [column.name for column in standings.columns]
    yield [
        *[_("Group")] * grouped,
        _("Place"),
        _("Team") if t.teams else _("Name"),
        *headings,
        *[_("Note")] * noted,
    ]
    for place in standings.places:
        row = place.row
        totals: dict[str, Value] = {
            "games": row.games,
            "points": Fraction(row.points, 100),
            "average": row.average,
            "boards": Fraction(row.board_points or 0, 100),
        }
        cells: list[Value] = [place.rank, names[row.player]]
        yield [
            *[place.group_name] * grouped,
            *cells,
            *(totals[total.key] for total in standings.totals),
            *(figure.value for figure in row.tie_breaks.values()),
            *explain(row.player, *[f"{place.playoff}."] * bool(place.playoff)),
        ]
    for player in standings.struck_out:
        yield [*[None] * (1 + grouped), names[player.id], *[None] * len(headings), *explain(player.id)]
