"""Scoring one deal from cards picked on the page. They are written as a record, so there is one way to score."""

from dataclasses import dataclass

from games.engine import Cards, Rules
from games.labels import Names
from games.records import Scoresheet, score_record
from games.records.writer import write_hands


@dataclass(frozen=True)
class Table:
    """Where the game stood before the deal. Pairs are elder's, then younger's."""

    rules: Rules
    names: Names
    totals: tuple[int, int]


def score_hands(
    table: Table, hands: tuple[Cards, Cards], played: Cards, *, pique_passed: bool
) -> tuple[str, Scoresheet]:
    """The deal's record and its score. A pique that is earned counts as declared, unless it was passed."""
    record = write_hands(table.rules, table.names, table.totals, hands, played, pique_declared=False)
    scored = score_record(record)
    if not pique_passed and any(note.code == "pique-not-declared" for note in scored.notes):
        record = write_hands(table.rules, table.names, table.totals, hands, played, pique_declared=True)
        scored = score_record(record)
    return record, scored
