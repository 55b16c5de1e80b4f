"""One board of a duplicate round: its cards, and what every table made of them."""

from django.utils.translation import gettext as _

from games import engine
from games.domain.shuffle import shuffled
from games.eventlog.events import Value
from piquet_site.core.errors import Forbidden, NotFound
from tournaments.domain.duplicate import compare_round
from tournaments.domain.state import Round, TournamentState


class BoardLine(Value, frozen=True):
    """Figures are from elder's seat. They are null where the board was not played out, or was voided."""

    table: int
    elder: str
    younger: str
    game: str | None
    points: tuple[int, int] | None
    #: Elder's margin at the other tables.
    mean: int | None
    #: Elder's margin less that mean, within the cap. Younger's result is its opposite.
    result: int | None


class DuplicateBoard(Value, frozen=True):
    round: int
    number: int
    elder: engine.Cards
    younger: engine.Cards
    #: From the top.
    stock: engine.Cards
    seed: str
    #: Elder's best result first.
    lines: list[BoardLine]


def list_boards(t: TournamentState, each: Round) -> range:
    """List the numbers of a round's boards. There are none until its seed is released."""
    return range(1, (t.plan.terms.rules.deals or 0) + 1 if each.boards_seed else 1)


def read_board(t: TournamentState, round_number: int, number: int) -> DuplicateBoard:
    each = t.rounds[round_number - 1] if 1 <= round_number <= len(t.rounds) else None
    if each and each.board_set and not each.boards_seed:
        raise Forbidden("boards-in-play", _("The boards are shown once every table has finished the round."))
    if each is None or number not in list_boards(t, each):
        raise NotFound("no-such-board", _("There is no such board."))
    # The first seat deals the first board.
    elder, sign = number % 2, -1 if number % 2 else 1
    compared, lines = compare_round(each, t.plan), []
    for table, match in each.matches.items():
        played = match.boards_played.points if match.boards_played else ()
        points = played[number - 1] if number <= len(played) else None
        comparison = compared.get(table, {}).get(number)
        lines.append(
            BoardLine(
                table=table,
                elder=match.players[elder],
                younger=match.players[1 - elder],
                game=match.games[-1].id if match.games else None,
                points=points and (points[elder], points[1 - elder]),
                mean=sign * comparison.mean if comparison else None,
                result=sign * comparison.result if comparison else None,
            )
        )
    lines.sort(key=lambda line: (line.result is None, -(line.result or 0)))
    pack = shuffled(t.plan.terms.rules.pack, each.boards_seed, (), number - 1)
    return DuplicateBoard(round_number, number, *engine.split_pack(pack), each.boards_seed, lines)
