"""A knockout as a picture: trees made of columns, which the style sheet joins with lines."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.domain.bracket import find_bracket
from tournaments.domain.matches import Match
from tournaments.domain.state import Meeting, TournamentState
from tournaments.pairing import SlotKind, SlotState, Status
from tournaments.pairing.brackets import Loser, Seed
from tournaments.services.entrants import Entrant
from tournaments.services.labels import show_points

from .labels import Entrants, name_outcome, name_slots
from .scores import is_upheld, outcome_of, score_of


@dataclass(frozen=True)
class Side:
    player: Entrant | None
    seed: int | None = None
    #: Stands in for a missing player or a missing score, or marks a ruling against the score.
    note: str = ""
    score: str = ""
    won: bool = False


@dataclass(frozen=True)
class Box:
    sides: list[Side]
    game: str
    #: Between teams, the round that shows its boards.
    round: int = 0


@dataclass(frozen=True)
class Tier:
    name: str
    boxes: list[Box]
    #: Whether its winners meet each other next, rather than go straight on.
    joins: bool


@dataclass(frozen=True)
class Tree:
    name: str
    tiers: list[Tier]


def draw_bracket(t: TournamentState, players: Entrants) -> list[Tree]:
    """Lay out the bracket's trees. There are none until it has begun."""
    bracket = find_bracket(t)
    if bracket is None:
        return []
    matches = {match.slot: match for match in t.meetings}
    stages = name_slots(t)
    trees: defaultdict[str, defaultdict[str, list[Box]]] = defaultdict(lambda: defaultdict(list))
    for state in sorted(bracket.slots, key=lambda state: state.slot.label.kind is SlotKind.THIRD_PLACE):
        if state.slot.label.kind is SlotKind.RESET_FINAL and not any(state.players):
            continue
        match = matches.get(state.slot.id)
        if match and set(match.players) != set(state.players):  # It waits for the organiser's ruling.
            match = None
        sides = [_make_side(t, state, index, match, players, stages) for index in (0, 1)]
        game = match.standing_games[-1].id if isinstance(match, Match) and match.standing_games else ""
        box = Box(sides, game, match.round if match and t.plan.team_boards else 0)
        trees[_name_tree(state.slot.label.kind)][stages[state.slot.id]].append(box)
    return [Tree(name, _make_tiers(columns)) for name, columns in trees.items()]


def _name_tree(stage: SlotKind) -> str:
    if stage in (SlotKind.LOSERS_ROUND, SlotKind.LOSERS_FINAL):
        return _("Losers' bracket")
    return _("Match for third place") if stage is SlotKind.THIRD_PLACE else _("Bracket")


def _make_tiers(columns: Mapping[str, list[Box]]) -> list[Tier]:
    following = [*map(len, columns.values()), 1][1:]
    return [
        Tier(name, boxes, len(boxes) > after)
        for (name, boxes), after in zip(columns.items(), following, strict=True)
    ]


def _make_side(
    t: TournamentState,
    state: SlotState,
    index: int,
    match: Meeting | None,
    players: Entrants,
    stages: Mapping[str, str],
) -> Side:
    player, feed = state.players[index], state.slot.feeds[index]
    if player is None:
        if state.status is not Status.WAITING:
            return Side(None, note=_("Bye"))
        return Side(None, note=_("Loser, %s") % stages[feed.slot] if isinstance(feed, Loser) else "")
    seed, won = feed.number if isinstance(feed, Seed) else None, state.winner == player
    if match is None or not (result := t.result_of(match)):
        return Side(players[player], seed, won=won)
    seat = match.players.index(player)
    upheld = _("Upheld") if won and is_upheld(t, match) else ""
    if isinstance(match, Match) and (score := score_of(t, match)):
        return Side(players[player], seed, upheld, str(score[seat]), won)
    if result.played:
        return Side(players[player], seed, upheld, show_points(result.boards[seat]), won)
    return Side(players[player], seed, upheld if won else name_outcome(outcome_of(t, match, seat)), won=won)
