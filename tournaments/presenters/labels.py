"""The names of a tournament's parts, for every page that shows them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy

from games.engine import make_rules
from games.labels.terms import describe_clock, describe_house, name_rule_set
from tournaments.domain import schedule
from tournaments.domain.bracket import find_bracket
from tournaments.domain.plan import Plan
from tournaments.domain.state import TournamentState
from tournaments.models import VENUES, name_formats
from tournaments.pairing import Label, SlotKind
from tournaments.services.entrants import Entrant
from tournaments.services.labels import show_points
from tournaments.standings import Outcome, TieBreak

#: What `entrants_by_id` gives. With these, and an import's `Texts`, no presenter makes a query.
Entrants = Mapping[str, Entrant]
#: Typed text by its id: the names that an imported event gave its groups.
Texts = Mapping[str, str] | None

#: Each tie-break's name, its heading in a narrow column, and what it measures.
_TIE_BREAKS = {
    TieBreak.MARGIN: (
        gettext_lazy("Point margin"),
        gettext_lazy("+/−"),
        gettext_lazy("Points scored at the table, less those conceded."),
    ),
    TieBreak.POINTS_SCORED: (
        gettext_lazy("Points scored"),
        pgettext_lazy("points scored", "For"),
        gettext_lazy("All the points scored at the table."),
    ),
    TieBreak.GAME_VALUES: (
        gettext_lazy("Game values"),
        gettext_lazy("Val"),
        gettext_lazy("What the games won were worth."),
    ),
    TieBreak.BUCHHOLZ: (
        gettext_lazy("Buchholz"),
        gettext_lazy("BH"),
        gettext_lazy("The opponents' points, added up."),
    ),
    TieBreak.BUCHHOLZ_CUT1: (
        gettext_lazy("Buchholz Cut-1"),
        gettext_lazy("BH−1"),
        gettext_lazy("The opponents' points, leaving out a round that was missed, or else the lowest."),
    ),
    TieBreak.SONNEBORN_BERGER: (
        gettext_lazy("Sonneborn-Berger"),
        gettext_lazy("SB"),
        gettext_lazy("Each opponent's points, times the points taken from that match."),
    ),
    TieBreak.HEAD_TO_HEAD: (
        gettext_lazy("Head-to-head"),
        gettext_lazy("H2H"),
        gettext_lazy("Points taken from the players who are still level."),
    ),
}
_OUTCOMES = {
    Outcome.WIN: pgettext_lazy("a player's result in a round", "Won"),
    Outcome.DRAW: pgettext_lazy("a player's result in a round", "Drew"),
    Outcome.LOSS: pgettext_lazy("a player's result in a round", "Lost"),
    Outcome.FORFEIT_WIN: gettext_lazy("Won by forfeit"),
    Outcome.FORFEIT_LOSS: pgettext_lazy("a player's result in a round", "Forfeited"),
    Outcome.BYE: gettext_lazy("Bye"),
    Outcome.HALF_BYE: gettext_lazy("Half bye"),
    Outcome.ABSENT: pgettext_lazy("a player's result in a round", "Absent"),
    Outcome.PENDING: gettext_lazy("No result yet"),
}
_SIT_OUTS = {
    "bye": _OUTCOMES[Outcome.BYE],
    "half-bye": _OUTCOMES[Outcome.HALF_BYE],
    "absent": _OUTCOMES[Outcome.ABSENT],
    "rest": gettext_lazy("Free round"),
}
_STAGES = {
    SlotKind.ROUND_OF: gettext_lazy("Round of %(number)s"),
    SlotKind.QUARTER_FINAL: gettext_lazy("Quarter-final"),
    SlotKind.SEMI_FINAL: gettext_lazy("Semi-final"),
    SlotKind.THIRD_PLACE: gettext_lazy("Third place"),
    SlotKind.FINAL: gettext_lazy("Final"),
    SlotKind.WINNERS_ROUND: gettext_lazy("Winners' round %(number)s"),
    SlotKind.WINNERS_FINAL: gettext_lazy("Winners' final"),
    SlotKind.LOSERS_ROUND: gettext_lazy("Losers' round %(number)s"),
    SlotKind.LOSERS_FINAL: gettext_lazy("Losers' final"),
    SlotKind.RESET_FINAL: gettext_lazy("Second final"),
}
#: Some languages name these by the number of matches, not of players.
_ROUNDS_OF = {16: gettext_lazy("Round of 16"), 32: gettext_lazy("Round of 32")}


@dataclass(frozen=True)
class Column:
    """A tie-break, as a column of the standings."""

    key: TieBreak
    name: str
    heading: str
    meaning: str


@dataclass(frozen=True)
class Total:
    """A column of the standings that comes before the tie-breaks."""

    key: Literal["games", "points", "average", "boards"]
    name: str
    heading: str
    #: Whether it is the one that ranks.
    ranks: bool = False


def list_totals(plan: Plan) -> list[Total]:
    boards = Total("boards", _("Board points"), pgettext("board points", "BP"))
    if plan.stage.needs_teams:
        return [Total("points", boards.name, _("Points"), ranks=True)]
    if plan.team_boards:
        return [Total("points", _("Match points"), pgettext("match points", "MP"), ranks=True), boards]
    by_average = plan.stage.pairs_free_players and plan.ranking == "average"
    totals = [Total("points", _("Points"), _("Points"), ranks=not by_average)]
    if plan.stage.pairs_free_players:
        played = pgettext("number of matches", "Played")
        totals.insert(0, Total("games", played, played))
    return (
        [*totals, Total("average", _("Average"), pgettext("average", "Avg"), ranks=True)]
        if by_average
        else totals
    )


def name_spreadsheets() -> dict[str, str]:
    """Name an event's spreadsheets, by the word in their addresses."""
    return {"standings": _("Standings"), "results": _("Results"), "prizes": _("Prizes")}


