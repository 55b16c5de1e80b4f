"""What a viewer has heard of a deal's calls and scores.

`eyes` is the seats whose cards the viewer sees: one for a player, none for a spectator, both for the referee.
"""

from dataclasses import replace

from games.rulesets import Rules

from .actions import PARTS
from .calls import find_best, is_provable
from .cards import SEATS, Seat
from .holdings import Holding, measure
from .scores import Score
from .state import Contest, DealState
from .tricks import count_tricks
from .view_types import Answer, CallView, DealSummary


def summarise(rules: Rules, deal: DealState, eyes: tuple[Seat, ...]) -> DealSummary:
    younger = deal.dealer
    withheld = rules.sinking and younger not in eyes and not deal.elder_has_led and deal.phase != "over"
    calls = tuple(_hear_call(rules, deal, contest, eyes, withheld) for contest in deal.contests)
    scores, bonuses, points = deal.scores, deal.bonuses, list(deal.points)
    if withheld:
        scores = tuple(score for score in scores if score.seat != younger or score.column == "blank")
        bonuses = tuple(bonus for bonus in bonuses if bonus.seat != younger)
        points[younger] = sum(score.points for score in scores if score.seat == younger)
    scores = tuple(
        _hear_score(deal, score, calls) if score.holdings and score.seat not in eyes else score
        for score in scores
    )
    return DealSummary(
        deal.number, younger, calls, deal.tricks, count_tricks(deal), scores, bonuses, (points[0], points[1])
    )


def _hear_call(
    rules: Rules, deal: DealState, contest: Contest, eyes: tuple[Seat, ...], withheld: bool
) -> CallView:
    best = [find_best(deal, contest, seat) for seat in SEATS]
    elder, younger = best[deal.elder], best[deal.dealer]
    answer = _find_answer(deal, contest)
    same_size = answer is not None and measure(rules, elder)[0] == measure(rules, younger)[0]
    if rules.sinking:
        # That elder had to name his top card would tell him the size of what beat it.
        elder_names = answer in ("good", "equal") or (same_size and not withheld)
        younger_names = True
        younger_heard = answer == "equal" or (answer == "not-good" and not withheld)
    else:
        elder_names = younger_names = same_size
        younger_heard = answer == "not-good" or (same_size and answer != "nothing")

    proved = [_is_proved(rules, deal, contest, seat) for seat in SEATS]
    known = [best[seat] if best[seat].cards and (seat in eyes or proved[seat]) else None for seat in SEATS]
    return CallView(
        part=contest.part,
        elder=_say(rules, elder, elder_names),
        answer=answer,
        younger=_say(rules, younger, younger_names) if younger_heard else None,
        winner=contest.winner,
        best=(known[0], known[1]),
        proved=(proved[0], proved[1]),
    )


def _find_answer(deal: DealState, contest: Contest) -> Answer | None:
    if contest.younger is None:
        return None
    if contest.winner is None:
        return "equal" if contest.elder else "nothing"
    return "good" if contest.winner == deal.elder else "not-good"


def _say(rules: Rules, holding: Holding, in_full: bool) -> Holding:
    if holding.pips is not None and rules.ruff != "cards":
        return Holding(None, holding.pips)
    return Holding(holding.size, holding.pips, holding.rank) if in_full else Holding(holding.size)


def _is_proved(rules: Rules, deal: DealState, contest: Contest, seat: Seat) -> bool:
    """Whether the seat's holding was asked for, or the game ended before the opponent could ask."""
    if (seat, contest.part) in deal.proofs:
        return True
    if deal.phase != "over" or not is_provable(rules, contest, seat):
        return False
    asker = 1 - seat
    leader = deal.tricks[-1].winner if deal.tricks else deal.elder
    played = len(deal.tricks) + (deal.lead is not None and leader == asker)
    # With sinking, elder's first lead comes before he may ask.
    return played <= (rules.sinking and asker == deal.elder)


def _hear_score(deal: DealState, score: Score, calls: tuple[CallView, ...]) -> Score:
    """The opponent's score for a part. The sizes of his lesser holdings follow from the points."""
    heard = calls[PARTS.index(score.column)]
    best = heard.best[score.seat] or (heard.elder if score.seat == deal.elder else heard.younger)
    lesser = (Holding(holding.size) for holding in score.holdings[1:])
    return replace(score, count=None, holdings=(best or Holding(None), *lesser))
