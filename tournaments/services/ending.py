"""Finishing a tournament early, cancelling it, or removing it."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.signin.access import require_organiser
from piquet_site.core.errors import Conflict
from tournaments.domain import events as e
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState

from . import games
from .advance import drop_empty_rounds, release_boards, take_in_results
from .organising import keep_reason
from .writing import direct, require_neutral, write_tournament


def finish(tournament_id: str, reason: str, *, by: User | None) -> None:
    """Make the standings final. Open games are called off, and a match counts only if its games give a result."""
    with direct(tournament_id, by) as writer:
        if writer.state.finished_at:
            return
        cut_short = writer.state.unfinished
        for match in cut_short:
            if not games.is_held(match):
                require_neutral(writer, match)
        games.call_off_games(cut_short, actor=writer.actor)
        take_in_results(writer)
        release_boards(writer, stopping=True)
        unplayed = _list_unplayed(writer.state, {match.key for match in cut_short})
        writer.append(e.EndedEarly(keep_reason(reason, by), unplayed))
        drop_empty_rounds(writer)
        if not writer.state.rounds:
            raise Conflict(
                "nothing-played", _("Nothing has been played. Cancel the tournament, or remove it.")
            )


def cancel(tournament_id: str, reason: str, *, by: User | None) -> None:
    """End it with no winner. Unfinished games are called off; finished ones stand, and stay rated."""
    with direct(tournament_id, by) as writer:
        if writer.state.finished_at:
            raise Conflict("over", _("This tournament has finished."))
        writer.append(e.Cancelled(keep_reason(reason, by)))
        games.call_off_games(writer.state.matches, actor=writer.actor)


def remove(tournament_id: str, *, by: User) -> None:
    """Take a tournament in which nothing was played off every list."""
    require_organiser(by)
    with write_tournament(tournament_id, by) as writer:
        t = writer.state
        if t.removed:
            return
        if not is_removable(t):
            raise Conflict(
                "not-removable",
                _("A tournament cannot be removed if it has begun, has finished or is a league's division."),
            )
        games.call_off_games(t.matches, actor=writer.actor)
        writer.append(e.Removed())


def is_removable(t: TournamentState) -> bool:
    """Say whether nothing was played in it. A division stays, because its league refers to it."""
    return not (t.parent or t.finished_at or games.have_begun(t.matches))


def _list_unplayed(t: TournamentState, cut_short: set[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    def was_played(match: Match) -> bool:
        result = t.result_of(replace(match, sealed=True))
        return result is not None and result.played

    unplayed = [match.key for match in t.matches if match.key in cut_short and not was_played(match)]
    # Nobody gains a forfeit or a bye from a last round in which no match was played.
    for each in reversed(t.rounds):
        matches = each.matches.values()
        if any(map(was_played, matches)) or not any(match.key in cut_short for match in matches):
            break
        # In a bracket a forfeit stands, or whoever gave up the final would share first place.
        unplayed += [match.key for match in matches if not match.slot]
    return tuple(sorted(set(unplayed)))
