"""A round's matches and the players who sit it out, ready to show."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.ratings.queries import chance_of, ratings_of
from games.engine import Seat
from tournaments.domain.bracket import find_bracket
from tournaments.domain.matches import Match, MatchResult
from tournaments.domain.standings import find_struck_out
from tournaments.domain.state import Round, TournamentState
from tournaments.pairing import BracketState, Status
from tournaments.services.entrants import Entrant

from .groups import find_group_labels
from .labels import Entrants, Texts, name_sit_out, name_slots, name_stage
from .scores import explain_result, show_score


@dataclass(frozen=True)
class MatchRow:
    """A match, as the pages, the desk, the printouts and the API show it."""

    t: TournamentState
    match: Match
    first: Entrant
    second: Entrant
    #: Its name in a bracket.
    stage: str
    #: Who forfeited, any ruling against the result, or that it is struck out.
    note: str
    #: The seat of `first`.
    seat: Seat = 0
    #: Each player's chance of winning a game, in per cent. See `add_forecasts`.
    chances: tuple[int, int] | None = None
    #: Such as "Group A".
    group: str = ""

    @property
    def number(self) -> int:
        return self.match.table

    @property
    def players(self) -> tuple[Entrant, Entrant]:
        return self.first, self.second

    @property
    def result(self) -> MatchResult | None:
        return self.t.result_of(self.match)

    @property
    def score(self) -> str:
        return show_score(self.t, self.match, self.seat)

    @property
    def winner(self) -> int | None:
        """The winner's index in `players`."""
        result = self.result
        return None if result is None or result.winner is None else int(result.winner != self.seat)


def list_pairings(
    t: TournamentState, matches: Collection[Match], players: Entrants, texts: Texts = None
) -> list[MatchRow]:
    stages = name_slots(t) if any(match.slot for match in matches) else {}
    struck_out, groups = find_struck_out(t), find_group_labels(t, texts)
    return [
        MatchRow(
            t,
            match,
            players[match.players[0]],
            players[match.players[1]],
            stages.get(match.slot, ""),
            explain_result(t, match, players, struck_out),
            group="" if match.slot else groups.get(t.entrant_of(match.players[0]), ""),
        )
        for match in matches
    ]


def add_forecasts(t: TournamentState, rows: Sequence[MatchRow]) -> Iterator[MatchRow]:
    """Add `chances` to the unfinished matches, in two queries. Computer players are not rated, so get none."""
    people = [
        player
        for row in rows
        if not row.result
        for player in row.players
        if isinstance(player, Player) and not player.bot
    ]
    ratings = ratings_of(people, t.plan.terms.rule_set) if people else {}
    for row in rows:
        first, second = row.match.players
        if not row.result and first in ratings and second in ratings:
            chance = min(max(chance_of(ratings[first], ratings[second]), 1), 99)  # No game is certain.
            row = replace(row, chances=(chance, 100 - chance))
        yield row


def list_by_name(rows: Sequence[MatchRow]) -> list[MatchRow]:
    """List each match twice, once under each player's name."""
    turned = [replace(row, first=row.second, second=row.first, seat=1) for row in rows]
    return sorted([*rows, *turned], key=lambda row: row.first.name_key)


def list_sit_outs(t: TournamentState, each: Round, players: Entrants) -> list[tuple[Entrant, str]]:
    """List by name those who have no match to play in this round, each with the reason."""
    if each.in_bracket and (bracket := find_bracket(t)):
        reasons = _list_waiting(t, each, bracket)
    else:
        reasons = {player: name_sit_out(why) for player, why in each.sheet.sit_outs.items()}
    return sorted(((players[one], why) for one, why in reasons.items()), key=lambda line: line[0].name_key)


def is_replay(t: TournamentState, each: Round) -> bool:
    """Say whether play has come back to this round after a later one was published."""
    reached = max((number for number, _table in t.game_places.values()), default=0)
    return each is t.current_round and each.number < max(reached, len(t.rounds)) and bool(t.unfinished)


def _list_waiting(t: TournamentState, each: Round, bracket: BracketState) -> dict[str, str]:
    """Find those whose next match is in a later round. During a replay, that includes the round's other winners."""
    matches = {match.slot: match for match in t.meetings}
    replaying = is_replay(t, each)
    busy = {p for m in each.meetings.values() if not (replaying and t.result_of(m)) for p in m.players}
    waiting: dict[str, str] = {}
    for state in bracket.slots:
        if match := matches.get(state.slot.id):
            is_later = match.round > each.number and not (replaying and t.result_of(match))
        else:
            is_later = state.status in (Status.WAITING, Status.READY) and not t.ended_early
        for player in state.players if is_later else ():
            if player and player not in busy:
                waiting.setdefault(player, _("Waiting: %(stage)s") % {"stage": name_stage(state.slot.label)})
    return waiting
