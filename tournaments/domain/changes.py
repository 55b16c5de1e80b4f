"""What has become of a tournament's matches between two of its states."""

from collections.abc import Iterator

from .matches import Match
from .state import TournamentState


def compare_matches(before: TournamentState, after: TournamentState) -> Iterator[tuple[Match, Match | None]]:
    """Yield each match that has changed, as it was and as it is: None if it is gone or has other players."""
    for each in before.rounds:
        if each.number <= len(after.rounds) and after.rounds[each.number - 1] is each:
            continue
        for was in each.matches.values():
            now = after.match_at(*was.key)
            if now is not was and now != was:
                yield was, now if now and now.players == was.players else None
