"""Where one player stands in a tournament, and what they can do next."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from msgspec.structs import replace

from piquet_site.core import live
from piquet_site.core.errors import Forbidden
from tournaments.domain import drop_in
from tournaments.domain.matches import Match
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import Attendance, Entry, Team, TournamentState
from tournaments.domain.team_matches import TeamMatch
from tournaments.domain.teams import find_team_match
from tournaments.services.entries import takes_entry_of


@dataclass(frozen=True)
class Participation:
    """One player's part in a tournament. For a visitor, `player_id` is empty."""

    t: TournamentState
    player_id: str

    @property
    def entrant(self) -> str:
        """The id of their team, or with no teams their own."""
        return self.t.entrant_of(self.player_id)

    @property
    def entry(self) -> Entry | None:
        return self.t.entries.get(self.entrant)

    @property
    def team(self) -> Team | None:
        return self.t.teams.get(self.entrant)

    @property
    def is_captain(self) -> bool:
        return bool(self.team and self.team.captain == self.player_id)

    def require_captain(self) -> None:
        if not self.is_captain:
            raise Forbidden("captains-only", _("Only a team's captain may do this."))

    @property
    def team_match(self) -> TeamMatch | None:
        """Their team's match in the round being played."""
        current = self.t.current_round if self.t.status == "running" else None
        return find_team_match(self.t, current.number, self.entrant) if current else None

    def line_up_in(self, round_number: int) -> tuple[str, ...]:
        meeting = find_team_match(self.t, round_number, self.entrant)
        return meeting.line_ups[meeting.players.index(self.entrant)] if meeting else ()

    @property
    def attendance(self) -> Attendance | None:
        return self.t.attendance.get(self.player_id)

    @property
    def is_at_drop_in(self) -> bool:
        """Whether they are here, at an evening where matches may begin."""
        is_open = self.t.plan.stage.pairs_free_players and drop_in.is_open(self.t)
        return is_open and self.status == "in" and not self.must_check_in

    @property
    def is_online(self) -> bool:
        return self.t.plays_online(self.entrant)

    @property
    def askers(self) -> list[str]:
        """Those who have asked to play them next, and wait for an answer."""
        if not (self.is_at_drop_in and self.attendance):
            return []
        asking = (other for other, each in self.t.attendance.items() if each.wants == self.player_id)
        return [
            each for each in asking if self.t.entries[each].status == "in" and each != self.attendance.wants
        ]

    @property
    def status(self) -> str:
        return self.entry.status if self.entry else ""

    @property
    def is_entered(self) -> bool:
        """Whether they are in, or on the waiting list of, a tournament that is not over."""
        return self.status in ("in", "waiting") and self.t.status in ("open", "running")

    @property
    def can_enter(self) -> bool:
        return not (self.is_entered or self.t.parent or self.t.plan.team_boards) and takes_entry_of(
            self.t, self.player_id
        )

    @property
    def must_check_in(self) -> bool:
        return bool(self.entry and self.t.plan.check_in and not self.entry.seating.checked_in)

    @property
    def match(self) -> Match | None:
        """Their next match that has no result."""
        return next((match for match in self._unfinished if match.how != "recorded"), None)

    @property
    def round_number(self) -> int:
        """The round of that match; 0 where there are no rounds."""
        return self.match.round if self.match and self.t.plan.has_rounds else 0

    @property
    def recorded(self) -> list[Match]:
        """Their games that were written down afterwards, and wait to be confirmed."""
        return [match for match in self._unfinished if match.how == "recorded"]

    @property
    def _unfinished(self) -> list[Match]:
        return [] if self.t.cancelled else [m for m in self.t.unfinished if self.player_id in m.players]

    def opponent_in(self, match: Match) -> str:
        return match.players[1 - match.players.index(self.player_id)]

    @property
    def has_bye(self) -> bool:
        current = self.t.current_round
        return current is not None and current.sheet.sit_outs.get(self.entrant) in ("bye", "rest")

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
    touched = {
        player for each in _find_changed(before.entries, after.entries) for player in after.players_of(each)
    }
    touched |= _find_changed(before.attendance, after.attendance)
    # Whoever they have asked to play is shown that request.
    wishes = [t.attendance[each].wants for t in (before, after) for each in touched if each in t.attendance]
    topics = [live.player_topic(player) for player in touched.union(wishes) if player]
    return topics if _read_phase(before) == _read_phase(after) else [*topics, phase_topic(after)]


def _find_changed(old: Mapping[str, object], new: Mapping[str, object]) -> set[str]:
    if old is new:
        return set()
    was, now = dict(old.items()), dict(new.items())
    return {key for key in was.keys() | now.keys() if was.get(key) != now.get(key)}


def _read_phase(t: TournamentState) -> object:
    return (
        t.status,
        t.plan.has_rounds and len(t.rounds),
        t.plan,
        t.places_left,
        t.closed,
        t.teams,
        _read_ladder(t),
    )


def _read_ladder(t: TournamentState) -> object:
    """Read what decides whom anybody on a ladder can challenge."""
    return t.plan.stage.takes_challenges and (t.rungs.order, t.rungs.away, t.unfinished, t.paused)
