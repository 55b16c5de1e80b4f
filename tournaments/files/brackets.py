"""Finding the bracket in which a knockout's matches were played."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from msgspec.structs import replace

from games.domain.outcome import Outcome
from tournaments.domain.matches import count_points
from tournaments.domain.plan import Plan
from tournaments.formats import FORMATS
from tournaments.pairing import Decision, Seed, Slot, resolve_bracket
from tournaments.pairing.brackets import Winner

from .sheets.past_events import Meeting
from .sheets.result_rows import GIVEN_UP

#: A player or a seed's number, or the two sides of a match.
Tree: TypeAlias = "str | int | tuple[Tree, Tree]"
_MOST_ROUNDS = 40


@dataclass(frozen=True)
class Bracket:
    seeds: tuple[str, ...]
    #: Round by round, the slot of each match, by its place among those that were given.
    rounds: list[dict[int, str]]


def find_bracket(rounds: Sequence[list[Meeting]], plan: Plan) -> tuple[Bracket, Plan] | None:
    """Fit the rounds to the format's own bracket, or else to a playoff's. The plan may gain a third place."""
    stages = [FORMATS[plan.format].stage, *(each.stage for each in FORMATS.values())]
    stage = next(each for each in stages if each.is_bracket)
    rows = [row for each in rounds for meeting in each for row in meeting]
    meetings = [meeting for each in rounds for meeting in each if meeting[0].sides[1]]
    matches = [Decision(meeting[0].sides, _find_winner(meeting, plan)) for meeting in meetings]
    numbered = {seed: side for row in rows for side, seed in zip(row.sides, row.seeds, strict=True) if seed}
    sides = {side for match in matches for side in match.players}
    seeds = [numbered[n] for n in sorted(numbered)] if sides <= set(numbered.values()) else []
    is_level = any(each[0].scores and not match.winner for each, match in zip(meetings, matches, strict=True))
    if is_level or not matches or len(set(seeds)) < len(seeds):
        return None
    # Whoever sat out the first round must have had a bye, and not been absent or knocked out.
    if not {row.sides[0] for row in rows} <= sides.union(seeds):
        return None
    for third_place in dict.fromkeys([plan.third_place, True]):
        tried = replace(plan, third_place=third_place)
        if bracket := _fill_slots(stage(tried).build_slots(len(seeds or sides)), matches, seeds):
            return bracket, tried
    return None


def _find_winner(meeting: Meeting, plan: Plan) -> str | None:
    """Find who won more of a match's games or boards. Level teams go to the margin, then to a further game."""
    sides, boards = meeting[0].sides, plan.team_boards or len(meeting)
    leads, lacks_totals = [0, 0, 0, 0], False
    for number, row in enumerate(meeting):
        sign = 1 if row.sides == sides else -1
        won = 0 if row.winner is None else sign * (1 - 2 * row.winner)
        leads[0 if number < boards else 3] += won
        if not plan.team_boards or number >= boards:
            continue
        ending = GIVEN_UP[row.outcome][0] if row.outcome in GIVEN_UP else "entered"
        if row.scores is None:
            leads[1] += won
        elif points := count_points(Outcome(ending, row.winner, row.scores, 0), plan):
            leads[2] += sign * (points[0] - points[1])
        else:
            lacks_totals = True
    if lacks_totals:
        leads[2] = 0
    lead = next(filter(None, leads), 0)
    return sides[lead < 0] if lead else None


def _fill_slots(
    slots: Sequence[Slot], matches: Sequence[Decision], seeds: Sequence[str] = ()
) -> Bracket | None:
    """Put every match, given in order of play, in a slot; or give None. Seeds that are not known are made to fit."""
    if not (seeds := seeds or _find_seeds(slots, matches)):
        return None
    waiting: defaultdict[frozenset[str | None], deque[int]] = defaultdict(deque)
    for number, match in enumerate(matches):
        waiting[frozenset(match.players)].append(number)
    decisions: dict[str, Decision] = {}
    rounds: list[dict[int, str]] = []
    while ready := [
        each for each in resolve_bracket(slots, seeds, decisions).ready if waiting[frozenset(each.players)]
    ]:
        earliest = min(each.slot.round for each in ready)
        # The final is at table 1.
        due = sorted((e for e in ready if e.slot.round == earliest), key=lambda e: e.slot.winner_place or 0)
        rounds.append({waiting[frozenset(each.players)].popleft(): each.slot.id for each in due})
        decisions |= {slot: matches[number] for number, slot in rounds[-1].items()}
    return Bracket(tuple(seeds), rounds) if len(decisions) == len(matches) else None


def _find_seeds(slots: Sequence[Slot], matches: Sequence[Decision]) -> list[str]:
    """Lay the tree of the matches between unbeaten players over the bracket's own."""
    unbeaten: dict[str, Tree] = {player: player for match in matches for player in match.players}
    size = len(unbeaten)
    for match in matches:
        first, second = match.players
        if first in unbeaten and second in unbeaten:
            unbeaten[match.winner or first] = (unbeaten.pop(first), unbeaten.pop(second))
    trees: dict[str, Tree | None] = {}
    for slot in slots:
        if all(
            isinstance(feed, Seed) or (isinstance(feed, Winner) and feed.slot in trees) for feed in slot.feeds
        ):
            sides = [
                (feed.number if feed.number <= size else None) if isinstance(feed, Seed) else trees[feed.slot]
                for feed in slot.feeds
            ]
            trees[slot.id] = (sides[0], sides[1]) if sides[0] and sides[1] else sides[0] or sides[1]
    if len(unbeaten) != 1 or _is_too_deep(matches):
        return []
    (shape, players), (wanted, numbers) = _flatten(*unbeaten.values()), _flatten([*trees.values()][-1] or 0)
    by_number: Mapping[str | int, str | int] = dict(zip(numbers, players, strict=False))
    return [str(by_number[number]) for number in range(1, size + 1)] if shape == wanted else []


def _is_too_deep(matches: Sequence[Decision]) -> bool:
    depth: defaultdict[str, int] = defaultdict(int)
    for match in matches:
        depth.update(dict.fromkeys(match.players, 1 + max(depth[each] for each in match.players)))
    return max(depth.values()) > _MOST_ROUNDS


def _flatten(tree: Tree) -> tuple[str, list[str | int]]:
    """Give a tree's shape and leaves, in an order that is the same for any two trees of one shape."""
    if not isinstance(tree, tuple):
        return ".", [tree]
    (one, first), (other, second) = sorted(map(_flatten, tree), key=lambda side: side[0])
    return f"({one}{other})", first + second
