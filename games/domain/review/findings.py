"""The moves that stand in a game, and what each discard and card cost. That takes some seconds a deal."""

import random
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from games import engine
from games.bots import expert
from games.domain.events import CardsDealt, Moved
from games.domain.replay import Step
from games.engine import Cards, Seat
from games.eventlog.events import Value
from games.solver import Solver, position_of

from .lines import Line, find_best_line, weigh_exchange

# Nobody is waiting at a table, so the expert may try harder than it does in play.
_EFFORT = 30_000


class Turn(NamedTuple):
    sequence: int
    before: engine.State
    move: engine.Move


class PlayedDeal(NamedTuple):
    number: int
    points: tuple[int, int]
    turns: list[Turn]

    @property
    def last_move(self) -> int:
        """Events never change, so this names the whole of the deal's play."""
        return self.turns[-1].sequence


def list_deals(steps: Sequence[Step]) -> list[PlayedDeal]:
    """List the deals, leaving out void ones, moves taken back, and a deal in which nobody moved."""
    game = steps[-1].after
    turns: dict[int, list[Turn]] = {}
    for step in steps:
        event, before, actions = step.recorded.event, step.before.cards, step.after.actions
        if isinstance(event, CardsDealt | Moved) and _lead_to(actions, game.actions):
            if isinstance(event, CardsDealt):
                turns[before.number] = []
            else:
                turns[before.number].append(Turn(step.sequence, before, event.move.by(event.seat)))
    deals = (deal for deal in (*game.cards.earlier, game.cards.deal) if deal and turns.get(deal.number))
    return [PlayedDeal(deal.number, deal.points, turns[deal.number]) for deal in deals]


def _lead_to(actions: Sequence[engine.Action], final: Sequence[engine.Action]) -> bool:
    # The same object, since a move that was taken back may have been made again.
    return len(actions) <= len(final) and actions[-1] is final[len(actions) - 1]


class Judgement(Value, frozen=True):
    """The best choice, and by how many points of the deal's margin the one made fell short of it."""

    best: Cards
    cost: float


class Choice(Value, frozen=True):
    sequence: int
    seat: Seat
    kind: Literal["discard", "lead", "reply"]
    #: The trick's number; 0 for a discard.
    trick: int
    cards: Cards
    #: An estimate from only what that seat could know. None for a card that was forced.
    as_known: Judgement | None
    #: With every card seen. Exact for a card; for a discard, the best found with as many cards.
    in_hindsight: Judgement | None


class Findings(Value, frozen=True):
    choices: tuple[Choice, ...]
    #: From the first lead; None if the game ended before it.
    best_line: Line | None

    def cost_to(self, seat: Seat) -> float:
        return sum(each.as_known.cost for each in self.choices if each.seat == seat and each.as_known)


def examine(turns: Sequence[Turn]) -> Findings:
    solver = Solver(turns[0].before.rules)
    choices, first_lead = [], None
    for place, turn in enumerate(turns):
        if isinstance(turn.move, engine.Exchange):
            choices.append(_examine_discard(turn, engine.sort_cards(turn.move.cards), turns[place:], solver))
        elif isinstance(turn.move, engine.Play):
            choices.append(_examine_card(turn, (turn.move.card,), solver))
            first_lead = first_lead or turn.before
    return Findings(tuple(choices), find_best_line(first_lead, solver) if first_lead else None)


def judge_as_known(turn: Turn) -> Judgement | None:
    """Judge a discard or a card by what its player could know. None for any other move, or a forced card."""
    view, move, rng = engine.view(turn.before, turn.move.seat), turn.move, random.Random(turn.sequence)
    if isinstance(move, engine.Exchange):
        made = engine.sort_cards(move.cards)
        limits = view.legal.exchange or engine.Limits(len(made), len(made))
        return _judge(expert.weigh_discards(view, limits, rng, also=made), made)
    if isinstance(move, engine.Play) and len(view.legal.play) > 1:
        return _judge_card(expert.weigh_cards(view, rng, _EFFORT), (move.card,))
    return None


def _examine_discard(turn: Turn, made: Cards, onwards: Sequence[Turn], solver: Solver) -> Choice:
    exchange = takewhile(
        lambda move: isinstance(move, engine.Exchange | engine.DeclareBlank), (t.move for t in onwards)
    )
    seen = weigh_exchange(turn.before, list(exchange), solver)
    hindsight = _judge(seen, made) if seen else None
    return Choice(turn.sequence, turn.move.seat, "discard", 0, made, judge_as_known(turn), hindsight)


def _examine_card(turn: Turn, made: Cards, solver: Solver) -> Choice:
    view = engine.view(turn.before, turn.move.seat)
    known = judge_as_known(turn)
    hindsight = _judge_card(solver.weigh(position_of(turn.before)), made) if known else None
    trick = engine.HAND_SIZE + 1 - len(view.hand)
    return Choice(
        turn.sequence, turn.move.seat, "reply" if view.lead else "lead", trick, made, known, hindsight
    )


def _judge_card(values: Mapping[engine.Card, float], made: Cards) -> Judgement:
    return _judge({(card,): value for card, value in values.items()}, made)


def _judge(values: Mapping[Cards, float], made: Cards) -> Judgement:
    best = max(values, key=values.__getitem__)
    cost = round(values[best] - values[made], 1)
    return Judgement(best if cost else made, cost)
