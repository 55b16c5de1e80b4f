"""What the desk shows, for its page, its printouts and the API. No query here grows with the field."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.http import HttpRequest

from accounts.models import Player
from games.models import Game
from tournaments.domain import draw, schedule
from tournaments.domain.events import Sheet
from tournaments.domain.matches import Match, MatchResult
from tournaments.domain.state import Entry, TournamentState
from tournaments.presenters.labels import name_sit_out, name_slots
from tournaments.presenters.scores import show_score
from tournaments.services.games import context_of
from tournaments.services.labels import describe_faults

from . import subjects
from .access import Desk

#: The next thing to do. "check-in" and "pair" both allow pairing; "wait" is for a round that starts by itself.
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


@dataclass(frozen=True)
class TableRow:
    """A table of a draft, or with a `match` of a published round."""

    number: int
    players: tuple[Player, Player]
    paper: bool
    stage: str = ""
    match: Match | None = None
    result: MatchResult | None = None
    games: Sequence[Game] = ()
    #: The match's own score. In duplicate it is not that of its game.
    score: str = ""
    #: Names the match as it stands, for an action on it.
    seen: str = ""

    @property
    def open_game(self) -> Game | None:
        return next((game for game in self.games if not game.ending), None)

    @property
    def standing_games(self) -> list[Game]:
        """Game 1, game 2 and so on. If all were annulled, the last can still be given a result."""
        return [game for game in self.games if game.ending != "annulled"] or list(self.games[-1:])

    @property
    def played_games(self) -> list[Game]:
        return [game for game in self.games if game.ending not in ("", "annulled", "no-show")]

    @property
    def is_held(self) -> bool:
        """Played out, and waiting for the other tables of its duplicate round."""
        return bool(self.open_game and self.open_game.status == Game.Status.HELD)

    @property
    def disputed_game(self) -> Game | None:
        return next((game for game in self.games if game.disputed), None)

    @property
    def is_disputed(self) -> bool:
        return self.disputed_game is not None

    @property
    def is_unconfirmed(self) -> bool:
        return bool(self.open_game and self.open_game.reported_seat is not None)

    @property
    def is_own_entry(self) -> bool:
        return any(game.entered_by_player for game in self.games)


@dataclass(frozen=True)
class RoundRows:
    sheet: Sheet
    is_draft: bool
    tables: list[TableRow]
    #: Each player who has no table, and why.
    sit_outs: list[tuple[Player, str]]

    @property
    def number(self) -> int:
        return self.sheet.round


@dataclass(frozen=True)
class EntryRow:
    player: Player
    entry: Entry


def find_step(t: TournamentState) -> Step:
    match schedule.find_blocker(t):
        case "over" | "no-more":
            return "cancelled" if t.cancelled else "finished"
        case "tie" | "ruling" | "results" as blocker:
            return blocker
        case "too-few":
            return "check-in" if list_absentees(t) else "add-players"
    if t.draft:
        return "publish" if draw.still_fits(t, t.draft.sheet) else "pair-again"
    if not t.rounds and list_absentees(t):
        return "check-in"
    return "wait" if schedule.next_round_at(t) else "pair"


def list_absentees(t: TournamentState) -> list[str]:
    """Those who have entered but will not be paired until they check in."""
    entered = (entry for entry in t.entries.values() if entry.status == "in")
    return [entry.player for entry in entered if t.plan.check_in and not entry.seating.checked_in]


def list_entries(desk: Desk, status: str) -> list[EntryRow]:
    """By name; but the waiting list in its order."""
    rows = [EntryRow(desk.players[e.player], e) for e in desk.t.entries.values() if e.status == status]
    return rows if status == "waiting" else sorted(rows, key=lambda row: row.player.name_key)


def asked_round(request: HttpRequest) -> int | None:
    text = request.GET.get("round", "")[:4]
    return int(text) if text.isdecimal() else None


def number_current_round(t: TournamentState) -> int:
    if t.draft and (t.plan.by_arrangement or not t.unfinished):
        return t.draft.sheet.round
    return t.current_round.number if t.current_round else 0


def list_warnings(t: TournamentState) -> list[str]:
    return describe_faults(draw.find_faults(t, t.draft.sheet)) if t.draft else []


def find_round(desk: Desk, number: int | None = None) -> RoundRows | None:
    """A published round or the draft. By default, or if there is no such round, the one that needs the desk."""
    t = desk.t
    latest = len(t.rounds) + bool(t.draft)
    number = number if number and 1 <= number <= latest else number_current_round(t)
    if t.draft and number == latest:
        tables = [
            TableRow(x.number, _pair(desk, x.players), x.paper or t.plan.by_arrangement)
            for x in t.draft.sheet.tables
        ]
        return RoundRows(t.draft.sheet, True, tables, _sit_outs(desk, t.draft.sheet))
    if not number:
        return None
    shown = t.rounds[number - 1]
    return RoundRows(
        shown.sheet, False, list_matches(desk, list(shown.matches.values())), _sit_outs(desk, shown.sheet)
    )


def list_matches(desk: Desk, matches: Sequence[Match]) -> list[TableRow]:
    desk.fetch_games(matches)
    stages = name_slots(desk.t)
    return [
        TableRow(
            match.table,
            _pair(desk, match.players),
            # Until its players arrange it, a match is taken as played with cards.
            match.paper or (desk.t.plan.by_arrangement and not match.games),
            stages.get(match.slot, ""),
            match,
            desk.t.result_of(match),
            desk.games_of(match),
            show_score(desk.t, match),
            subjects.of_match(desk, *match.key).token,
        )
        for match in matches
    ]


def list_disputed(desk: Desk) -> list[TableRow]:
    """In any round: a result can be disputed after it was confirmed."""
    game_ids = Game.objects.filter(context=context_of(desk.t), disputed=True).values_list("id", flat=True)
    matches = {match.key: match for match in map(desk.t.match_of_game, game_ids) if match}
    return list_matches(desk, [matches[key] for key in sorted(matches)])


def _pair(desk: Desk, players: tuple[str, str]) -> tuple[Player, Player]:
    return desk.players[players[0]], desk.players[players[1]]


def _sit_outs(desk: Desk, sheet: Sheet) -> list[tuple[Player, str]]:
    return [(desk.players[player], name_sit_out(why)) for player, why in sheet.sit_outs.items()]
