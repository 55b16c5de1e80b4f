"""Who goes from the first stage into the playoff."""

from dataclasses import dataclass

from msgspec.structs import replace

from tournaments.standings import Row

from .standings import rank_table
from .state import TournamentState


@dataclass(frozen=True)
class Tie:
    """Players who are level on every tie-break, and the fewer places that are left for them."""

    players: tuple[str, ...]
    places: int


def find_qualifiers(t: TournamentState) -> tuple[str, ...]:
    """List them, best first. While there is a tie to settle, its places go by seed."""
    return _cut(t)[0]


def find_tie(t: TournamentState) -> Tie | None:
    return _cut(t)[1]


def find_passed_over(t: TournamentState) -> tuple[str, ...]:
    """Find those whom a changed result has put above a player in the playoff, with no ruling yet."""
    seeds = t.bracket_seeds
    if not (seeds and t.plan.playoff) or any(not match.slot for match in t.unfinished):
        return ()
    if t.cut_from == (t.plan, t.table_rounds, seeds):  # So that a playoff's results need no ranking.
        return ()
    rows = _list_contenders(t)
    lowest = max((row.rank for row in rows if row.player in seeds), default=0)
    ruled_on = {*seeds, *t.passed_over}
    return tuple(row.player for row in rows if row.rank < lowest and row.player not in ruled_on)


def reseed(t: TournamentState) -> tuple[str, ...]:
    """Put each rightful qualifier in a wrong one's place among the seeds, so that other matches stand."""
    due = find_qualifiers(t)
    coming = (player for player in due if player not in t.bracket_seeds)
    return tuple(player if player in due else next(coming, player) for player in t.bracket_seeds)


def _cut(t: TournamentState) -> tuple[tuple[str, ...], Tie | None]:
    rows, places = _list_contenders(t), t.plan.playoff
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
