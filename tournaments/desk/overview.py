"""What the desk shows, for its page, its printouts and the API, in the same few queries for any field."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Game
from tournaments.domain import draw, drop_in, schedule
from tournaments.domain.events import Sheet
from tournaments.domain.matches import Match
from tournaments.domain.state import TournamentState
from tournaments.presenters.pairings import MatchRow, list_pairings
from tournaments.presenters.teams import BoardRow, TeamMatchRow, list_team_matches
from tournaments.services.entrants import Entrant, find_logins
from tournaments.services.games import context_of
from tournaments.services.labels import describe_faults

from . import subjects
from .access import Desk

_Row = TypeVar("_Row", bound=MatchRow)

#: The next thing to do. "check-in" and "pair" both allow pairing; "wait" is for a round that starts by itself.
#: With no rounds, "pair" is for those who are free, and "wait" is for somebody to be.
Step = Literal[
    "add-players",
    "check-in",
    "pair",
    "wait",
    "publish",
    "pair-again",
    "results",
    "tie",
    "ruling",
    "finished",
    "cancelled",
]


@dataclass(frozen=True, kw_only=True)
class DeskRow(MatchRow):
    """A match with what only its games' rows know: reports, disputes and who entered a result."""

    games: Sequence[Game]
    #: The token that an action on this match sends back. Empty in a draft.
    seen: str

    @property
    def paper(self) -> bool:
        """Whether it takes a slip. A league's match does until its players arrange to play online."""
        return self.match.paper or (self.t.plan.by_arrangement and not self.match.games)

    @property
    def next_game(self) -> str:
        """The game that a slip is for, such as "Game 2". Empty in a match of one game."""
        number = len(self.standing_games)
        is_one_of_several = self.open_game and (number > 1 or self.t.plan.games > 1)
        return _("Game %(number)s") % {"number": number} if is_one_of_several else ""

    @property
    def open_game(self) -> Game | None:
        return next((game for game in self.games if not game.ending), None)

    @property
    def standing_games(self) -> list[Game]:
        """The games that are not annulled. If all are, the last, which can still be given a result."""
        return [game for game in self.games if game.ending != "annulled"] or list(self.games[-1:])

    @property
    def played_games(self) -> list[Game]:
        return [game for game in self.games if game.ending not in ("", "annulled", "no-show")]

    @property
    def is_held(self) -> bool:
        """Whether it is played out, and waiting for the other tables of its duplicate round."""
        return bool(self.open_game and self.open_game.status == Game.Status.HELD)

    @property
    def disputed_game(self) -> Game | None:
        return next((game for game in self.games if game.disputed), None)

    @property
    def is_unconfirmed(self) -> bool:
        return bool(self.open_game and self.open_game.reported_seat is not None)

    @property
    def reported(self) -> tuple[int | None, int | None] | None:
        """The totals that wait to be confirmed, by seat."""
        return (game.reported_first, game.reported_second) if (game := self.open_game) else None

    @property
    def is_own_entry(self) -> bool:
        return any(game.entered_by_player for game in self.games)


@dataclass(frozen=True)
class RoundRows:
    """A published round or the draft."""

    desk: Desk
    sheet: Sheet
    is_draft: bool
    matches: Sequence[Match]

    @property
    def number(self) -> int:
        return self.sheet.round

    @cached_property
    def tables(self) -> list[DeskRow]:
        """The matches: in a draft those of the teams, if teams play, and once it is published their boards."""
        return list_matches(self.desk, self.matches)

    @cached_property
    def team_matches(self) -> list[tuple[TeamMatchRow, list[tuple[BoardRow, DeskRow | None]]]]:
        """Each published team match, with its boards. An empty board has no row of the desk."""
        t = self.desk.t
        if self.is_draft or not t.teams:
            return []
        rows = {row.number: in_teams_order(row) for row in self.tables}
        meetings = list_team_matches(t, t.rounds[self.number - 1], self.desk.players)
        return [(each, [(board, rows.get(board.table)) for board in each.boards]) for each in meetings]


def in_teams_order(row: _Row) -> _Row:
    """Put the first team's player first, as on a team sheet."""
    return replace(row, first=row.second, second=row.first, seat=1) if row.match.is_turned else row


