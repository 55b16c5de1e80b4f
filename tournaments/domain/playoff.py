"""Who goes from the first stage into the playoff."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from msgspec.structs import replace

from tournaments.pairing.brackets import order_seeds
from tournaments.standings import Row

from .events import TieSettled
from .frozen import cached_per_state
from .standings import rank_table
from .state import TournamentState


@dataclass(frozen=True)
class Tie:
    """Players who are level on every tie-break, and the fewer places that are left for them."""

    players: tuple[str, ...]
    places: int


@cached_per_state
def find_qualifiers(t: TournamentState) -> tuple[str, ...]:
    """List them by their seeds in the playoff. While there is a tie to settle, its places go by seed."""
    return t.plan.stage.seed_playoff(_cut(t)[0])


def find_tie(t: TournamentState) -> Tie | None:
    """Find the first tie to settle. Groups may have several, and one may depend on another."""
    return next(iter(_cut(t)[1]), None)


def list_deciding_rulings(t: TournamentState) -> list[TieSettled]:
    """List the tie rulings that explain who is in the playoff. A correction or a later ruling can outdate one."""
    if not (t.plan.playoff and t.tie_rulings):
        return []
    through = set(t.bracket_seeds or find_qualifiers(t))
    rulings: list[TieSettled] = []
    for ruling in reversed(t.tie_rulings):
        is_outdated = any(set(later.out) & set(ruling.out) for later in rulings)
        if through.issuperset(ruling.through) and through.isdisjoint(ruling.out) and not is_outdated:
            rulings.insert(0, ruling)
    return rulings


def find_passed_over(t: TournamentState) -> tuple[str, ...]:
    """Find those whom a changed result has put above a player in the playoff, with no ruling yet."""
    if not _has_new_table(t):
        return ()
    seeds, rows = t.bracket_seeds, _list_contenders(t)
    ruled_on = {*seeds, *t.passed_over}
    if t.plan.stage.has_groups:  # Places in different tables cannot be compared, so the cut is made again.
        tiers, ties = _cut(t)
        due = {row.player for tier in tiers for row in tier}
        claims = due.union(*(tie.players for tie in ties)) if set(seeds) - due else set()
        return tuple(row.player for row in rows if row.player in claims - ruled_on)
    lowest = max((row.rank for row in rows if row.player in seeds), default=0)
    return tuple(row.player for row in rows if row.rank < lowest and row.player not in ruled_on)


@cached_per_state
def find_new_order(t: TournamentState) -> tuple[str, ...]:
    """Find the seeds that a changed result gives the same qualifiers, if it moves a bye or who can meet whom."""
    # An imported bracket is as its file had it, and release 1 let a bracket stand.
    if not (t.cut_from and _has_new_table(t)) or t.plan.imported or t.ended_early or not t.strict_forfeits:
        return ()
    due, (plan, rounds, _seeds) = _order_seated(t), t.cut_from
    if set(due) != set(t.bracket_seeds) or _draw_tree(due) == _draw_tree(t.bracket_seeds):
        return ()
    # The bracket may differ from the table by a ruling, which holds until the order changes again.
    then = _order_seated(replace(t, plan=plan, rounds=(*rounds, *t.rounds[len(rounds) :])))
    return () if _draw_tree(due) == _draw_tree(then) else due


def reseed(t: TournamentState) -> tuple[str, ...]:
    """Seed the rightful qualifiers: afresh, until a game of the playoff has a result.

    After that each takes a wrong one's place, of their own group if they can, so that other matches stand.
    """
    due, group_of = find_qualifiers(t), {row.player: row.group for row in _list_contenders(t)}
    coming = [player for player in due if player not in t.bracket_seeds]
    going = [player for player in t.bracket_seeds if player not in due]
    instead: dict[str, str] = {}
    for same_group in (True, False):
        for old, new in product(going, coming):
            is_free = old not in instead and new not in instead.values()
            if is_free and (group_of.get(old) == group_of[new] or not same_group):
                instead[old] = new
    patched = tuple(instead.get(player, player) for player in t.bracket_seeds)
    has_result = any(match.counted for match in t.matches if match.slot)
    return (
        patched if has_result or len(due) != len(patched) or _draw_tree(due) == _draw_tree(patched) else due
    )


def _order_seated(t: TournamentState) -> tuple[str, ...]:
    """Seed those who are in the playoff by the table, though a ruling may have kept a better player out."""
    seated = [row for row in _list_contenders(t) if row.player in t.bracket_seeds]
    return t.plan.stage.seed_playoff(_cut_rows(t, seated)[0])


def _has_new_table(t: TournamentState) -> bool:
    """Say whether the table is complete, and has changed since the playoff was seeded or ruled on."""
    if not (t.bracket_seeds and t.plan.playoff) or any(not match.slot for match in t.unfinished):
        return False
    # Compared here, so that a playoff's results need no ranking.
    return t.cut_from != (t.plan, t.table_rounds, t.bracket_seeds)


def _draw_tree(seeds: Sequence[str]) -> object:
    """Give a bracket as nested pairs, which are equal if the same players can meet in the same rounds."""
    lines: list[object] = [
        seeds[seed - 1] if seed <= len(seeds) else None for seed in order_seeds(len(seeds))
    ]
    while len(lines) > 1:
        lines = [frozenset(pair) for pair in zip(lines[::2], lines[1::2], strict=True)]
    return lines


@cached_per_state
def _cut(t: TournamentState) -> tuple[list[list[Row]], list[Tie]]:
    return _cut_rows(t, _list_contenders(t))


def _cut_rows(t: TournamentState, contenders: Sequence[Row]) -> tuple[list[list[Row]], list[Tie]]:
    ties: list[Tie] = []

    def take(rows: Sequence[Row], places: int) -> list[Row]:
        through, tie = _take(t, rows, places)
        ties.extend([tie] if tie else [])
        by_player = {row.player: row for row in rows}
        return [by_player[player] for player in through]

    return t.plan.stage.qualify(contenders, take), ties


def _take(t: TournamentState, rows: Sequence[Row], places: int) -> tuple[tuple[str, ...], Tie | None]:
    if len(rows) <= places:
        return tuple(row.player for row in rows), None
    last = rows[places - 1].rank
    through = [row.player for row in rows if row.rank < last]
    level = [row.player for row in rows if row.rank == last]
    # Nobody loses a place in the playoff to a player who has only drawn level.
    seated = [player for player in level if player in t.bracket_seeds]
    if len(through) + len(seated) >= places:
        level = seated
    else:
        through, level = through + seated, [player for player in level if player not in seated]
    left = places - len(through)
    for ruling in reversed(t.tie_rulings):
        chosen = [player for player in level if player in ruling.through]
        if len(chosen) == left and set(level) <= {*ruling.through, *ruling.out}:
            level = chosen
    return (*through, *level[:left]), Tie(tuple(level), left) if len(level) > left else None


def _list_contenders(t: TournamentState) -> list[Row]:
    """Once the playoff has begun, leaving or coming back changes nobody's claim to a place in it."""
    then = replace(t, entries=t.entries_at_bracket) if t.bracket_seeds else t
    gone = (then.withdrawn | t.withdrawn) - set(t.bracket_seeds)
    return [row for row in rank_table(then) if row.player not in gone]
