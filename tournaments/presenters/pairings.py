"""A round's tables, as they are shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.ratings.queries import chance_of, ratings_of
from games.engine import Seat
from tournaments.domain.bracket import find_bracket
from tournaments.domain.matches import Match
from tournaments.domain.state import Round, TournamentState
from tournaments.pairing import BracketState, Status

from .labels import name_sit_out, name_slots, name_stage
from .scores import explain_result, show_score
from .standings import list_struck_out


@dataclass(frozen=True)
class Pairing:
    match: Match
    first: Player
    second: Player
    #: Its name in a bracket.
    stage: str
    score: str
    #: Who forfeited, and any ruling against the result.
    note: str
    winner: Seat | None
    #: Each one's chance in a hundred of winning a game, until the match has its result.
    chances: tuple[int, int] | None

    @property
    def players(self) -> tuple[Player, Player]:
        return self.first, self.second


def list_pairings(
    t: TournamentState, matches: Sequence[Match], players: Mapping[str, Player], *, forecast: bool = True
) -> list[Pairing]:
    """The forecast takes two queries. Computer players are not rated, so their tables have none."""
    stages = name_slots(t) if any(match.slot for match in matches) else {}
    waiting = [players[each] for match in matches if not t.result_of(match) for each in match.players]
    people = [player for player in waiting if not player.bot]
    ratings = ratings_of(people, t.plan.terms.rule_set) if forecast and people else {}
    pairings, struck_out = [], list_struck_out(t)
    for match in matches:
        (first, second), result, chances = match.players, t.result_of(match), None
        if not result and first in ratings and second in ratings:
            chance = min(max(chance_of(ratings[first], ratings[second]), 1), 99)  # Cards leave nothing sure.
            chances = (chance, 100 - chance)
        stage, winner = stages.get(match.slot, ""), result.winner if result else None
        score, note = show_score(t, match), explain_result(t, match, players, struck_out)
        pairings.append(Pairing(match, players[first], players[second], stage, score, note, winner, chances))
    return pairings


def list_by_name(t: TournamentState, pairings: Sequence[Pairing]) -> list[Pairing]:
    """Each match twice, once with each of its players first."""
    turned = [
        replace(
            each,
            first=each.second,
            second=each.first,
            score=show_score(t, each.match, 1),
            winner=None if each.winner is None else 1 - each.winner,
        )
        for each in pairings
    ]
    return sorted([*pairings, *turned], key=lambda each: each.first.name_key)


def list_sit_outs(t: TournamentState, each: Round, players: Mapping[str, Player]) -> list[tuple[Player, str]]:
    """Who has no match to play in this round, and why, by name."""
    if each.in_bracket and (bracket := find_bracket(t)):
        reasons = _list_waiting(t, each, bracket)
    else:
        reasons = {player: name_sit_out(why) for player, why in each.sheet.sit_outs.items()}
    return sorted(((players[one], why) for one, why in reasons.items()), key=lambda line: line[0].name_key)


def is_replay(t: TournamentState, each: Round) -> bool:
    """Whether play has come back to this round after a later one was published."""
    reached = max((number for number, _table in t.game_places.values()), default=0)
    return each is t.current_round and each.number < max(reached, len(t.rounds)) and bool(t.unfinished)


def _list_waiting(t: TournamentState, each: Round, bracket: BracketState) -> dict[str, str]:
    """Those whose next match is in a later round. During a replay, that includes the round's other winners."""
    matches = {match.slot: match for match in t.matches}
    replaying = is_replay(t, each)
    busy = {p for m in each.matches.values() if not (replaying and t.result_of(m)) for p in m.players}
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
