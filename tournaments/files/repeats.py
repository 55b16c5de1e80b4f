"""Finding the games of a file that the club has already."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from accounts.club.models import current_club
from accounts.models import Player
from games.domain.outcome import has_margin
from games.models import Game

from .sheets import ResultRow

#: Both players' ids with their totals, in the order of the ids.
Key = tuple[tuple[str, int], ...]
#: Of an event's games, the share that makes it another's copy whatever its dates say.
_MOSTLY = 0.8


class KnownGames:
    """`players` gives the player of each name in the file. A game of the club's stands for one row at most."""

    def __init__(self, players: Mapping[str, Player]) -> None:
        self._players = players
        self._on_day = Counter[tuple[Key, date | None]]()
        self._in_context: defaultdict[str, Counter[Key]] = defaultdict(Counter)
        self._contexts: defaultdict[Key, set[str]] = defaultdict(set)
        main = dict(Player.objects.exclude(merged_into=None).values_list("id", "merged_into_id"))
        club = current_club()
        columns = ("first_id", "second_id", "first_total", "second_total", "played_at", "context")
        for one, other, first, second, at, context in (
            Game.objects.with_a_score().order_by().values_list(*columns)
        ):
            key = tuple(sorted([(main.get(one) or one, first), (main.get(other) or other, second)]))
            self._on_day[key, club.day_of(at)] += 1
            self._in_context[context][key] += 1
            self._contexts[key].add(context)

    def is_all_of(self, context: str, rows: Sequence[ResultRow]) -> bool:
        return self._in_context.get(context, Counter()) == Counter(
            self._key(row) for row in rows if row.scores
        )

    def find_repeats(self, rows: Sequence[ResultRow]) -> set[ResultRow]:
        """Find those played on the same day, by the same two, with the same totals."""
        repeats = set()
        for row in rows if self._on_day else ():
            if row.scores and row.date and self._on_day[key := (self._key(row), row.date)] > 0:
                self._on_day[key] -= 1
                repeats.add(row)
        return repeats

    def find_copied(self, rows: Sequence[ResultRow]) -> set[ResultRow]:
        """Find an event's games if most are those of one other event, since one of the two may be undated."""
        keys = {row: self._key(row) for row in rows if row.scores and self._on_day}
        # Wins with no margin repeat by chance, so they count only where there is no date to tell them apart.
        telling = [key for row, key in keys.items() if has_margin(row.scores or (0, 0)) or not row.date]
        shared = Counter(context for key in telling for context in self._contexts.get(key, ()))
        for context, count in shared.most_common(1):
            is_whole = count == len(keys) == self._in_context[context].total()
            if is_whole or (
                count >= _MOSTLY * len(keys) > 1 and any(has_margin(r.scores or (0, 0)) for r in keys)
            ):
                return {row for row, key in keys.items() if key in self._in_context[context]}
        return set()

    def add(self, context: str, rows: Sequence[ResultRow]) -> None:
        """Know an event of the file too, since another of its sheets may have the same games."""
        for row in rows:
            if row.scores and has_margin(row.scores):
                key = self._key(row)
                self._on_day[key, row.date] += 1
                self._in_context[context][key] += 1
                self._contexts[key].add(context)

    def _key(self, row: ResultRow) -> Key:
        ids = (self._players[row.first].id, self._players[row.second].id)
        return tuple(sorted(zip(ids, row.scores or (), strict=True)))
