"""What keeps a forfeit or a withdrawal from placing a player above where losing would.

The forfeited round is given the score of the worst defeat, and the winner that of an ordinary win. Scores
alone are not enough: a real defeat might have been heavier still, and would have given the winner more.
So on each tie-break where a forfeit could gain, those who forfeited more also come after the rest.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from statistics import mean

from .cards import Card, Outcome, RoundResult
from .tie_breaks import FROM_SCORES, MISSED_BY_CHOICE, TieBreak


def score_forfeits(cards: Mapping[str, Card], leavers: Collection[str], heavy_defeat: int) -> dict[str, Card]:
    """Give stand-in scores to forfeits, and to the rounds that the `leavers` have missed since they left.

    The worst defeat is to nil, by the event's widest margin or `heavy_defeat` if that is more. An ordinary
    win is the mean of those played, leaving out any that was won with fewer points than the loser's.
    """
    lines = [line for card in cards.values() for line in card]
    worst = max([heavy_defeat, *(line.conceded - line.scored for line in lines)])
    wins = [
        (line.scored, line.conceded, line.game_value)
        for line in lines
        if line.outcome is Outcome.WIN and line.scored - line.conceded >= (0 if line.lacks_totals else 1)
    ] or [(heavy_defeat, heavy_defeat // 2, 1)]
    scored, conceded, value = (round(mean(column)) for column in zip(*wins, strict=True))

    def score(player: str, card: Card) -> Iterator[RoundResult]:
        missed = _list_missed_since_leaving(card) if player in leavers else []
        for line in card:
            if line.outcome is Outcome.FORFEIT_WIN:
                yield replace(line, scored=scored, conceded=conceded, game_value=value, stand_in=True)
            elif line.outcome is Outcome.FORFEIT_LOSS or line in missed:
                yield replace(line, conceded=worst, stand_in=True)
            else:
                yield line

    return {player: tuple(score(player, card)) for player, card in cards.items()}


def count_forfeits(card: Card, tie_break: TieBreak, cycles: int) -> int:
    """Count the forfeits on a card from `score_forfeits` that could have improved this tie-break."""
    forfeits = [line for line in card if line.stand_in and line.outcome is not Outcome.FORFEIT_WIN]
    if tie_break in FROM_SCORES:
        return len(forfeits) + sum(line.boards_forfeited for line in card)
    if tie_break == TieBreak.HEAD_TO_HEAD:  # A forfeit counts there, but a leaver's opponent is unknown.
        return sum(line.opponent is None for line in forfeits)
    # FIDE's imaginary opponents, in a Swiss, can favour anyone who missed more than a single forfeited match.
    missed = [line.outcome for line in card if line.outcome in MISSED_BY_CHOICE]
    return len(forfeits) if not cycles and missed != [Outcome.FORFEIT_LOSS] else 0


def _list_missed_since_leaving(card: Card) -> list[RoundResult]:
    last = takewhile(lambda line: line.outcome in MISSED_BY_CHOICE, reversed(card))
    return [line for line in last if line.outcome is Outcome.ABSENT]
