"""Each player's card: the results as that player saw them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from .results import Forfeit, Pending, Result, Scheme, SitOut, Unpaired


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"
    BYE = "bye"
    HALF_BYE = "half_bye"
    ABSENT = "absent"
    PENDING = "pending"


@dataclass(frozen=True)
class RoundResult:
    """One round of one player: a term of their points, in hundredths, and a cell of the crosstable."""

    round: int
    outcome: Outcome
    opponent: str | None = None
    points: int = 0
    scored: int = 0
    conceded: int = 0
    game_value: int = 0
    #: It was not played, and its scores are those that the tie-breaks take in place of a result.
    stand_in: bool = False
    #: See `Played`.
    cut_short: bool = False
    lacks_totals: bool = False
    board_points: int = 0
    boards_forfeited: int = 0

    @property
    def played(self) -> bool:
        return self.outcome in (Outcome.WIN, Outcome.DRAW, Outcome.LOSS)


Card = tuple[RoundResult, ...]


def fill_cards(
    players: Sequence[str], results: Iterable[Result], scheme: Scheme, *, absences: bool, boards: int = 0
) -> dict[str, Card]:
    """Make each player's card. With `absences`, a player who is not named in a round was absent from it."""
    lines: dict[str, dict[int, RoundResult]] = {player: {} for player in players}
    for result in results:
        for player, line in _split(result, scheme, 100 * boards):
            if player not in lines:
                raise ValueError(f"{player} has a result in round {line.round} but is not in the field.")
            if line.round in lines[player]:
                raise ValueError(f"{player} has two results in round {line.round}.")
            lines[player][line.round] = line
    if absences:
        rounds = {number for card in lines.values() for number in card}
        for card in lines.values():
            card.update({number: RoundResult(number, Outcome.ABSENT) for number in rounds - card.keys()})
    return {player: tuple(card[number] for number in sorted(card)) for player, card in lines.items()}


def add_points(card: Card) -> int:
    return sum(line.points for line in card)


def _split(result: Result, scheme: Scheme, every_board: int) -> Iterator[tuple[str, RoundResult]]:
    if isinstance(result, Unpaired):
        points = {SitOut.BYE: scheme.bye, SitOut.HALF_BYE: scheme.half_bye}.get(result.reason, 0)
        boards = {SitOut.BYE: every_board, SitOut.HALF_BYE: every_board // 2}.get(result.reason, 0)
        yield (
            result.player,
            RoundResult(result.round, Outcome(result.reason), None, points, board_points=boards),
        )
        return
    for seat, (player, opponent) in enumerate([(result.first, result.second), (result.second, result.first)]):
        if isinstance(result, Pending):
            yield player, RoundResult(result.round, Outcome.PENDING, opponent)
            continue
        won = result.winner == player
        points = scheme.win if won else 0
        if isinstance(result, Forfeit):
            outcome = Outcome.FORFEIT_WIN if won else Outcome.FORFEIT_LOSS
            yield player, RoundResult(result.round, outcome, opponent, points, board_points=every_board * won)
            continue
        outcome = Outcome.WIN if won else Outcome.LOSS
        if result.winner is None:
            outcome, points = Outcome.DRAW, scheme.draw
        scored, conceded = result.scores[seat], result.scores[1 - seat]
        line = RoundResult(
            result.round,
            outcome,
            opponent,
            points,
            scored,
            conceded,
            result.values[seat],
            cut_short=result.cut_short,
            lacks_totals=result.lacks_totals,
            board_points=result.boards[seat],
            boards_forfeited=result.boards_forfeited[seat],
        )
        yield player, line
