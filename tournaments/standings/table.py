"""The ranked table of a Swiss or a round robin."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from .cards import Card, Outcome, RoundResult, add_points, fill_cards
from .forfeits import count_forfeits, score_forfeits
from .head_to_head import score_head_to_head, split_head_to_head
from .results import Result, Scheme
from .tie_breaks import Figure, TieBreak, TieBreakCalculator, list_tie_breaks


@dataclass(frozen=True)
class Row:
    """`points` is in hundredths, the sum of `lines`. `tie_breaks` holds those asked for, in their order.

    Head-to-head shows the points taken from those who were still level. It places a player only if all
    of those have met, or if the missing matches could change nothing.
    """

    rank: int
    player: str
    points: int
    lines: tuple[RoundResult, ...]
    tie_breaks: Mapping[TieBreak, Figure]
    #: For having forfeited or left, it stands below a player whose tie-break is no better.
    held_back: bool = False
    #: From 1, where there are groups.
    group: int = 0
    #: A team's, in hundredths.
    board_points: int | None = None
    #: Whole points a match, in a table that is ranked by them.
    average: Fraction | None = None
    #: False with too few matches for the average to count.
    qualified: bool = True

    @property
    def games(self) -> int:
        """The matches that have a result, forfeits among them."""
        return _count_matches(self.lines)

    @property
    def unplayed_points(self) -> int:
        """The points from byes and forfeit wins."""
        return sum(line.points for line in self.lines if not line.played)


def rank_players(
    players: Sequence[str],
    results: Iterable[Result],
    tie_breaks: Sequence[TieBreak] = (),
    *,
    scheme: Scheme | None = None,
    cycles: int = 0,
    margin_cap: int | None = None,
    withdrawn: Collection[str] = (),
    heavy_defeat: int | None = None,
    ended_early: bool = False,
    has_rounds: bool = True,
    boards: int = 0,
    least_for_average: int | None = None,
) -> tuple[Row, ...]:
    """Rank by points, then by each tie-break. Those level on all share a rank, in the order of `players`.

    `players` is everyone who ever took part. `results` covers the rounds published so far, with a
    `Pending` for each unfinished match: in a Swiss, whoever a round does not name was absent from it.
    `cycles` is how often each meets each other in a round robin, and 0 in a Swiss.
    `margin_cap` limits what one match adds to or takes from the margin.

    With `heavy_defeat`, the least margin that a forfeit costs, not playing never pays: see `forfeits.py`.
    Without it, unplayed rounds add nothing to the scores, and FIDE's rules apply as they stand.

    One of the `withdrawn` who came to under half of a round robin has no row, and counts for nobody.
    If it `ended_early`, that is half of their matches that have a result.

    Without `has_rounds`, nobody is ever absent. Teams of so many `boards` are separated by board points
    before any tie-break. With `least_for_average`, points a match replace points, and those with fewer
    matches than that come last.
    """
    if barred := [each for each in tie_breaks if each not in list_tie_breaks(cycles)]:
        raise ValueError(f"{barred[0]} is not a tie-break of this event.")
    scheme = scheme or Scheme()
    cards = fill_cards(players, results, scheme, absences=has_rounds and not cycles, boards=boards)
    if cycles:
        cards = _strike_early_leavers(cards, withdrawn, cycles, heavy_defeat is not None, ended_early)
    if heavy_defeat is not None:
        cards = score_forfeits(cards, withdrawn, max(heavy_defeat, margin_cap or 0))
    calculator = TieBreakCalculator(cards, scheme, cycles, margin_cap)
    points = {player: add_points(card) for player, card in cards.items()}
    figures: dict[TieBreak, dict[str, Figure]] = {}
    held_back: set[str] = set()

    board_points = {player: sum(line.board_points for line in card) for player, card in cards.items()}
    games = {player: _count_matches(card) for player, card in cards.items()}
    qualified = {player: count >= (least_for_average or 0) for player, count in games.items()}
    averages = (
        {}
        if least_for_average is None
        else {player: Fraction(points[player], 100 * count or 1) for player, count in games.items()}
    )

    ties = _split(_split(_split([list(cards)], qualified), averages or points), board_points)
    for tie_break in dict.fromkeys(tie_breaks):
        fewer = {player: -count_forfeits(card, tie_break, cycles) for player, card in cards.items()}
        level, ties = ties, _split(ties, fewer)
        if tie_break == TieBreak.HEAD_TO_HEAD:
            column = {k: v for tie in ties for k, v in score_head_to_head(tie, cards, cycles).items()}
            ties = [part for tie in ties for part in split_head_to_head(tie, cards, scheme, cycles)]
        else:
            column = {player: calculator.calculate(tie_break, player) for player in cards}
            ties = _split(ties, {player: figure.value for player, figure in column.items()})
        held_back.update(player for tie in level for player in _list_held_back(tie, fewer, column))
        figures[tie_break] = column

    rows: list[Row] = []
    for tie in ties:
        rank = len(rows) + 1
        for player in tie:
            own = {tie_break: column[player] for tie_break, column in figures.items()}
            rows.append(
                Row(
                    rank,
                    player,
                    points[player],
                    cards[player],
                    own,
                    player in held_back,
                    board_points=board_points[player] if boards else None,
                    average=averages.get(player),
                    qualified=qualified[player],
                )
            )
    return tuple(rows)


def _count_matches(card: Card) -> int:
    return sum(line.opponent is not None and line.outcome is not Outcome.PENDING for line in card)


def _split(ties: list[list[str]], values: Mapping[str, Fraction | int]) -> list[list[str]]:
    key = values.__getitem__
    return [list(part) for tie in ties for _, part in groupby(sorted(tie, key=key, reverse=True), key=key)]


def _list_held_back(tie: list[str], fewer: Mapping[str, int], column: Mapping[str, Figure]) -> list[str]:
    return [
        player
        for player in tie
        if fewer[player]
        and any(fewer[other] > fewer[player] and column[other].value <= column[player].value for other in tie)
    ]


def _strike_early_leavers(
    cards: dict[str, Card], withdrawn: Collection[str], cycles: int, strict: bool, ended_early: bool
) -> dict[str, Card]:
    scheduled = (len(cards) - 1) * cycles

    def left_early(card: Card) -> bool:
        # If a forfeit win did not count, forfeiting to a leaver could strike out one's own defeat.
        came = sum(line.played or (strict and line.outcome is Outcome.FORFEIT_WIN) for line in card)
        return 2 * came < (_count_matches(card) if ended_early else scheduled)

    out = {player for player, card in cards.items() if player in withdrawn and left_early(card)}
    return {
        player: tuple(line for line in card if line.opponent not in out)
        for player, card in cards.items()
        if player not in out
    }
