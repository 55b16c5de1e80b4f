"""Alpha-beta with a null window, closing in on the value through a table of bounds."""

from collections.abc import Iterator

from games.engine import HAND_SIZE, Card, Rules
from games.engine.cards import HONOURS, beats
from games.engine.tricks import CARDS_POINTS, list_playable

from .bits import BIT, Bits, split_suits, to_cards
from .position import Position
from .suits import Lead, Shape, find_shape, read_suit
from .tally import BY_HONOUR, CAPTURED, HONOUR_LED, Scoring, Tally, find_least, find_most, find_tally

_Shapes = tuple[Shape, ...]
_BEYOND = 1000


class Solver:
    """Values are the points still to come for the player whose card it is, less his opponent's.

    A solver remembers what it has found, so one serves best for many like positions.
    """

    def __init__(self, rules: Rules) -> None:
        #: The positions searched so far: a measure of work that is the same on any machine.
        self.effort = 0
        self._scoring = Scoring(rules.every_lead_scores, rules.capet, rules.pique_is_declared)
        self._bounds: dict[tuple[Tally, _Shapes], list[int]] = {}

    def solve(self, position: Position) -> int:
        if position.lead:
            return max(self.weigh(position).values())
        tally, counted = self._find_tally(position)
        return counted + self._close_in(self._find_shapes(position.hand, position.other), tally, 0)

    def weigh(self, position: Position) -> dict[Card, int]:
        """The value of each card that may be played."""
        hand, other, lead = position.hand, position.other, position.lead
        tally, counted = self._find_tally(position)
        values, value = {}, 0
        for card in list_playable(to_cards(hand), lead):
            if lead:
                value = self._after_trick(other, hand, lead, card, tally, value)
                values[card] = tally.score_lead(lead in HONOURS) - value - counted
            else:
                value = self._after_lead(hand, other, card, tally, value)
                values[card] = value + counted
        return values

    def _find_tally(self, position: Position) -> tuple[Tally, int]:
        """The tally, and the leader's gain from the cards if it has counted them already."""
        left, won = position.hand.bit_count(), position.won
        lost = HAND_SIZE - left - won
        if won and lost and max(won, lost) > HAND_SIZE // 2:
            return find_tally(self._scoring, left, None, (0, 0)), CARDS_POINTS * (1 if won > lost else -1)
        return find_tally(self._scoring, left, won, position.needs), 0

    def _find_shapes(self, leader: Bits, follower: Bits) -> _Shapes:
        honours_score = not self._scoring.every_lead_scores
        suits = zip(split_suits(leader), split_suits(follower), strict=True)
        return tuple(sorted([find_shape(held, against, honours_score) for held, against in suits]))

    def _play(self, leader: Bits, follower: Bits, lead: Card, reply: Card) -> tuple[int, _Shapes]:
        leader, follower = leader & ~BIT[lead], follower & ~BIT[reply]
        flags = HONOUR_LED * (lead in HONOURS)
        if beats(reply, lead):
            return flags | CAPTURED | BY_HONOUR * (reply in HONOURS), self._find_shapes(follower, leader)
        return flags, self._find_shapes(leader, follower)

    def _after_trick(
        self, leader: Bits, follower: Bits, lead: Card, reply: Card, tally: Tally, guess: int
    ) -> int:
        flags, shapes = self._play(leader, follower, lead, reply)
        gain, after = tally.steps[flags]
        sign = -1 if flags & CAPTURED else 1
        return gain + sign * self._close_in(shapes, after, sign * (guess - gain))

    def _after_lead(self, leader: Bits, follower: Bits, lead: Card, tally: Tally, guess: int) -> int:
        replies = list_playable(to_cards(follower), lead)[::-1]
        value = self._after_trick(leader, follower, lead, replies[0], tally, guess)
        for reply in replies[1:]:
            if self._try(*self._play(leader, follower, lead, reply), tally, value) < value:
                value = self._after_trick(leader, follower, lead, reply, tally, value - 1)
        return value

    def _close_in(self, shapes: _Shapes, tally: Tally, guess: int) -> int:
        low, high = -_BEYOND, _BEYOND
        while low < high:
            goal = max(guess, low + 1)
            guess = self._search(shapes, tally, goal)
            low, high = (guess, high) if guess >= goal else (low, guess)
        return low

    def _try(self, flags: int, shapes: _Shapes, tally: Tally, goal: int) -> int:
        """`_search`, from before a trick that leaves these shapes."""
        gain, after = tally.steps[flags]
        if flags & CAPTURED:
            return gain - self._search(shapes, after, gain - goal + 1)
        return gain + self._search(shapes, after, goal - gain)

    def _search(self, shapes: _Shapes, tally: Tally, goal: int) -> int:
        """A least value for the leader if he can reach the goal, or else a greatest."""
        bounds = self._bounds.get((tally, shapes))
        if bounds is None:
            bounds = self._bounds[tally, shapes] = _find_bounds(shapes, tally)
        if bounds[0] >= goal:
            return bounds[0]
        if bounds[1] < goal:
            return bounds[1]

        self.effort += 1
        best = bounds[0]
        leads = [(lead, place) for place, shape in enumerate(shapes) for lead in read_suit(shape).leads]
        leads.sort()
        for lead, place in leads:
            worst = _BEYOND
            for flags, after in _list_replies(shapes, lead, place):
                value = self._try(flags, after, tally, goal)
                if value < worst:
                    worst = value
                    if value < goal:
                        break
            else:
                bounds[0] = worst
                return worst
            if worst > best:
                best = worst
        bounds[1] = best
        return best


def _find_bounds(shapes: _Shapes, tally: Tally) -> list[int]:
    a, b, c, d = map(read_suit, shapes)
    least = find_least(
        tally,
        a.winners + b.winners + c.winners + d.winners,
        a.winning_honours + b.winning_honours + c.winning_honours + d.winning_honours,
        a.follower_honours + b.follower_honours + c.follower_honours + d.follower_honours,
    )
    most = find_most(
        tally,
        True,
        a.losers + b.losers + c.losers + d.losers,
        a.leader_honours + b.leader_honours + c.leader_honours + d.leader_honours,
    )
    return [least, most]


def _list_replies(shapes: _Shapes, lead: Lead, place: int) -> Iterator[tuple[int, _Shapes]]:
    """The flags of each trick that can follow a lead, and the shapes as the next leader sees them."""
    a, b, c = shapes[:place] + shapes[place + 1 :]
    for flags, shape in lead.replies:
        if flags & CAPTURED:
            after = [read_suit(a).turned, read_suit(b).turned, read_suit(c).turned, read_suit(shape).turned]
        else:
            after = [a, b, c, shape]
        after.sort()
        yield flags, tuple(after)
    if not lead.replies:
        discards = [
            (order, shape, one, other)
            for suit, one, other in ((a, b, c), (b, a, c), (c, a, b))
            for order, shape in read_suit(suit).discards
        ]
        discards.sort()
        for _, shape, one, other in discards:
            yield lead.flags, tuple(sorted((shape, one, other, lead.rest)))
