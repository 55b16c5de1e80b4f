"""Duplicate scoring: each table against the others that held the same cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

#: The first seat's margin on each board at one table; None where it was voided. Unplayed boards are left off the end.
Margins = Sequence[int | None]


@dataclass(frozen=True)
class Comparison:
    """One board at one table, from the first seat. The second seat's figures are their negatives."""

    margin: int
    #: At the other tables, to the nearest point.
    mean: int
    result: int


def compare_tables(tables: Mapping[int, Margins], cap: int) -> dict[int, dict[int, Comparison]]:
    """Compare by table, then by board from 1. A board that no other table finished is left out."""
    compared: dict[int, dict[int, Comparison]] = {table: {} for table in tables}
    for index in range(max(map(len, tables.values()), default=0)):
        played = {
            table: margin
            for table, margins in tables.items()
            if index < len(margins) and (margin := margins[index]) is not None
        }
        total = sum(played.values())
        for table, margin in played.items() if len(played) > 1 else ():
            # Halves go to the even number, which favours neither seat.
            mean = round(Fraction(total - margin, len(played) - 1))
            compared[table][index + 1] = Comparison(margin, mean, max(-cap, min(margin - mean, cap)))
    return compared