def name_download(slug: str, subject: str) -> str:
    return f"{slug}-{slugify(name_spreadsheets()[subject])}"


def name_venue(plan: Plan) -> str:
    return _("Arranged by the players") if plan.by_arrangement else str(VENUES[plan.venue])


def name_tie_break(tie_break: TieBreak) -> str:
    return str(_TIE_BREAKS[tie_break][0])


def describe_tie_break(tie_break: TieBreak) -> Column:
    return Column(tie_break, *map(str, _TIE_BREAKS[tie_break]))


def name_outcome(outcome: Outcome) -> str:
    return str(_OUTCOMES[outcome])


def name_sit_out(why: str) -> str:
    return str(_SIT_OUTS[why])


def name_stage(label: Label) -> str:
    if label.kind is SlotKind.ROUND_OF and label.number in _ROUNDS_OF:
        return str(_ROUNDS_OF[label.number])
    return str(_STAGES[label.kind]) % {"number": label.number}


def name_slots(t: TournamentState) -> dict[str, str]:
    """Name each slot of the bracket, by `Match.slot`. Empty until the bracket has begun."""
    bracket = find_bracket(t)
    return {state.slot.id: name_stage(state.slot.label) for state in bracket.slots} if bracket else {}


def name_round(t: TournamentState, number: int) -> str:
    """Name a round: "Round 3", or once it is published in a stage that names its rounds, "Semi-final"."""
    matches = t.rounds[number - 1].meetings.values() if number <= len(t.rounds) else ()
    slots = [match.slot for match in matches if match.slot]
    if slots and t.plan.stages[-1].names_rounds:
        return name_slots(t)[min(slots, key=lambda slot: slot == "third")]
    return _("Round %(number)s") % {"number": number}


def describe_wait(t: TournamentState) -> str:
    """Say which decision of the organiser's the players are waiting for, if any."""
    return {
        "tie": _("Waiting for the organiser to settle a tie for the playoff."),
        "ruling": _("A result has changed. Waiting for the organiser's ruling."),
    }.get(schedule.find_blocker(t) or "", "")


def describe_format(plan: Plan) -> str:
    """Describe the format, as in "Swiss, 5 rounds, then a knockout of the top 4"."""
    text = str(name_formats()[plan.format])
    if plan.stage.has_chosen_rounds:
        counted = ngettext("%(format)s, %(count)d round", "%(format)s, %(count)d rounds", plan.rounds)
        text = counted % {"format": text, "count": plan.rounds}
    if plan.stage.has_groups:
        text = ngettext("%d group", "%d groups", plan.groups) % plan.groups
    if plan.playoff:
        return _("%(format)s, then a knockout of the top %(top)s") % {"format": text, "top": plan.playoff}
    return text


def describe_match_length(plan: Plan) -> str:
    if plan.best_of and plan.games > 1:
        return _("Best of %d games") % plan.games
    return ngettext("%d game a match", "%d games a match", plan.games) % plan.games


def describe_plan(plan: Plan) -> str:
    """Describe a plan in one line, as in "Swiss, 5 rounds · Online · Classic · No clock"."""
    length = [describe_match_length(plan)] if plan.games > 1 else []
    if boards := plan.team_boards:
        length.insert(0, ngettext("Teams, on %d board", "Teams, on %d boards", boards) % boards)
    terms, house = plan.terms, plan.terms.house
    if plan.duplicate:
        boards = terms.rules.deals or 0
        length.append(ngettext("Duplicate, %d board", "Duplicate, %d boards", boards) % boards)
        house = {name: value for name, value in house.items() if name not in ("deals", "dealer")}
    rules = [name_rule_set(terms.rule_set), *describe_house(make_rules(terms.rule_set, house))]
    clock = [] if plan.venue == "paper" else [describe_clock(terms.clock)]
    venue = [] if plan.stage.takes_challenges else [name_venue(plan)]  # Each challenge's players choose.
    return " · ".join([describe_format(plan), *length, *venue, *rules, *clock])


def describe_scheme(plan: Plan) -> str:
    """Say what results earn, as in "1 for a win, ½ for a draw"."""
    points = {name: show_points(getattr(plan.scheme, name)) for name in ("win", "draw", "bye")}
    if plan.stage.needs_teams:
        return describe_board_points()
    if plan.stage.is_bracket:
        return _("%(win)s for each match won.") % points
    if plan.stage.gives_byes:
        return _("%(win)s for a win, %(draw)s for a draw, %(bye)s for a bye.") % points
    return _("%(win)s for a win, %(draw)s for a draw.") % points


def describe_board_points() -> str:
    return _("1 for each board won, ½ for each drawn.")


def explain_totals(plan: Plan) -> list[tuple[Total, str]]:
    """Say what each column before the tie-breaks measures, unless its heading says it all."""
    meanings = {
        "points": describe_scheme(plan),
        "boards": describe_board_points(),
        "average": ngettext(
            "Points per match. It takes at least %d match to be ranked by it.",
            "Points per match. It takes at least %d matches to be ranked by it.",
            plan.least_games,
        )
        % plan.least_games,
    }
    return [(total, meanings[total.key]) for total in list_totals(plan) if total.key in meanings]
