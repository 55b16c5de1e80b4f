"""Groups, each a round robin, whose leaders go on to a knockout."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from piquet_site.core.translatable import Translatable, gettext_noop
from tournaments import pairing
from tournaments.standings import Result, Row, TieBreak, Unpaired, rank_across_groups

from .stage import Draw, Format, Stage, StageState, Take


class GroupStage(Stage):
    cycles = 1
    has_groups = True
    ranks_imports = True
    #: The size of its knockout is not chosen, but follows from the groups.
    allows_playoff = False

    def derive_settings(self) -> Mapping[str, Any]:
        through = self.settings.groups * self.settings.qualify
        if through and self.settings.fill_bracket:
            through = min(2 ** pairing.count_knockout_rounds(through), through + self.settings.groups)
        return {"playoff": through}

    def check_field(self, entrants: int) -> Translatable | None:
        least = max(2 * self.settings.groups, self.settings.playoff)
        problem = gettext_noop(
            "%(groups)s groups with %(through)s going through need at least %(least)s entrants, not %(entrants)s."
        )
        counts = {"groups": self.settings.groups, "through": self.settings.playoff}
        return (
            Translatable(problem, counts | {"least": least, "entrants": entrants})
            if entrants < least
            else None
        )

    def check_start(self, state: StageState) -> Translatable | None:
        least = max(2, self.settings.qualify)
        if (problem := super().check_start(state)) or min(map(len, state.groups)) >= least:
            return problem
        return Translatable(gettext_noop("Every group needs at least %(least)s entrants."), {"least": least})

    def count_rounds(self, entrants: int) -> int:
        return pairing.count_all_play_all(-(-entrants // self.settings.groups))

    def count_own_rounds(self, state: StageState) -> int:
        if self.settings.imported:
            return self.settings.rounds
        return pairing.count_all_play_all(max(map(len, state.groups)))

    def pair(self, state: StageState) -> Draw:
        pairs: list[pairing.Pair] = []
        for group in state.groups:
            # A smaller group may have finished.
            for due in pairing.schedule_round_robin(group)[state.published :][:1]:
                pairs += due.pairs
        paired = {player for pair in pairs for player in pair}
        return Draw(pairs, resting=[player for player in state.seeds if player not in paired])

    def rank(self, state: StageState, tie_breaks: Sequence[TieBreak]) -> Sequence[Row]:
        """Rank each group by itself, one after another."""
        index_of = {player: index for index, group in enumerate(state.groups) for player in group}
        results: list[list[Result]] = [[] for _group in state.groups]
        for result in state.results:
            results[index_of[result.player if isinstance(result, Unpaired) else result.first]].append(result)
        return [
            replace(row, group=index + 1)
            for index, group in enumerate(state.groups)
            for row in self.rank_some(state, group, results[index], tie_breaks)
        ]

    def qualify(self, rows: Sequence[Row], take: Take) -> list[list[Row]]:
        """Take the top of each group, and give any places that are left to the best of the next."""
        tables = {group: [row for row in rows if row.group == group] for group in {row.group for row in rows}}
        through = {group: take(tables[group], self.settings.qualify) for group in sorted(tables)}
        tiers = [
            rank_across_groups(top[place] for top in through.values() if place < len(top))
            for place in range(self.settings.qualify)
        ]
        # Withdrawals can leave a group short, which gives byes, as the organiser did not ask for more.
        spare = self.settings.playoff - self.settings.groups * self.settings.qualify
        rest = {group: [row for row in tables[group] if row not in top] for group, top in through.items()}
        if spare and (next_best := rank_across_groups(table[0] for table in rest.values() if table)):
            # A tie for the next place needs settling only in a group that is in the running.
            last = next_best[:spare][-1].rank
            running = [take(rest[row.group], 1)[0] for row in next_best if row.rank <= last]
            tiers.append(take(rank_across_groups(running), spare))
        return [tier for tier in tiers if tier]

    def seed_playoff(self, tiers: Sequence[Sequence[Row]]) -> tuple[str, ...]:
        group_of = {row.player: row.group for tier in tiers for row in tier}
        players = [[row.player for row in tier] for tier in tiers]
        return pairing.seed_from_groups(players, group_of) if players else ()


GROUPS = Format("groups", gettext_noop("Groups, then a knockout"), GroupStage, order=25)
