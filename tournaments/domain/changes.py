"""What has become of a tournament's matches between two of its states."""

from collections.abc import Iterator

from .matches import Match
from .state import Round, TournamentState


def compare_matches(before: TournamentState, after: TournamentState) -> Iterator[tuple[Match, Match | None]]:
    """Yield each match that has changed, as it was and as it is: None if it is gone or has other players."""
    for each in _find_changed(before.rounds, after.rounds[: len(before.rounds)]):
        for was in each.matches.values():
            now = after.match_at(*was.key)
            if now is not was and now != was:
                yield was, now if now and now.players == was.players else None


def _find_changed(old: tuple[Round, ...], new: tuple[Round, ...]) -> Iterator[Round]:
    """Halve the rounds, of which an event without a barrier has thousands. Those that are shared compare at once."""
    if old != new:
        half = len(old) // 2
        if half:
            yield from _find_changed(old[:half], new[:half])
            yield from _find_changed(old[half:], new[half:])
        else:
            yield from old
