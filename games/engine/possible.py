"""Refusing points that no deal can give, and questioning those that cannot be all of it. Seat 0 is elder."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Literal, TypeAlias

from games.rulesets import Rules
from piquet_site.core.translatable import gettext_noop

from .cards import HAND_SIZE, SEATS, SUITS, Seat, count_pips
from .errors import IllegalMove
from .exchange import BLANK_POINTS
from .holdings import Holding, value_holdings
from .settling import Points, Source, list_scorers, put_in_order
from .trick_points import list_whole_plays, read_play
from .tricks import CARDS_POINTS

#: The tricks cannot have scored in that order; or the cards are scored while some of their points are missing.
Doubt: TypeAlias = Literal["out-of-order", "tricks-missing"]
#: The size of each sequence or set that a player scored.
Sizes: TypeAlias = tuple[int, ...]


def check_points(rules: Rules, entries: Sequence[Points]) -> Doubt | None:
    """Raise `IllegalMove` if no deal gives these points, whatever else was scored and in whatever order."""
    ordered = put_in_order(rules, entries)
    parts = {entry.column: entry for entry in ordered if entry.column != "tricks"}
    if blank := parts.get("blank"):
        _check_blank(rules, blank)
    for seat in SEATS:
        _check_calls(rules, {column: entry.points for column, entry in parts.items() if entry.seat == seat})
    return _check_play(rules, list_scorers(ordered), parts.get("cards"))


def _check_blank(rules: Rules, blank: Points) -> None:
    if blank.points != BLANK_POINTS:
        raise IllegalMove("bad-blank", gettext_noop("A hand with no court card scores 10."))
    if blank.seat == 1 and not rules.blank_at_once:
        raise IllegalMove(
            "bad-blank",
            gettext_noop(
                "Only elder can score for a blank. Younger's can only answer it, and then nobody scores."
            ),
        )


def _check_calls(rules: Rules, scored: dict[Source, int]) -> None:
    ruff, ruffs = scored.get("ruff", 0), _list_ruffs(rules)
    if ruff and ruff not in ruffs:
        raise IllegalMove(
            "bad-ruff",
            gettext_noop("The best suit scores from %(least)s to %(most)s. Give its points, not its pips."),
            least=ruffs[0],
            most=ruffs[-1],
        )
    if not (sequences := _find_sizes(rules, "sequences", scored.get("sequences", 0))):
        raise IllegalMove(
            "bad-sequences",
            gettext_noop(
                "No hand's sequences score %(points)s. Three cards score 3, four 4, five 15, and each card more 1."
            ),
            points=scored["sequences"],
        )
    if not (sets := _find_sizes(rules, "sets", scored.get("sets", 0))):
        raise IllegalMove(
            "bad-sets",
            gettext_noop("No hand's sets score %(points)s. Three of a rank score %(three)s, and four 14."),
            points=scored["sets"],
            three=rules.set_of_three,
        )
    suit = ruff if rules.ruff == "cards" else 0
    if all(_count_least_cards(suit, runs, ranks) > HAND_SIZE for runs in sequences for ranks in sets):
        raise IllegalMove(
            "too-many-cards", gettext_noop("No hand of twelve cards can score all of those calls.")
        )


def _list_ruffs(rules: Rules) -> range:
    suit = tuple(card for card in rules.pack if card[1] == SUITS[0])
    if rules.ruff == "cards":
        return range(1, len(suit) + 1)
    if rules.ruff == "suit":
        # However two hands are split into suits, the best suit has over 25 pips.
        return range(3, (count_pips(suit) + 5) // 10 + 1)
    pips = sorted(count_pips((card,)) for card in rules.pack)
    return range(sum(pips[:HAND_SIZE]) // 10, sum(pips[-HAND_SIZE:]) // 10 + 1)


@cache
def _find_sizes(rules: Rules, part: Literal["sequences", "sets"], points: int) -> list[Sizes]:
    """Each way in which twelve cards can score so much in that part."""
    longest = len(rules.pack) // len(SUITS) if part == "sequences" else len(SUITS)

    def value(sizes: Sizes) -> int:
        return value_holdings(rules, part, tuple(Holding(n, cards=rules.pack[:n]) for n in sizes), ())

    return [sizes for sizes in _list_sizes(longest) if value(sizes) == points]


def _list_sizes(longest: int) -> Iterator[Sizes]:
    for count in range(HAND_SIZE // 3 + 1):
        for sizes in combinations_with_replacement(range(3, longest + 1), count):
            if sum(sizes) <= HAND_SIZE:
                yield sizes


def _count_least_cards(suit: int, sequences: Sizes, sets: Sizes) -> int:
    """A lower bound: a set shares at most one card with a suit, and so with a sequence."""
    shared = sum(min(length, len(sets)) for length in sequences)
    return max(sum(sequences) + sum(sets) - shared, suit + sum(sets) - len(sets))


def _check_play(rules: Rules, scorers: Sequence[Seat], cards: Points | None) -> Doubt | None:
    if cards and cards.points not in (CARDS_POINTS, rules.capet):
        raise IllegalMove(
            "bad-cards",
            gettext_noop("The cards score 10, or %(capet)s for all twelve tricks."),
            capet=rules.capet,
        )
    plays = list_whole_plays(rules)
    if len(scorers) > (most := max(sum(play.points) for play in plays)):
        raise IllegalMove(
            "bad-tricks", gettext_noop("The tricks of a deal give %(most)s points at most."), most=most
        )
    enough = [play for play in plays if all(play.points[seat] >= scorers.count(seat) for seat in SEATS)]
    if not enough:
        raise IllegalMove("bad-tricks", gettext_noop("Twelve tricks cannot give the players those points."))
    if cards and not any(_earns(cards, play.elder_won) for play in enough):
        raise IllegalMove(
            "bad-cards",
            gettext_noop("Those points in the tricks do not fit a player's winning 7 to 11 of them.")
            if cards.points == CARDS_POINTS
            else gettext_noop("Those points in the tricks do not fit one player's winning all twelve."),
        )
    if not (readings := read_play(rules, scorers)):
        return "out-of-order"
    if cards and not any(r.elder_won is not None and _earns(cards, r.elder_won) for r in readings):
        return "tricks-missing"
    return None


def _earns(cards: Points, elder_won: int) -> bool:
    won = HAND_SIZE - elder_won if cards.seat else elder_won
    return HAND_SIZE // 2 < won < HAND_SIZE if cards.points == CARDS_POINTS else won == HAND_SIZE
