"""A toy format, whole in this file: for three rounds, first plays second, third plays fourth, and so on."""

from tournaments.formats.stage import Draw, Format, Stage


class Hill(Stage):
    def count_rounds(self, entrants):
        return 3

    def pair(self, state):
        order = [row.player for row in self.rank(state, ()) if row.player in state.seeds]
        order += [player for player in state.seeds if player not in order]  # A spare's first round.
        return Draw(list(zip(order[::2], order[1::2], strict=False)), resting=order[len(order) // 2 * 2 :])


HILL = Format("hill", "King of the hill", Hill)
