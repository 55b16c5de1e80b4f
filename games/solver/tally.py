"""All that the score so far means for the points still to come, as a small state machine.

Gains are the leader's points less the follower's, with the cards, capet and pique counted once they are sure.
"""

from functools import cache, cached_property
from typing import NamedTuple

from games.engine import HAND_SIZE
from games.engine.scores import BONUS_POINTS
from games.engine.tricks import CARDS_POINTS

# What can happen in a trick, as flags.
HONOUR_LED, CAPTURED, BY_HONOUR = 1, 2, 4
_HALF = HAND_SIZE // 2

Needs = tuple[int, int]
"""The points that the leader and the follower still need for a pique; 0 for one who cannot have it."""


class Scoring(NamedTuple):
    """The rules that bear on the tricks."""

    every_lead_scores: bool
    capet: int
    cards_make_pique: bool


class Tally:
    """The score before a lead. Equal tallies are one object: get them from `find_tally`."""

    def __init__(self, scoring: Scoring, left: int, won: int | None, needs: Needs) -> None:
        self.scoring, self.left, self.needs = scoring, left, needs
        #: The leader's tricks; None once the cards are counted and no capet is possible.
        self.won = won

    @cached_property
    def steps(self) -> list[tuple[int, "Tally"]]:
        """For each set of flags, the gain and the tally before the next lead."""
        return [self._step(flags) for flags in range(8)]

    def score_lead(self, honour: bool) -> int:
        """The part of a trick's gain that comes as the card is led."""
        return _score(self.needs, 0, int(honour or self.scoring.every_lead_scores))[0]

    def _step(self, flags: int) -> tuple[int, "Tally"]:
        scoring, left = self.scoring, self.left - 1
        winner = int(bool(flags & CAPTURED))
        if scoring.every_lead_scores:
            lead, trick = 1, winner + (not left)
        else:
            lead = flags & HONOUR_LED
            trick = 1 + bool(not left and flags & (BY_HONOUR if winner else HONOUR_LED))
        lead_gain, needs = _score(self.needs, 0, lead)
        trick_gain, needs = _score(needs, winner, trick)
        won = None if self.won is None else self.won + 1 - winner
        cards_gain, won, needs = _count_the_cards(scoring, left, won, needs)
        if winner:
            won, needs = None if won is None else HAND_SIZE - left - won, (needs[1], needs[0])
        return lead_gain + trick_gain + cards_gain, find_tally(scoring, left, won, needs)


find_tally = cache(Tally)


def _score(needs: Needs, player: int, points: int) -> tuple[int, Needs]:
    if not points:
        return 0, needs
    need = needs[player]
    gain = points + BONUS_POINTS["pique"] * (0 < need <= points)
    need = max(need - points, 0)
    return (-gain, (0, need)) if player else (gain, (need, 0))


def _count_the_cards(
    scoring: Scoring, left: int, won: int | None, needs: Needs
) -> tuple[int, int | None, Needs]:
    if won is None:
        return 0, None, needs
    lost = HAND_SIZE - left - won
    # A player who has taken a trick has scored, so nobody's pique can hang on cards counted early.
    if max(won, lost) <= _HALF or (left and not (won and lost)):
        return 0, won, needs
    points = CARDS_POINTS if won and lost else scoring.capet
    gain, _ = _score(needs if scoring.cards_make_pique else (0, 0), int(lost > won), points)
    return gain, None, (0, 0)


@cache
def find_most(tally: Tally, on_lead: bool, to_lose: int, honours: int) -> int:
    """The most that a player could gain who holds so many honours and must lose so many tricks."""
    if not tally.left:
        return 0
    gains = []
    for wins in (True, False):
        if to_lose == tally.left and wins:
            continue
        # Leading honours at once is never worse, if the last is allowed to score again and again.
        led = on_lead and honours > 0
        spent = led and honours > 1
        flags = HONOUR_LED * led | CAPTURED * (wins != on_lead) | BY_HONOUR * (wins and honours > 0)
        gain, after = tally.steps[flags]
        rest = find_most(after, wins, max(to_lose - (not wins), 0), min(honours - spent, after.left))
        gains.append(rest + (gain if on_lead else -gain))
    return max(gains)


@cache
def find_least(tally: Tally, winners: int, honours: int, against: int) -> int:
    """The least that the leader gains by cashing his winners, so many of them honours, against so many."""
    if not winners:
        return -find_most(tally, False, 0, min(against, tally.left))
    led = honours > 0
    gain, after = tally.steps[HONOUR_LED * led]
    return gain + find_least(after, winners - 1, honours - led, against)
