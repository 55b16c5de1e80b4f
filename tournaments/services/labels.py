"""Points, blockers and pairing faults in words."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.eventlog.texts import read_texts
from piquet_site.core.errors import translate
from piquet_site.core.languages import join_with_and
from tournaments.domain.draw import find_field_problem, least_players
from tournaments.domain.matches import Match
from tournaments.domain.schedule import Blocker
from tournaments.domain.state import TournamentState
from tournaments.pairing import Fault, FaultKind
from tournaments.standings import Row

from .entrants import entrants_by_id


def show_number(value: Fraction) -> str:
    """Format a number as 3, 3½ or 3.25, with the reader's decimal mark."""
    if value.denominator == 2 and value > 0:
        return f"{int(value) or ''}½"
    return number_format(f"{float(value):.2f}".rstrip("0").rstrip(".")).replace("-", "−")


def show_points(hundredths: int) -> str:
    return show_number(Fraction(hundredths, 100))


def summarise_row(row: Row, name: str, groups: Mapping[int, str]) -> dict[str, Any]:
    """Give a row as the commands print it in JSON, with only the keys that apply to its format."""
    summary: dict[str, Any] = {"rank": row.rank, "name": name, "points": row.points / 100}
    if row.group:
        summary["group"] = groups[row.group]
    if row.board_points is not None:
        summary["board_points"] = row.board_points / 100
    if row.average is not None:
        summary |= {"average": float(row.average), "games": row.games}
    return summary


def describe_missing(t: TournamentState, matches: Sequence[Match]) -> str:
    current = t.current_round
    tables = [
        str(m.table)
        if not t.plan.has_rounds or (current and m.round == current.number)
        else _("%(table)s (round %(round)s)") % {"table": m.table, "round": m.round}
        for m in sorted(matches, key=lambda m: (m.round if t.plan.has_rounds else 0, m.table))
    ]
    waiting = ngettext("Table %s has no result yet.", "Tables %s have no result yet.", len(tables))
    return waiting % join_with_and(tables)


def describe_blocker(t: TournamentState, blocker: Blocker) -> str:
    if blocker == "results":
        return describe_missing(t, t.unfinished)
    if blocker == "too-few" and (problem := find_field_problem(t)):
        return translate(problem)
    return {
        "no-rounds": _("This event has no rounds."),
        "over": _("This tournament is over."),
        "tie": _("Players are level for the last place in the playoff. An organiser must settle that first."),
        "ruling": _(
            "Later matches were paired on a result that has changed. An organiser must rule on them first."
        ),
        "no-more": _("Every round has been played."),
        "too-few": (
            _("Pairing needs at least %d teams.")
            if t.plan.team_boards
            else _("Pairing needs at least %d players.")
        )
        % least_players(t),
    }[blocker]


def describe_faults(faults: Sequence[Fault], t: TournamentState) -> list[str]:
    players = entrants_by_id(t) if faults else {}
    return [
        _word_fault(fault)
        % {
            "first": players[fault.players[0]],
            "second": players[fault.players[-1]],
            "rounds": ", ".join(map(str, fault.rounds)),
        }
        for fault in faults
    ]


def _word_fault(fault: Fault) -> str:
    return {
        FaultKind.REMATCH: ngettext(
            "%(first)s and %(second)s met in round %(rounds)s.",
            "%(first)s and %(second)s met in rounds %(rounds)s.",
            len(fault.rounds),
        ),
        FaultKind.SECOND_BYE: ngettext(
            "%(first)s had the bye in round %(rounds)s.",
            "%(first)s had the bye in rounds %(rounds)s.",
            len(fault.rounds),
        ),
        FaultKind.KEPT_APART: _("%(first)s and %(second)s were to be kept apart."),
        FaultKind.PAIRED_TWICE: _("%(first)s is paired twice."),
    }[fault.kind]


def with_label(label: object, value: object) -> str:
    """Write "Best junior: Ann", with the reader's punctuation."""
    return _("%(label)s: %(value)s") % {"label": label, "value": value}


def name_groups(t: TournamentState, texts: Mapping[str, str] | None = None) -> dict[int, str]:
    """Name each group by its number. Only an import's own names take a query, unless `texts` has them."""
    if t.group_names:
        texts = read_texts(t.group_names) if texts is None else texts
        return {number: texts[name.id] for number, name in enumerate(t.group_names, 1)}
    letters = [*ascii_uppercase, *(first + second for first in "AB" for second in ascii_uppercase)]
    return dict(enumerate(letters[: t.plan.groups if t.plan.stage.has_groups else 0], 1))
