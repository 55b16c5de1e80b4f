"""A ladder: a standing order with no end date, in which players challenge those above them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from piquet_site.core.translatable import gettext_noop
from tournaments.standings import Row, TieBreak

from .stage import Format, RoundlessStage, StageState


class Ladder(RoundlessStage):
    takes_challenges = True

    @property
    def allowed_tie_breaks(self) -> tuple[TieBreak, ...]:
        return ()

    def derive_settings(self) -> Mapping[str, Any]:
        if self.settings.imported:
            return {}
        unpaired = {"by_arrangement": True, "pace": "manual", "check_in": False, "tie_breaks": ()}
        return {**super().derive_settings(), **unpaired}

    def rank(self, state: StageState, tie_breaks: Sequence[TieBreak]) -> Sequence[Row]:
        """Place those who are on the ladder by their rungs. Points play no part."""
        everybody = list(dict.fromkeys([*state.rungs, *state.contestants]))
        rows = {row.player: row for row in self.rank_some(state, everybody, state.results, ())}
        return [replace(rows[player], rank=rung) for rung, player in enumerate(state.rungs, 1)]


LADDER = Format("ladder", gettext_noop("Ladder"), Ladder, order=50)
