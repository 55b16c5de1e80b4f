"""The ranked table of a Swiss or a round robin."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from .cards import Card, Line, add_points, fill_cards
from .head_to_head import reckon_head_to_head, split_head_to_head
from .results import Result, Scheme, System
from .tie_breaks import Figure, Reckoner, TieBreak, list_tie_breaks


@dataclass(frozen=True)
class Row:
    """`points` is in hundredths, the sum of `lines`. `tie_breaks` holds those asked for, in their order.

    Head-to-head shows the points taken from those who were still level. It places a player only if all
    of those have met, or if the missing matches could change nothing.
    """

    rank: int
    player: str
    points: int
    lines: tuple[Line, ...]
    tie_breaks: Mapping[TieBreak, Figure]

    @property
    def unplayed_points(self) -> int:
        """From byes and forfeit wins."""
        return sum(line.points for line in self.lines if not line.played)


def rank_players(
    players: Sequence[str],
    results: Iterable[Result],
    tie_breaks: Sequence[TieBreak] = (),
    *,
    scheme: Scheme | None = None,
    system: System = System.SWISS,
    margin_cap: int | None = None,
    withdrawn: Collection[str] = (),
) -> tuple[Row, ...]:
    """Rank by points, then by each tie-break. Those level on all share a rank, in the order of `players`.

    `players` is everyone who ever took part. `results` covers the rounds published so far, with a
    `Pending` for each unfinished match: in a Swiss, whoever a round does not name was absent from it.
    `margin_cap` limits what one match adds to or takes from the margin; unplayed rounds add nothing.
    One of the `withdrawn` who played under half of a round robin has no row, and counts for nobody.
    """
    if barred := [each for each in tie_breaks if each not in list_tie_breaks(system)]:
        raise ValueError(f"{barred[0]} is not a tie-break of a {system} event.")
    scheme = scheme or Scheme()
    cards = fill_cards(players, results, scheme, system)
    if system != System.SWISS:
        cards = _strike_early_leavers(cards, withdrawn, system)
    reckoner = Reckoner(cards, scheme, system, margin_cap)
    points = {player: add_points(card) for player, card in cards.items()}
    figures: dict[TieBreak, dict[str, Figure]] = {}

    ties = _split([list(cards)], points)
    for tie_break in dict.fromkeys(tie_breaks):
        if tie_break == TieBreak.HEAD_TO_HEAD:
            column = {k: v for tie in ties for k, v in reckon_head_to_head(tie, cards, system).items()}
            ties = [part for tie in ties for part in split_head_to_head(tie, cards, scheme, system)]
        else:
            column = {player: reckoner.reckon(tie_break, player) for player in cards}
            ties = _split(ties, {player: figure.value for player, figure in column.items()})
        figures[tie_break] = column

    rows: list[Row] = []
    for tie in ties:
        rank = len(rows) + 1
        for player in tie:
            own = {tie_break: column[player] for tie_break, column in figures.items()}
            rows.append(Row(rank, player, points[player], cards[player], own))
    return tuple(rows)


def _split(ties: list[list[str]], values: Mapping[str, Fraction | int]) -> list[list[str]]:
    key = values.__getitem__
    return [list(part) for tie in ties for _, part in groupby(sorted(tie, key=key, reverse=True), key=key)]


def _strike_early_leavers(
    cards: dict[str, Card], withdrawn: Collection[str], system: System
) -> dict[str, Card]:
    scheduled = (len(cards) - 1) * (2 if system == System.DOUBLE_ROUND_ROBIN else 1)
    out = {each for each in withdrawn if 2 * sum(line.played for line in cards.get(each, ())) < scheduled}
    return {
        player: tuple(line for line in card if line.opponent not in out)
        for player, card in cards.items()
        if player not in out
    }
