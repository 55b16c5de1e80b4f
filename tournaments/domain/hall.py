"""What a tournament takes up in a hall that it shares: tables, and players' time."""

from .matches import Match
from .state import TournamentState


def takes_tables(t: TournamentState) -> bool:
    """Say whether it is played at a sitting. A ladder, a league's division and an imported event are not."""
    return not (t.plan.by_arrangement or t.plan.imported or t.plan.stage.takes_challenges)


def is_live(t: TournamentState) -> bool:
    return takes_tables(t) and t.status in ("open", "running")


def play_at_once(one: TournamentState, other: TournamentState) -> bool:
    if not (one.section and other.section and is_live(one) and is_live(other)):
        return False
    return one.section.sitting == other.section.sitting


def list_entered(t: TournamentState) -> set[str]:
    """List the players who are in or wait for a place, by themselves or in a squad."""
    return {p for each in t.entries.values() if each.status != "withdrawn" for p in t.players_of(each.player)}


def find_seats(t: TournamentState) -> dict[str, Match]:
    """Give the match of each player who is at a table now."""
    playing = (match for match in t.unfinished if match.how != "recorded") if is_live(t) else ()
    return {player: match for match in playing for player in match.players}


def list_undealt(t: TournamentState) -> list[Match]:
    """List a section's bracket matches that have no game yet, and so can wait for a player who is busy.

    With real cards only a deciding game does: a round waits as a whole, or starts on the desk's word.
    """
    matches = t.unfinished if t.section and is_live(t) else ()
    return [
        match for match in matches if match.slot and not match.games and (match.decider or not match.paper)
    ]


def count_tables(t: TournamentState) -> int:
    """Count the most tables that its present field can need, whatever it then does by itself."""
    statuses = [entry.status for entry in t.entries.values()]
    field, waiting = statuses.count("in"), statuses.count("waiting")
    if not t.plan.has_rounds:  # The next takes a place as soon as somebody leaves, who may still be playing.
        field += waiting
    elif not t.rounds:
        field += waiting if t.places_left is None else min(waiting, t.places_left)
    if gone := t.withdrawn:  # A schedule or the round in hand may still name them.
        rounds = t.rounds if t.plan.has_rounds else ()
        named = {p for each in rounds for p in each.sheet.seeds} | {
            p for m in t.unfinished for p in m.players
        }
        field += len(gone & (named | (rounds[-1].sheet.players if rounds else set())))
    # A level knockout match between teams takes one more table, for its deciding game.
    has_deciders = bool(t.plan.team_boards) and any(stage.is_bracket for stage in t.plan.stages)
    return field // 2 * ((t.plan.team_boards or 1) + has_deciders)


def list_fixed_tables(t: TournamentState) -> set[int]:
    firsts = (entry.seating.table for entry in t.entries.values() if entry.status != "withdrawn")
    return {first + board for first in firsts if first for board in range(t.plan.team_boards or 1)}


def owns_table(t: TournamentState, number: int) -> bool:
    last = t.section.last_table if t.section else None
    return takes_tables(t) and t.plan.first_table <= number <= (last or number)


def count_missing_tables(t: TournamentState) -> int:
    """Count how many more tables a section needs than it has."""
    if not (t.section and t.section.last_table and is_live(t)):
        return 0
    return max(0, t.plan.first_table + count_tables(t) - 1 - t.section.last_table)


def list_expected(t: TournamentState) -> list[str]:
    """List the players whom the next round may seat."""
    coming = len(t.rounds) + 1
    return [p for each in t.field if coming not in each.byes for p in t.players_of(each.player)]
