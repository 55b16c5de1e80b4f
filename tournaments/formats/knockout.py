"""A knockout: a player is out after one defeat, or after two."""

from collections import Counter
from collections.abc import Sequence

from piquet_site.core.translatable import gettext_noop
from tournaments import pairing
from tournaments.pairing import BracketState, Slot, SlotKind, Status
from tournaments.standings import Forfeit, Played, Row, TieBreak

from .stage import Draw, Format, Stage, StageState


class Knockout(Stage):
    allows_playoff = False
    allows_duplicate = False
    is_bracket = True
    names_rounds = True

    def count_rounds(self, entrants: int) -> int:
        return pairing.count_knockout_rounds(entrants)

    def build_slots(self, entrants: int) -> Sequence[Slot]:
        return pairing.build_knockout(entrants, third_place=self.settings.third_place)

    def has_more_rounds(self, state: StageState) -> bool:
        return not state.published or any(
            each.status is Status.READY
            or (each.status is Status.WAITING and each.slot.label.kind is not SlotKind.RESET_FINAL)
            for each in self._resolve(state).slots
            if each.slot.id not in state.decisions
        )

    def pair(self, state: StageState) -> Draw:
        ready = self._resolve(state).ready
        earliest = min(each.slot.round for each in ready)
        due = [each for each in ready if each.slot.round == earliest]
        due.sort(key=lambda each: each.slot.winner_place or 0)  # The final is at table 1.
        pairs = [(each.players[0] or "", each.players[1] or "") for each in due]
        paired = {player for pair in pairs for player in pair}
        return Draw(
            pairing.order_pairs(pairs, state.history),
            resting=[] if state.published else [player for player in state.seeds if player not in paired],
            slots=[each.slot.id for each in due],
        )

    def rank(self, state: StageState, tie_breaks: Sequence[TieBreak]) -> Sequence[Row]:
        """Rank by matches won. Once the bracket has begun, its own placings come first."""
        wins = Counter(result.winner for result in state.results if isinstance(result, Played | Forfeit))
        order = sorted(state.contestants, key=lambda player: -wins[player])
        counts = [wins[player] for player in order]
        teams = (
            self.rank_some(state, state.contestants, state.results, ()) if self.settings.team_boards else ()
        )
        boards = {row.player: row.board_points for row in teams}
        return [
            Row(
                1 + counts.index(wins[player]),
                player,
                wins[player] * self.settings.scheme.win,
                (),
                {},
                board_points=boards.get(player),
            )
            for player in order
        ]

    def _resolve(self, state: StageState) -> BracketState:
        return pairing.resolve_bracket(self.build_slots(len(state.seeds)), state.seeds, state.decisions)


class DoubleKnockout(Knockout):
    names_rounds = False

    def count_rounds(self, entrants: int) -> int:
        """Leave out the second final, which may not be needed."""
        return 2 * super().count_rounds(entrants)

    def build_slots(self, entrants: int) -> Sequence[Slot]:
        return pairing.build_double_knockout(entrants)


KNOCKOUT = Format("knockout", gettext_noop("Knockout"), Knockout, order=30)
DOUBLE_KNOCKOUT = Format("double-knockout", gettext_noop("Double knockout"), DoubleKnockout, order=31)
