"""The game as one seat, a spectator or the referee sees and hears it.

`eyes` is the seats whose cards the viewer sees: one for a player, none for a spectator, both for the referee.
"""

from dataclasses import replace
from functools import lru_cache

from games.rulesets import Rules

from .actions import PARTS
from .calls import find_best, is_provable
from .cards import SEATS, Seat, sort_cards
from .choices import legal
from .game import needs, turn
from .holdings import Holding, measure
from .scores import Score
from .state import Contest, DealState, State
from .tricks import count_tricks
from .view_types import Answer, CallView, DealSummary, HouseValue, PlayerView, StockCard, View


def view(state: State, seat: Seat | None) -> View:
    """Show what a seat may know; with None, what a spectator may."""
    return _look(state, seat, () if seat is None else (seat,))


def referee_view(state: State) -> View:
    """Show everything, with the choices of the seat on turn."""
    return _look(state, None, SEATS)


def _look(state: State, seat: Seat | None, eyes: tuple[Seat, ...]) -> View:
    rules, deal = state.rules, state.deal
    summary = _summarise(rules, deal, eyes) if deal else None
    points = summary.points if summary else (0, 0)
    stock = _see_stock(rules, deal, eyes) if deal else ()
    players = [_see_player(rules, deal, each, eyes) if deal else PlayerView() for each in SEATS]
    leader = (deal.tricks[-1].winner if deal.tricks else deal.elder) if deal and deal.lead else None
    return View(
        seat=seat,
        rule_set=rules.name,
        house=tuple(HouseValue(*item) for item in rules.house_items),
        target=rules.target,
        last_deal=rules.deals and rules.deals + (rules.extra_deals if state.number > rules.deals else 0),
        phase=deal.phase if deal else needs(state) or "over",
        deal_number=state.number,
        dealer=state.dealer,
        turn=turn(state),
        legal=legal(state, turn(state) if eyes == SEATS else seat),
        cuts=state.cuts,
        players=(players[0], players[1]),
        stock=stock,
        stock_left=sum(place.drawn_by is None for place in stock),
        stock_turned_up=bool(deal and deal.stock_turned_up),
        lead=deal.lead if deal else None,
        leader=leader,
        deal=summary,
        earlier=tuple(_summarise_past(_Past(rules, each), eyes) for each in state.earlier),
        totals=(state.banked[0] + points[0], state.banked[1] + points[1]),
        points_hidden=deal is not None and points != deal.points,
        adjustments=state.adjustments,
        time_called=state.time_called,
        result=state.result,
    )


def _see_player(rules: Rules, deal: DealState, seat: Seat, eyes: tuple[Seat, ...]) -> PlayerView:
    own, draw = seat in eyes, deal.draws[seat]
    return PlayerView(
        hand=deal.hands[seat] if own else None,
        hand_count=len(deal.hands[seat]),
        dealt=deal.dealt[seat] if own or _is_blank_shown(rules, deal, seat) else None,
        declared_blank=deal.blanks[seat],
        blank_count=deal.blank_count if seat == deal.elder else None,
        discard_count=len(draw.discards) if draw else None,
        discards=draw.discards if own and draw else None,
        drawn=sort_cards(deal.stock[draw.start : draw.start + len(draw.discards)]) if own and draw else None,
    )


def _is_blank_shown(rules: Rules, deal: DealState, seat: Seat) -> bool:
    waits_for_younger = rules.blank_at_once and seat == deal.elder and deal.draws[deal.dealer] is None
    return deal.blanks[seat] and (not waits_for_younger or deal.phase == "over")


def _see_stock(rules: Rules, deal: DealState, eyes: tuple[Seat, ...]) -> tuple[StockCard, ...]:
    drawn_by = {
        draw.start + offset: seat
        for seat, draw in enumerate(deal.draws)
        if draw
        for offset in range(len(draw.discards))
    }
    elder_looks = rules.stock_is_seen and deal.elder in eyes and deal.draws[deal.elder] is not None
    places = []
    for place, card in enumerate(deal.stock):
        seat = drawn_by.get(place)
        seen = (
            eyes == SEATS
            or seat in eyes
            or (elder_looks and place < rules.elder_most)
            or (seat is None and deal.stock_turned_up)
        )
        places.append(StockCard(card if seen else None, seat))
    return tuple(places)


def _summarise(rules: Rules, deal: DealState, eyes: tuple[Seat, ...]) -> DealSummary:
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


class _Past:
    """A finished deal as a key. It compares by identity, since hashing a deal costs a third of summarising it."""

    def __init__(self, rules: Rules, deal: DealState) -> None:
        self.rules, self.deal = rules, deal

    def __hash__(self) -> int:
        return id(self.deal)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Past) and self.deal is other.deal and self.rules is other.rules


@lru_cache(10_000)  # So that a game's last view costs what its first did, for both seats of 2,000 tables.
def _summarise_past(past: _Past, eyes: tuple[Seat, ...]) -> DealSummary:
    return _summarise(past.rules, past.deal, eyes)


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
