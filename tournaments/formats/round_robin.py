"""A round robin: all play all, once or twice."""

from piquet_site.core.translatable import gettext_noop
from tournaments.pairing import count_all_play_all, schedule_round_robin

from .stage import Draw, Format, Stage, StageState


class RoundRobin(Stage):
    cycles = 1

    def count_rounds(self, entrants: int) -> int:
        return self.cycles * count_all_play_all(entrants)

    def pair(self, state: StageState) -> Draw:
        due = schedule_round_robin(state.seeds, double=self.cycles == 2)[state.published]
        return Draw(due.pairs, resting=due.byes)


class DoubleRoundRobin(RoundRobin):
    cycles = 2


ROUND_ROBIN = Format("round-robin", gettext_noop("Round robin"), RoundRobin, order=20)
DOUBLE_ROUND_ROBIN = Format(
    "double-round-robin", gettext_noop("Double round robin"), DoubleRoundRobin, order=21
)
