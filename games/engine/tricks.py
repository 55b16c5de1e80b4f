"""Part 5: the tricks, the cards, and the choice of a pique."""

from functools import lru_cache

from games.rulesets import Rules
from piquet_site.core.translatable import gettext_noop

from .actions import DeclarePique, PassPique, Play, TurnUpStock
from .cards import HAND_SIZE, HONOURS, Card, Cards, Seat, beats, put
from .checks import not_held, require_phase
from .errors import IllegalMove
from .scores import Score, score_bonus
from .scoring import award, close_offer
from .state import DealState, State, Trick

CARDS_POINTS = 10

# Most of a fold is tricks. There are only a few thousand different ones, so they and their scores are shared.
_make_trick = lru_cache(None, typed=True)(Trick)
_make_score = lru_cache(None, typed=True)(Score)


def list_playable(hand: Cards, lead: Card | None) -> Cards:
    if lead is None:
        return hand
    return tuple([card for card in hand if card[1] == lead[1]]) or hand


def count_tricks(deal: DealState) -> tuple[int, int]:
    second = sum(trick.winner for trick in deal.tricks)
    return len(deal.tricks) - second, second


def play(state: State, deal: DealState, move: Play) -> DealState:
    require_phase(deal, "tricks")
    seat, card, lead = move.seat, move.card, deal.lead
    hand = deal.hands[seat]
    if card not in hand:
        raise not_held(card)
    place = hand.index(card)
    hands = put(deal.hands, seat, hand[:place] + hand[place + 1 :])
    number = len(deal.tricks) + 1

    if lead is None:
        deal = deal._replace(hands=hands, lead=card, turn=1 - seat)
        if state.rules.every_lead_scores or card in HONOURS:
            return award(state, deal, _make_score(seat, "tricks", 1, "lead", number, card))
        return deal

    if card[1] != lead[1] and card not in list_playable(hand, lead):
        raise IllegalMove(
            "must-follow-suit",
            gettext_noop("A player must follow suit if he can: %(card)s does not follow %(lead)s."),
            card=card,
            lead=lead,
        )
    trick = _make_trick(1 - seat, lead, card, seat if beats(card, lead) else 1 - seat)
    deal = deal._replace(hands=hands, lead=None, tricks=(*deal.tricks, trick), turn=trick.winner)
    if score := _score_trick(state.rules, trick, number):
        deal = award(state, deal, score)
    return _count_the_cards(state, deal) if number == HAND_SIZE else deal


def choose_pique(state: State, deal: DealState, move: DeclarePique | PassPique) -> DealState:
    if deal.phase != "pique":
        raise IllegalMove("no-pique", gettext_noop("There is no pique to declare or pass."))
    deal = deal._replace(phase="tricks", turn=1 - move.seat if deal.lead else move.seat)
    if isinstance(move, DeclarePique):
        deal = award(state, close_offer(deal, "scored"), score_bonus(deal.bonuses[-1]))
    else:
        deal = close_offer(deal, "passed")
    return _count_the_cards(state, deal) if len(deal.tricks) == HAND_SIZE else deal


def may_turn_up_stock(rules: Rules, deal: DealState) -> bool:
    """Whether the seat on turn may."""
    if not rules.stock_is_seen or deal.stock_turned_up or deal.tricks or deal.lead is None:
        return False
    return sum(len(draw.discards) for draw in deal.draws if draw) < len(deal.stock)


def turn_up_stock(state: State, deal: DealState, move: TurnUpStock) -> DealState:
    if not state.rules.stock_is_seen:
        raise IllegalMove("stock-stays-hidden", gettext_noop("Under these rules nobody sees undrawn cards."))
    if not may_turn_up_stock(state.rules, deal):
        raise IllegalMove(
            "stock-stays-hidden",
            gettext_noop("Younger may turn up cards that he left only once, on his turn to the first trick."),
        )
    return deal._replace(stock_turned_up=True)


def _score_trick(rules: Rules, trick: Trick, number: int) -> Score | None:
    led = trick.winner == trick.leader
    card = trick.lead if led else trick.reply
    last = number == HAND_SIZE
    points = (not led) + last if rules.every_lead_scores else 1 + (last and card in HONOURS)
    if not points:
        return None
    return _make_score(trick.winner, "tricks", points, "last-trick" if last else "trick", number, card)


def _count_the_cards(state: State, deal: DealState) -> DealState:
    """Close a deal whose tricks are played, pausing for a pique earned by the last trick or the cards."""
    if deal.phase == "tricks" and not any(score.column == "cards" for score in deal.scores):
        won = count_tricks(deal)
        seat: Seat = int(won[1] > won[0])
        if won[seat] == HAND_SIZE:
            deal = award(state, deal, Score(seat, "cards", state.rules.capet, "capet", HAND_SIZE))
        elif won[0] != won[1]:
            deal = award(state, deal, Score(seat, "cards", CARDS_POINTS, "cards", won[seat]))
    return deal._replace(phase="over") if deal.phase == "tricks" else deal
