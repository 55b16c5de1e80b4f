"""Where one player stands in a tournament, and what they can do next."""

from dataclasses import dataclass

from msgspec.structs import replace

from piquet_site.core import live
from tournaments.domain.matches import Match
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import Entry, TournamentState
from tournaments.services.entries import takes_entry_of


@dataclass(frozen=True)
class Participation:
    """One player's part in a tournament. For a visitor, `player_id` is empty."""

    t: TournamentState
    player_id: str

    @property
    def entry(self) -> Entry | None:
        return self.t.entries.get(self.player_id)

    @property
    def status(self) -> str:
        return self.entry.status if self.entry else ""

    @property
    def is_entered(self) -> bool:
        """Whether they are in, or on the waiting list of, a tournament that is not over."""
        return self.status in ("in", "waiting") and self.t.status in ("open", "running")

    @property
    def can_enter(self) -> bool:
        return not (self.is_entered or self.t.parent) and takes_entry_of(self.t, self.player_id)

    @property
    def must_check_in(self) -> bool:
        return bool(self.entry and self.t.plan.check_in and not self.entry.seating.checked_in)

    @property
    def match(self) -> Match | None:
        """Their next match that has no result."""
        if not self.entry or self.t.cancelled:
            return None
        own = (match for match in self.t.matches if self.player_id in match.players)
        return next((match for match in own if not self.t.result_of(match)), None)

    @property
    def has_bye(self) -> bool:
        current = self.t.current_round
        return current is not None and current.sheet.sit_outs.get(self.player_id) in ("bye", "rest")

    @property
    def would_be_struck_out(self) -> bool:
        """Whether their results would be struck out if they left now."""
        if not self.entry:
            return False
        entries = self.t.entries | {self.player_id: replace(self.entry, status="withdrawn")}
        return self.player_id in find_struck_out(replace(self.t, entries=entries))

    @property
    def byes(self) -> list[tuple[int, bool]]:
        """Each round that they could still sit out, and whether they have asked to."""
        if not (self.entry and self.t.plan.stage.allows_requested_byes):
            return []
        return [(n, n in self.entry.byes) for n in range(len(self.t.rounds) + 1, self.t.plan.rounds + 1)]


def phase_topic(t: TournamentState) -> str:
    """Name the live topic of what changes everybody's part at once, which a result does not."""
    return f"phase:{t.id}"


def list_changed_parts(before: TournamentState, after: TournamentState) -> list[str]:
    """List the live topics of those whose part a write has changed, other than by their match."""
    changed = () if before.entries is after.entries else after.entries.items()
    topics = [live.player_topic(player) for player, entry in changed if before.entries.get(player) != entry]
    return topics if _read_phase(before) == _read_phase(after) else [*topics, phase_topic(after)]


def _read_phase(t: TournamentState) -> object:
    return t.status, len(t.rounds), t.plan, t.places_left
