"""An event with no rounds as it stands: who plays, who waits, and what has been played."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.domain import drop_in
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.services.entrants import Entrant
from tournaments.services.free_play import find_closed_pages

from .labels import Entrants
from .pairings import MatchRow, list_pairings


@dataclass(frozen=True)
class Waiter:
    player: Entrant
    since: datetime
    #: Whom they have asked to play.
    wants: Entrant | None


@dataclass(frozen=True)
class Evening:
    """Each list is worked out when it is read, since a long evening has thousands of results."""

    t: TournamentState
    players: Entrants

    @cached_property
    def playing(self) -> list[MatchRow]:
        """By table. Games that were recorded afterwards, and wait to be confirmed, come last."""
        matches = [] if self.t.cancelled else self.t.unfinished
        return list_pairings(
            self.t, sorted(matches, key=lambda m: (m.how == "recorded", m.table)), self.players
        )

    @property
    def tables(self) -> int:
        """How many are in use."""
        return sum(match.how != "recorded" for match in self.t.unfinished)

    @property
    def has_queue(self) -> bool:
        t = self.t
        return t.plan.stage.pairs_free_players and (t.status == "open" or drop_in.is_open(t))

    @cached_property
    def free(self) -> list[Waiter]:
        """The longest wait first."""
        attendance = self.t.attendance
        return [
            Waiter(self.players[each], attendance[each].free_since, self.players.get(attendance[each].wants))
            for each in (drop_in.list_free(self.t) if self.has_queue else ())
        ]

    @cached_property
    def closed_pages(self) -> set[str]:
        """The ids of the free who cannot be paired, as they play online and have closed the event's page."""
        return find_closed_pages(self.t)

    @property
    def depends_on_pages(self) -> bool:
        """Whether the queue can change with no event in the log, by somebody opening or closing a page."""
        return drop_in.is_arena(self.t) and bool(self.free)

    @property
    def waiting(self) -> list[Waiter]:
        """The free who can be paired."""
        return [each for each in self.free if each.player.id not in self.closed_pages]

    @property
    def away(self) -> list[Entrant]:
        return [each.player for each in self.free if each.player.id in self.closed_pages]

    @cached_property
    def paused(self) -> list[Entrant]:
        """Leave out those who will pause only after the match that they are playing."""
        busy = drop_in.list_busy(self.t)
        here = (entry.player for entry in self.t.field if self.has_queue and entry.player not in busy)
        resting = (self.players[player] for player in here if self.t.attendance[player].paused)
        return sorted(resting, key=lambda player: player.name_key)

    @property
    def present(self) -> list[tuple[Entrant, str]]:
        """Everybody who is here, the free first, each with why they are not free."""
        busy = (player for row in self.playing if row.match.how != "recorded" for player in row.players)
        playing = [player for player in busy if self.t.entries[player.id].status == "in"]
        return [
            *((waiter.player, "") for waiter in self.waiting),
            *(
                (player, pgettext("at a table", "Playing"))
                for player in sorted(playing, key=lambda player: player.name_key)
            ),
            *((player, _("Pausing")) for player in self.paused),
            *((player, _("Page closed")) for player in self.away),
        ]

    @cached_property
    def finished(self) -> list[Match]:
        """The matches that have a result, the latest first."""
        matches = (match for match in self.t.matches if self.t.result_of(match))
        return sorted(matches, key=lambda m: (m.decided_at or self.t.created_at, m.round), reverse=True)

    @property
    def results(self) -> list[MatchRow]:
        return list_pairings(self.t, self.finished, self.players)


def list_opponents(t: TournamentState, player_id: str, players: Entrants) -> list[tuple[str, str]]:
    """List by name the people with whom a player can record a game, those who have left among them."""
    others = (
        players[e.player] for e in t.entries.values() if e.status != "waiting" and e.player != player_id
    )
    return [(each.id, each.name) for each in sorted(others, key=lambda each: each.name_key) if not each.bot]