def find_step(t: TournamentState) -> Step:
    match schedule.find_blocker(t):
        case "over" | "no-more":
            return "cancelled" if t.cancelled else "finished"
        case "tie" | "ruling" | "results" as blocker:
            return blocker
        case "no-rounds":
            return _find_step_without_rounds(t)
        case "too-few":
            return "check-in" if list_absentees(t) else "add-players"
    if t.draft:
        return "publish" if draw.still_fits(t, t.draft.sheet) else "pair-again"
    if not t.rounds and list_absentees(t):
        return "check-in"
    return "wait" if schedule.next_round_at(t) else "pair"


def _find_step_without_rounds(t: TournamentState) -> Step:
    if t.closed or not t.plan.stage.pairs_free_players:
        return "results"
    if t.status == "open" and len(t.field) < 2:
        return "check-in" if list_absentees(t) else "add-players"
    return "pair" if drop_in.pair_free(t) and not schedule.pairs_by_itself(t) else "wait"


def list_absentees(t: TournamentState) -> list[str]:
    """List those who will not be paired until they check in."""
    entered = (entry for entry in t.entries.values() if entry.status == "in")
    return [entry.player for entry in entered if t.plan.check_in and not entry.seating.checked_in]


def list_unable_to_sign_in(desk: Desk) -> list[Entrant]:
    """List those who are to be seated online, but have no login to sit down with."""
    t = desk.t
    if t.plan.by_arrangement or t.status not in ("open", "running"):
        return []
    online = [key for key, entry in t.entries.items() if entry.status == "in" and t.plays_online(key)]
    people = [desk.players[one] for key in online for one in t.players_of(key) if not desk.players[one].bot]
    logins = find_logins([player.id for player in people]) if people else ()
    return [player for player in people if player.id not in logins]


def list_players(desk: Desk, status: str) -> list[Entrant]:
    """List the entrants with this status by name, or the waiting list in its own order."""
    players = [desk.players[entry.player] for entry in desk.t.entries.values() if entry.status == status]
    return players if status == "waiting" else sorted(players, key=lambda player: player.name_key)


def asked_round(request: HttpRequest) -> int | None:
    text = request.GET.get("round", "")[:4]
    return int(text) if text.isdecimal() else None


def number_current_round(t: TournamentState) -> int:
    if t.draft and (t.plan.by_arrangement or not t.unfinished):
        return t.draft.sheet.round
    return t.current_round.number if t.current_round else 0


def list_warnings(t: TournamentState) -> list[str]:
    return describe_faults(draw.find_faults(t, t.draft.sheet), t) if t.draft else []


def find_round(desk: Desk, number: int | None = None) -> RoundRows | None:
    """Find a published round or the draft. With no number, or a wrong one, find the current round."""
    t = desk.t
    if not t.plan.has_rounds:
        return None
    latest = len(t.rounds) + bool(t.draft)
    number = number if number and 1 <= number <= latest else number_current_round(t)
    if t.draft and number == latest:
        planned = [
            Match(number, each.number, each.players, each.paper, each.slot) for each in t.draft.sheet.tables
        ]
        return RoundRows(desk, t.draft.sheet, True, planned)
    if not number:
        return None
    shown = t.rounds[number - 1]
    return RoundRows(desk, shown.sheet, False, list(shown.matches.values()))


def list_matches(desk: Desk, matches: Sequence[Match]) -> list[DeskRow]:
    desk.fetch_games(matches)
    return [
        DeskRow(
            **vars(row),
            games=desk.games_of(row.match),
            seen=subjects.of_match(desk, *row.match.key).token if desk.t.match_at(*row.match.key) else "",
        )
        for row in list_pairings(desk.t, matches, desk.players)
    ]


def list_flagged(desk: Desk) -> list[DeskRow]:
    """List the matches that the top of the desk mentions: disputed, reported, held, or the user's own.

    A dispute can be in any round, since a result can be disputed after it was confirmed.
    """
    me = desk.user.player_id
    notable = Q(reported_seat__isnull=False) | Q(status=Game.Status.HELD) | Q(first=me) | Q(second=me)
    games = Game.objects.filter(Q(disputed=True) | Q(notable, ending=""), context=context_of(desk.t))
    found = map(desk.t.match_of_game, games.order_by().values_list("id", flat=True))
    matches = {match.key: match for match in found if match}
    return list_matches(desk, [matches[key] for key in sorted(matches)])
