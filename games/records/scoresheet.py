"""A scored record."""

from dataclasses import dataclass

from games.engine import COLUMNS, DealSummary, Result, Seat, View

from .record import SEAT_WORDS, Ending


@dataclass(frozen=True, slots=True)
class Note:
    """Something in a record that scored nothing. The `template` is English, for gettext."""

    line: int
    code: str
    template: str
    params: dict[str, int | str]

    def __str__(self) -> str:
        return self.template % self.params


@dataclass(frozen=True, slots=True)
class Scoresheet:
    """`view` is the referee's, and `view.deals` gives the reason for every point.

    `result` takes `ending` into account, which `view.result` does not.
    """

    names: tuple[str, str]
    headers: tuple[tuple[str, str], ...]
    opening_totals: tuple[int, int]
    view: View
    ending: Ending | None
    result: Result | None
    notes: tuple[Note, ...]

    def as_json(self) -> dict[str, object]:
        result = self.result
        return {
            "rules": self.view.rule_set,
            "deals": [
                {
                    "number": deal.number,
                    "dealer": SEAT_WORDS[deal.dealer],
                    "elder": _add_columns(deal, 1 - deal.dealer),
                    "younger": _add_columns(deal, deal.dealer),
                }
                for deal in self.view.deals
            ],
            "totals": list(self.view.totals),
            "winner": result and ("draw" if result.winner is None else SEAT_WORDS[result.winner]),
            "value": result and result.value,
            **({"ending": self.ending.kind} if self.ending else {}),
            "notes": [str(note) for note in self.notes],
        }


def _add_columns(deal: DealSummary, seat: Seat) -> dict[str, int]:
    return {**{column: deal.count_column(column)[seat] for column in COLUMNS}, "total": deal.points[seat]}
