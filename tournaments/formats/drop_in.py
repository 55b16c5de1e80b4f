"""A drop-in: people come and go, and whoever is free is paired."""

from collections.abc import Sequence

from piquet_site.core.translatable import gettext_noop
from tournaments.standings import Row, TieBreak

from .stage import Format, RoundlessStage, StageState


class DropIn(RoundlessStage):
    pairs_free_players = True

    def rank(self, state: StageState, tie_breaks: Sequence[TieBreak]) -> Sequence[Row]:
        least = self.settings.least_games if self.settings.ranking == "average" else None
        return self.rank_some(state, state.contestants, state.results, tie_breaks, least_for_average=least)


DROP_IN = Format("drop-in", gettext_noop("Drop-in"), DropIn, order=15)
