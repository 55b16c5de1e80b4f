"""The game as one seat, a spectator or the referee sees it."""

from functools import lru_cache

from games.rulesets import Rules

from .cards import SEATS, Seat, sort_cards
from .choices import legal
from .game import needs, turn
from .state import DealState, State
from .summaries import summarise
from .view_types import HouseValue, PlayerView, StockCard, View

# So that a game's last view costs what its first did.
_summarise_past = lru_cache(2048)(summarise)


def view(state: State, seat: Seat | None) -> View:
    """Show what a seat may know; with None, what a spectator may."""
    return _look(state, seat, () if seat is None else (seat,))


def referee_view(state: State) -> View:
    """Show everything, with the choices of the seat on turn."""
    return _look(state, None, SEATS)


def _look(state: State, seat: Seat | None, eyes: tuple[Seat, ...]) -> View:
    rules, deal = state.rules, state.deal
    summary = summarise(rules, deal, eyes) if deal else None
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
        earlier=tuple(_summarise_past(rules, each, eyes) for each in state.earlier),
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
