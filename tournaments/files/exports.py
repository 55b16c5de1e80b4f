"""A tournament as rows for a spreadsheet. The headings are fixed words, so that a results file imports again."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from tournaments.domain.events import SitOut
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import TournamentState
from tournaments.presenters.labels import Entrants
from tournaments.presenters.scores import describe_struck_out, describe_upheld, score_of
from tournaments.presenters.standings import read_standings

from .sheets import Outcome
from .sheets.writer import Value

#: By the seat that wins.
FORFEITS = {0: Outcome.SECOND_FORFEITS, 1: Outcome.FIRST_FORFEITS, None: Outcome.BOTH_FORFEIT}
SIT_OUTS: dict[SitOut, Outcome] = {"bye": Outcome.BYE, "half-bye": Outcome.HALF_BYE, "absent": Outcome.ABSENT}

#: Round, players' ids, their scores, and the outcome: a row of a results file.
Result = tuple[int, str, str | None, tuple[int, int] | None, Outcome]


def list_results(t: TournamentState) -> Iterator[Result]:
    """Yield every result and bye. Matches that have no result yet are left out."""
    for each in t.rounds:
        for match in each.matches.values():
            if score := score_of(t, match):
                yield each.number, *match.players, score, Outcome.PLAYED
            elif (result := t.result_of(match)) and not result.played:
                yield each.number, *match.players, None, FORFEITS[result.winner]
        for player, why in each.sheet.sit_outs.items():
            if why in SIT_OUTS:
                yield each.number, player, None, None, SIT_OUTS[why]


def results_rows(t: TournamentState, players: Mapping[str, Player]) -> Iterator[list[Value]]:
    """Yield the results' rows. If any match is struck out or overruled, a last column says so."""
    names, struck_out = _distinct_names(t, players), find_struck_out(t)
    notes = {
        (match.round, match.players[0]): note
        for match in t.matches
        if (note := describe_struck_out(match, players, struck_out) or describe_upheld(t, match, players))
    }
    noted = ["note"] if notes else []
    yield ["round", "first", "second", "first_score", "second_score", "outcome", "date", *noted]
    for number, first, second, score, outcome in list_results(t):
        day = timezone.localdate(t.plan.starts_at if t.plan.imported else t.rounds[number - 1].published_at)
        row = [number, names[first], names.get(second or ""), *(score or (None, None)), outcome.value, day]
        yield [*row, notes.get((number, first))] if notes else row


def standings_rows(t: TournamentState, players: Entrants) -> Iterator[list[Value]]:
    """Yield the standings' rows, with any notes in a last column. Struck-out players follow, with no place."""
    standings, names = read_standings(t, players), _distinct_names(t, players)
    grouped, noted = (
        bool(standings.groups),
        bool(standings.notes) or any(each.playoff for each in standings.places),
    )

    def explain(player_id: str, *first: str) -> list[str]:
        own = (note.text for note in standings.notes if not note.players or player_id in note.players)
        return [" ".join([*first, *own])] * noted

    headings = [each.name for each in (*standings.totals, *standings.columns)]
    yield [
        *[_("Group")] * grouped,
        _("Place"),
        _("Team") if t.teams else _("Name"),
        *headings,
        *[_("Note")] * noted,
    ]
    for place in standings.places:
        row = place.row
        totals = {
            "games": row.games,
            "points": Fraction(row.points, 100),
            "average": row.average,
            "boards": Fraction(row.board_points or 0, 100),
        }
        yield [
            *[place.group_name] * grouped,
            *(place.rank, names[row.player]),
            *(totals[total.key] for total in standings.totals),
            *(figure.value for figure in row.tie_breaks.values()),
            *explain(row.player, *[f"{place.playoff}."] * bool(place.playoff)),
        ]
    for player in standings.struck_out:
        yield [*[None] * (1 + grouped), names[player.id], *[None] * len(headings), *explain(player.id)]


def _distinct_names(t: TournamentState, players: Entrants) -> dict[str, str]:
    """Give each player a different name, numbering namesakes, since a file knows players by name alone."""
    names: dict[str, str] = {}
    taken = set()
    for player_id in t.entries:
        name, number = players[player_id].name, 1
        while name.casefold() in taken:
            number += 1
            name = f"{players[player_id].name} ({number})"
        taken.add(name.casefold())
        names[player_id] = name
    return names
