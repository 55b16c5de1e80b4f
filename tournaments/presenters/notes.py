"""Notes that explain the standings. Every page, printout and export shows them beside the table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.domain.bracket import find_bracket
from tournaments.domain.playoff import list_deciding_rulings
from tournaments.domain.state import TournamentState
from tournaments.pairing import BracketState, Status
from tournaments.standings import Row, TieBreak

from .labels import Entrants, name_slots
from .scores import describe_upheld


@dataclass(frozen=True)
class Note:
    text: str
    #: The ids of the players it concerns. Empty if it concerns the whole table.
    players: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text


def list_notes(
    t: TournamentState, rows: Sequence[Row], struck_out: Iterable[str], players: Entrants
) -> Iterator[Note]:
    if t.ended_early:
        yield Note(_("The tournament ended early. Matches that were not played count for nobody."))
    for player in struck_out:
        text = _("%(name)s left before half way, so their results are struck out and count for nobody.")
        yield Note(text % {"name": players[player]}, (player,))
    if not all(row.qualified for row in rows):
        text = ngettext(
            "Players with no result come last.",
            "Players with fewer than %(count)d results come last, whatever their average.",
            t.plan.least_games,
        )
        yield Note(
            text % {"count": t.plan.least_games}, tuple(row.player for row in rows if not row.qualified)
        )
    if {TieBreak.MARGIN, TieBreak.POINTS_SCORED}.intersection(t.plan.stage.tie_breaks) and (
        unknown := tuple(row.player for row in rows if any(line.lacks_totals for line in row.lines))
    ):
        yield Note(_("Games with no totals add nothing to the point margin or to points scored."), unknown)
    yield from _list_qualifying_notes(t, players)
    if bracket := find_bracket(t):
        yield from _list_bracket_notes(t, bracket, players)
    placed = t.bracket_seeds if t.finished_at else ()
    if held := tuple(row.player for row in rows if row.held_back and row.player not in placed):
        text = _("Placed after players on equal points, for forfeiting or leaving: %(names)s.")
        yield Note(text % {"names": list_names(held, players)}, held)


def explain_no_winner(bracket: BracketState) -> str:
    """Say why a finished bracket has no winner. Empty if it has one, or is unfinished."""
    if not bracket.placings or bracket.placings[0][0] == 1:
        return ""
    if any(state.slot.winner_place == 1 and state.status is Status.DECIDED for state in bracket.slots):
        return _("Nobody takes first place: both players forfeited the final.")
    return _("Nobody takes first place: forfeits left nobody to play the final.")


def _list_qualifying_notes(t: TournamentState, players: Entrants) -> Iterator[Note]:
    sentences = {
        "lots": _("A tie for the playoff was settled by lots, for %(through)s and against %(out)s."),
        "game": _("A tie for the playoff was settled by play, for %(through)s and against %(out)s."),
        "choice": _(
            "A tie for the playoff was settled by the organiser, for %(through)s and against %(out)s."
        ),
    }
    for ruling in list_deciding_rulings(t):
        names = {"through": list_names(ruling.through, players), "out": list_names(ruling.out, players)}
        yield Note(sentences[ruling.method] % names, (*ruling.through, *ruling.out))
    if t.passed_over and t.bracket_seeds:
        text = _(
            "A result changed after the playoff began. It stands by the organiser's ruling, without %(names)s."
        )
        yield Note(text % {"names": list_names(t.passed_over, players)}, t.passed_over)


def _list_bracket_notes(t: TournamentState, bracket: BracketState, players: Entrants) -> Iterator[Note]:
    if t.plan.playoff and bracket.finished:
        count = len(t.bracket_seeds)
        text = ngettext(
            "The playoff decided the top place. It earns no points.",
            "The playoff decided the top %(count)d places. It earns no points.",
            count,
        )
        yield Note(text % {"count": count}, t.bracket_seeds)
    if t.ended_early and not bracket.finished:
        yield Note(
            _("The playoff was not finished. Those still in it come first, in the order of the table.")
            if t.plan.playoff
            else _("The knockout was not finished. Those still in it come first, the unbeaten ahead.")
        )
    if text := explain_no_winner(bracket):
        yield Note(text)
    stages = name_slots(t)
    for match in t.meetings:
        if ruling := describe_upheld(t, match, players):
            text = _("%(stage)s, %(first)s against %(second)s: %(ruling)s")
            first, second = (players[player] for player in match.players)
            values = {"stage": stages[match.slot], "first": first, "second": second, "ruling": ruling}
            yield Note(text % values, match.players)


def list_names(ids: Iterable[str], players: Entrants) -> str:
    """Join these players' names, in alphabetical order."""
    return ", ".join(each.name for each in sorted(map(players.__getitem__, ids), key=lambda p: p.name_key))
