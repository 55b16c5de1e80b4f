"""Part 1: blanks and discards."""

from games.rulesets import Rules
from piquet_site.core.translatable import gettext_noop

from .actions import DeclareBlank, Exchange
from .calls import open_calls
from .cards import Seat, is_blank, put, sort_cards
from .checks import require_held, require_phase
from .errors import IllegalMove
from .scores import Score
from .scoring import award
from .state import DealState, Draw, State

BLANK_POINTS = 10
YOUNGER_MOST = 8


def find_discard_limits(rules: Rules, deal: DealState, seat: Seat) -> tuple[int, int]:
    """The least and most cards that the seat on turn may discard."""
    named = _find_binding_count(deal)
    if seat == deal.elder:
        return (named, named) if named else (1, rules.elder_most)
    return rules.younger_least, min(YOUNGER_MOST, len(deal.stock) - (named or _count_drawn(deal)))


def refuse_blank(rules: Rules, deal: DealState, seat: Seat) -> IllegalMove | None:
    """Give the reason why the seat on turn may not declare a blank, if there is one."""
    if deal.blanks[seat]:
        return IllegalMove("blank-already-declared", gettext_noop("A blank is declared only once."))
    if not is_blank(deal.dealt[seat]):
        return IllegalMove("not-a-blank", gettext_noop("A blank is a hand with no jack, queen or king."))
    if seat == deal.dealer and not rules.blank_at_once and not deal.blanks[deal.elder]:
        return IllegalMove(
            "blank-only-in-answer", gettext_noop("Younger can declare a blank only in answer to elder's.")
        )
    return None


def declare_blank(state: State, deal: DealState, move: DeclareBlank) -> DealState:
    rules, seat = state.rules, move.seat
    require_phase(deal, "exchange")
    if refusal := refuse_blank(rules, deal, seat):
        raise refusal
    deal = deal._replace(blanks=put(deal.blanks, seat, True))
    if seat == deal.elder:
        if move.count is None or not 1 <= move.count <= rules.elder_most:
            raise IllegalMove(
                "blank-count",
                gettext_noop("With a blank, elder names how many cards he will discard: 1 to %(most)s."),
                most=rules.elder_most,
            )
        deal = deal._replace(blank_count=move.count, turn=deal.dealer)
    elif move.count is not None:
        raise IllegalMove("blank-count", gettext_noop("Younger names no number with a blank."))
    elif not rules.blank_at_once:
        deal = deal._replace(turn=deal.elder)
    return _score_blank(state, deal, seat) if rules.blank_at_once else deal


def exchange(state: State, deal: DealState, move: Exchange) -> DealState:
    rules, seat = state.rules, move.seat
    require_phase(deal, "exchange")
    _check_count(len(move.cards), *find_discard_limits(rules, deal, seat))
    discards = require_held(deal.hands[seat], move.cards)

    named = _find_binding_count(deal)
    start = _count_drawn(deal)
    if named and rules.blank_at_once:
        # Younger draws first, but from under the cards that elder has named.
        start = 0 if seat == deal.elder else named
    kept = [card for card in deal.hands[seat] if card not in discards]
    hand = sort_cards((*kept, *deal.stock[start : start + len(discards)]))
    deal = deal._replace(
        hands=put(deal.hands, seat, hand), draws=put(deal.draws, seat, Draw(discards, start)), turn=1 - seat
    )
    if deal.draws[1 - seat] is None:
        return deal
    if named and not rules.blank_at_once:
        deal = _score_blank(state, deal, seat)
    return deal if deal.phase == "over" else open_calls(state, deal)


def _check_count(count: int, least: int, most: int) -> None:
    if least <= count <= most:
        return
    if least == most:
        template = gettext_noop("The number of discards must be exactly %(least)s, not %(count)s.")
    else:
        template = gettext_noop("The number of discards must be from %(least)s to %(most)s, not %(count)s.")
    raise IllegalMove("discard-count", template, least=least, most=most, count=count)


def _find_binding_count(deal: DealState) -> int | None:
    """The number that elder named with his blank, unless younger's blank cancelled it."""
    return None if deal.blanks[deal.dealer] else deal.blank_count


def _count_drawn(deal: DealState) -> int:
    return sum(len(draw.discards) for draw in deal.draws if draw)


def _score_blank(state: State, deal: DealState, seat: Seat) -> DealState:
    return award(state, deal, Score(seat, "blank", BLANK_POINTS, "blank"))
