"""A tournament as its stages see it. `formats.stage.StageState` says what each part means."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from tournaments import standings
from tournaments.formats.stage import Stage
from tournaments.pairing import Decision, Groups, Pair, Pairing, fill_groups

from .events import Sheet, SitOut
from .frozen import cached_per_state
from .matches import Match, score_for_tie_breaks
from .state import Meeting, TournamentState


class StageView:
    """The stage at `index` in the plan. One that follows another is given its `qualifiers` until it begins."""

    def __init__(
        self, t: TournamentState, index: int = 0, qualifiers: Sequence[str] = (), bye: str = ""
    ) -> None:
        self.t, self.index, self.qualifiers, self.bye = t, index, qualifiers, bye
        self.stage = t.plan.stages[index]
        bounds = [*_find_starts(t), len(t.rounds), len(t.rounds)]
        self.rounds = t.rounds[bounds[index] : bounds[index + 1]]
        self.published = len(self.rounds)
        self.ended_early = t.ended_early
        self.closed = t.closed
        self.heavy_defeat = t.plan.heavy_defeat * (t.plan.team_boards or 1) if t.strict_forfeits else None

    @cached_property
    def seeds(self) -> Sequence[str]:
        if self.rounds:
            return self.rounds[0].sheet.seeds
        return self.qualifiers if self.index else self._with_spare(entry.player for entry in self.t.field)

    @cached_property
    def groups(self) -> Groups:
        if self.rounds or not self.stage.has_groups:
            return self.rounds[0].sheet.groups if self.rounds else ()
        placed = {player: index for index, group in enumerate(self.t.arranged_groups) for player in group}
        return fill_groups(self.seeds, self.t.plan.groups, placed)

    @property
    def rungs(self) -> Sequence[str]:
        return self.t.rungs.order

    @cached_property
    def requested_byes(self) -> dict[str, SitOut]:
        field = self.t.field if self.stage.allows_requested_byes else ()
        return {entry.player: why for entry in field if (why := entry.byes.get(len(self.t.rounds) + 1))}

    @cached_property
    def available(self) -> list[str]:
        here = self._with_spare(e.player for e in self.t.field if e.player not in self.requested_byes)
        return [player for player in here if player != self.bye]

    @cached_property
    def contestants(self) -> list[str]:
        """Leave out anybody who left before being paired."""
        t = self.t
        players = {player for each in t.rounds for player in (*each.sheet.players, *each.sheet.seeds)}
        if not t.rounds or self.stage.allows_late_entry:
            players |= {entry.player for entry in t.field if not entry.seating.spare}
        return sorted((each for each in t.entries if each in players), key=lambda each: t.entries[each].seed)

    @cached_property
    def leavers(self) -> set[str]:
        """An erasure is not a choice to leave, and changes nobody's results. With no rounds, all leave at will."""
        t = self.t
        if not (self.rounds and self.stage.has_rounds):
            return set()
        leavers = {player for player in t.withdrawn if not t.entries[player].erased}
        if self.stage.allows_requested_byes and not (t.plan.imported or self.stage.has_more_rounds(self)):
            # Asking to miss the last round counts as leaving.
            leavers.update(
                player for player, why in self.rounds[-1].sheet.sit_outs.items() if why == "absent"
            )
        return leavers

    @property
    def apart(self) -> list[Pair]:
        return sorted(self.t.apart)

    @property
    def history(self) -> list[Pairing]:
        return [as_pairing(each.sheet) for each in self.t.rounds]

    @property
    def results(self) -> Iterator[standings.Result]:
        for each in self.rounds:
            yield from map(self._read_result, each.meetings.values())
            for table in each.sheet.tables:
                # The event ended first, so its players were not absent. In a bracket it may have been reseated.
                if table.number not in each.meetings and not table.slot:
                    yield standings.Pending(each.number, *table.players)
            for player, why in each.sheet.sit_outs.items():
                if why != "rest":
                    yield standings.Unpaired(each.number, player, standings.SitOut(why.replace("-", "_")))

    @cached_property
    def decisions(self) -> dict[str, Decision | None]:
        return {match.slot: self._decide(match) for each in self.rounds for match in each.meetings.values()}

    def _decide(self, match: Meeting) -> Decision | None:
        if match.slot in self.t.upheld:
            return Decision(match.players, self.t.upheld[match.slot])
        return Decision(match.players, self.t.winner_of(match)) if self.t.result_of(match) else None

    def _read_result(self, match: Meeting) -> standings.Result:
        if (result := self.t.result_of(match)) is None:
            return standings.Pending(match.round, *match.players)
        winner = None if result.winner is None else match.players[result.winner]
        if not result.played:
            return standings.Forfeit(match.round, *match.players, winner)
        if self.t.strict_forfeits and isinstance(match, Match):  # Release 1 counted the totals as they stood.
            result = score_for_tie_breaks(match, self.t.plan, result)
        return standings.Played(
            match.round,
            *match.players,
            winner,
            result.scores,
            result.values,
            result.cut_short,
            result.boards,
            result.boards_forfeited,
            result.lacks_totals,
        )

    def _with_spare(self, players: Iterable[str]) -> list[str]:
        """Keep a spare player only if that makes the number even."""
        regulars: list[str] = []
        spares: list[str] = []
        for player in players:
            (spares if self.t.entries[player].seating.spare else regulars).append(player)
        return regulars + spares[: len(regulars) % 2]


def list_groups(t: TournamentState) -> Groups:
    """List each group's entrants by seed: before round 1, as they would be drawn now."""
    return StageView(t).groups


def view_current_stage(t: TournamentState) -> StageView:
    """View the stage of the last round, or with no rounds the first."""
    return StageView(t, len(_find_starts(t)) - 1)


@cached_per_state
def find_next_index(t: TournamentState) -> int:
    """Find the place in the plan of the stage that pairs the next round; past the end if there is none."""
    view = view_current_stage(t)
    return view.index + bool((t.rounds or t.closed) and not view.stage.has_more_rounds(view))


def find_next_stage(t: TournamentState) -> Stage | None:
    """Find the stage that pairs the next round, if there is one to come."""
    return None if t.ended_early else next(iter(t.plan.stages[find_next_index(t) :]), None)


def as_pairing(sheet: Sheet) -> Pairing:
    byes = tuple(player for player, why in sheet.sit_outs.items() if why == "bye")
    return Pairing(tuple(table.players for table in sheet.tables), byes)


def _find_starts(t: TournamentState) -> list[int]:
    """Find each stage's first round, counting from 0. A later stage begins with a sheet that has seeds."""
    rounds = t.rounds if t.plan.has_rounds else ()
    return [0, *(index for index, each in enumerate(rounds) if index and each.sheet.seeds)]
