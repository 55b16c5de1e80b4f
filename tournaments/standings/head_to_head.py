"""Head-to-head, the one tie-break that depends on who is tied."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby

from .cards import Card, Outcome, RoundResult
from .results import Scheme
from .tie_breaks import Figure, Term, add_terms


def score_head_to_head(tied: Sequence[str], cards: Mapping[str, Card], cycles: int) -> dict[str, Figure]:
    """Add up each one's points against the others; two who met more than once count their average."""
    group = set(tied)
    figures = {}
    for player in tied:
        lines = [line for line in cards[player] if line.opponent in group and _counts(line, cycles)]
        times = Counter(line.opponent for line in lines)
        figures[player] = add_terms(
            [
                Term(
                    line.round, line.opponent, line.outcome, Fraction(line.points, 100 * times[line.opponent])
                )
                for line in lines
            ]
        )
    return figures


def _counts(line: RoundResult, cycles: int) -> bool:
    """FIDE leaves a Swiss's forfeits out. We count those that were given a score."""
    return line.played or line.stand_in or (cycles > 0 and line.outcome is not Outcome.PENDING)


def split_head_to_head(
    tied: list[str], cards: Mapping[str, Card], scheme: Scheme, cycles: int
) -> list[list[str]]:
    """Order the tied into smaller ties, applying the rule afresh to each until it separates no more."""
    figures = score_head_to_head(tied, cards, cycles)
    points = {player: figure.value for player, figure in figures.items()}
    unmet = {each: len(tied) - 1 - len({term.opponent for term in figures[each].terms}) for each in tied}
    order = sorted(tied, key=lambda player: -points[player])
    if any(unmet.values()):
        # Only someone who would lead however the missing matches went can be placed.
        best = {player: points[player] + Fraction(unmet[player] * scheme.win, 100) for player in tied}
        groups = []
        while len(order) > 1 and all(points[order[0]] > best[other] for other in order[1:]):
            groups.append([order.pop(0)])
        groups.append([player for player in tied if [player] not in groups])
    else:
        groups = [list(group) for _, group in groupby(order, key=points.__getitem__)]
    if len(groups) == 1:
        return groups
    return [part for group in groups for part in split_head_to_head(group, cards, scheme, cycles)]
