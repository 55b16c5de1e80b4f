"""What makes a tournament duplicate, and how its rounds are scored."""

from msgspec.structs import replace

from tournaments.standings.boards import Comparison, compare_tables

from .matches import Match
from .plan import Plan
from .state import Round

#: With two tables, each result would only be the other's opposite.
LEAST_TABLES = 3
USUAL_BOARDS, MOST_BOARDS = 4, 24


def as_duplicate(plan: Plan, boards: int = USUAL_BOARDS) -> Plan:
    """Make each match of a plan one game of so many boards."""
    house = {name: value for name, value in plan.terms.house.items() if name != "target"} | {"deals": boards}
    if plan.terms.rules.dealer != "alternate":
        house["dealer"] = "alternate"
    return replace(plan, duplicate=True, games=1, best_of=False, terms=replace(plan.terms, house=house))


def compare_round(each: Round, plan: Plan) -> dict[int, dict[int, Comparison]]:
    """Compare by table and board. Forfeits, annulled games and voided boards stay out of the means."""
    margins = {
        table: [points and points[0] - points[1] for points in boards.points]
        for table, match in each.matches.items()
        if (boards := match.boards_played)
    }
    return compare_tables(margins, plan.board_cap)


def rescored(each: Round, plan: Plan) -> Round:
    """Score the whole round once all its games are in, as one table's result moves the means of all."""
    if not each.boards_seed or any(match.open_game for match in each.matches.values()):
        return each
    compared = compare_round(each, plan)
    scored = {
        table: replace(match, lead=_find_lead(match, compared.get(table, {})))
        for table, match in each.matches.items()
    }
    return replace(each, matches=each.matches | scored)


def _find_lead(match: Match, compared: dict[int, Comparison]) -> int:
    if (boards := match.boards_played) is None:
        return 0
    if not compared:  # A table left on its own is decided by its own points.
        return boards.adjustment + sum(points[0] - points[1] for points in boards.points if points)
    return boards.adjustment + sum(board.result for board in compared.values())
