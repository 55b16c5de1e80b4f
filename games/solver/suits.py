"""One suit as the search sees it: only who holds each card in order, and how many at the top are honours.

Cards already played leave no gap, so a great many positions share one shape.
"""

from functools import cache
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from .bits import SUIT_SIZE, TEN, Bits
from .tally import BY_HONOUR, CAPTURED, HONOUR_LED

Shape: TypeAlias = int
"""A 1, then a bit for each card from the top, set if it is the leader's; then three bits that count honours."""
_Owners: TypeAlias = tuple[bool, ...]


class Lead(NamedTuple):
    #: Lower is tried sooner.
    order: int
    flags: int
    #: The shape without the card led, and the flags and shape after each way of following suit.
    rest: Shape
    replies: tuple[tuple[int, Shape], ...]


class Suit(NamedTuple):
    #: The leads worth telling apart; and the follower's discards, each with its order.
    leads: tuple[Lead, ...]
    discards: tuple[tuple[int, Shape], ...]
    #: The shape when the lead changes hands.
    turned: Shape
    #: The tricks that the leader can cash, the honours among them, and those that he cannot help losing.
    winners: int
    winning_honours: int
    losers: int
    leader_honours: int
    follower_honours: int


@cache
def find_shape(leader: Bits, follower: Bits, honours_score: bool) -> Shape:
    both = leader | follower
    owners = tuple(bool(leader >> height & 1) for height in reversed(range(SUIT_SIZE)) if both >> height & 1)
    return _pack(owners, (both >> TEN).bit_count() * honours_score)


@cache
def read_suit(shape: Shape) -> Suit:
    owners, honours = tuple(bit == "1" for bit in f"{shape >> 3:b}"[1:]), shape & 7
    turned = tuple(not owner for owner in owners)
    held, against = sum(owners), sum(turned)
    winners = _count_winners(owners)
    # Of equal cards a player parts with the lowest, unless he leads: an honour may score now or at the end.
    lowest = [place for place, owner in enumerate(owners) if owners[place + 1 : place + 2] != (owner,)]
    leads = {place for place in (*lowest, honours - 1) if place >= 0 and owners[place]}
    replies = [place for place in reversed(lowest) if not owners[place]]
    return Suit(
        leads=tuple(_lead(owners, honours, place, replies) for place in sorted(leads)),
        discards=tuple(
            (_rate_discard(owners, honours, place), _drop(owners, honours, place)) for place in replies
        ),
        turned=_pack(turned, honours),
        winners=winners,
        winning_honours=min(winners, sum(owners[:honours])),
        losers=min(_count_top(turned), held, against),
        leader_honours=sum(owners[:honours]),
        follower_honours=sum(turned[:honours]),
    )


def _lead(owners: _Owners, honours: int, lead: int, replies: list[int]) -> Lead:
    led = HONOUR_LED * (lead < honours)
    held, against = sum(owners), len(owners) - sum(owners)
    wins = [place for place in replies if place < lead]
    ducks = [place for place in replies if place > lead]
    ways = tuple(
        (
            led | (CAPTURED | BY_HONOUR * (place < honours)) * (place < lead),
            _drop(owners, honours, lead, place),
        )
        for place in (*wins[:1], *ducks, *wins[1:])
    )
    # Run a suit that is good; else work on a long one, from the top.
    runs = _count_winners(owners) == held
    order = -40 * runs - 6 * (held - against) - 2 * held - 6 * (not wins) + 3 * sum(owners[:lead]) - 4 * led
    return Lead(order, led, _drop(owners, honours, lead), ways)


def _rate_discard(owners: _Owners, honours: int, place: int) -> int:
    """Throw first a low card that guards nothing."""
    turned = tuple(not owner for owner in owners)
    without = (*owners[:place], *owners[place + 1 :])
    unguards = _count_winners(without) - _count_winners(owners)
    return (
        20 * sum(turned[place + 1 :])
        + 8 * unguards
        + (place < honours)
        + 3 * (_count_winners(turned) == sum(turned))
    )


def _count_top(owners: _Owners) -> int:
    return sum(takewhile(bool, owners))


def _count_winners(owners: _Owners) -> int:
    top, held = _count_top(owners), sum(owners)
    return held if top >= len(owners) - held else top


def _drop(owners: _Owners, honours: int, *places: int) -> Shape:
    kept = tuple(owner for place, owner in enumerate(owners) if place not in places)
    return _pack(kept, honours - sum(place < honours for place in places))


def _pack(owners: _Owners, honours: int) -> Shape:
    shape = 1
    for owner in owners:
        shape = shape << 1 | owner
    return shape << 3 | honours
