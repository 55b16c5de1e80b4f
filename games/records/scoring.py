"""Scoring a record, deal by deal."""

from dataclasses import replace

from games import engine
from games.engine import Result, RulesError, State
from games.engine.state import DealState
from piquet_site.core.translatable import gettext_noop

from .errors import RecordError, locate
from .reader import Reader
from .record import DealRecord, Ending, Record
from .replay import Replay, apply_line
from .scoresheet import Note, Scoresheet

_NOTES = {
    "after-the-end": gettext_noop("The game was over before line %(line)s; what follows scores nothing."),
    "pique-not-earned": gettext_noop(
        "Deal %(deal)s: a pique was declared but not earned, and scores nothing."
    ),
    "pique-too-late": gettext_noop(
        "Deal %(deal)s: the points that earned %(name)s a pique ended the game, so the pique scores nothing."
    ),
    "pique-not-declared": gettext_noop(
        "Deal %(deal)s: %(name)s earned a pique but did not declare it, so it scores nothing."
    ),
}


def score_record(data: bytes | str) -> Scoresheet:
    """Read and score a record. Raises RecordError, and nothing else, if it cannot be right."""
    reader = Reader()
    try:
        record = reader.read(data)
    except RecordError as error:
        raise _find_earlier_fault(reader.record, error) or error from None
    return _score(record)


def _find_earlier_fault(record: Record | None, error: RecordError) -> RecordError | None:
    """A fault in the play above a line that could not be read."""
    if record is None or not record.deals:
        return None
    try:
        _score(record)
    except RecordError as earlier:
        # What the last deal lacks may stand below the bad line.
        lacking = earlier.rule == "missing-line" and earlier.line >= record.deals[-1].line
        if earlier.line < error.line and not lacking:
            return earlier
    return None


def _score(record: Record) -> Scoresheet:
    state = _start_game(record)
    notes: list[Note] = []
    too_late: list[int] = []
    for deal in record.deals:
        if state.result:
            too_late.append(deal.line)
            break
        if state.deal:
            raise RecordError(
                deal.line,
                "deal-unfinished",
                gettext_noop("Deal %(number)s is not finished. Only the last deal may stop early."),
                number=state.number,
            )
        replay = Replay(state, deal, record.names)
        too_late += replay.run()
        state = replay.state
        if not deal.is_void:
            notes += _note_pique(record, deal, state.deal or state.earlier[-1])

    ending = record.ending and replace(record.ending, value=record.value)
    if ending and state.result and ending.kind not in ("awarded", "annulled"):
        ending = None
        too_late.append(record.lines["end"])
    if too_late and state.result:
        notes.append(_note(min(too_late), "after-the-end"))
    return Scoresheet(
        names=record.names,
        headers=record.headers,
        opening_totals=record.totals,
        view=engine.referee_view(state),
        ending=ending,
        result=_find_result(state, ending),
        notes=tuple(notes),
    )


def _start_game(record: Record) -> State:
    first = record.deals[0] if record.deals else DealRecord(1, 1)
    try:
        state = engine.new_game(
            record.rules, 1 if first.dealer is None else first.dealer, record.totals, first.number
        )
    except RulesError as error:
        raise locate(error, first.line) from None
    for ruling in record.rulings:
        state = apply_line(state, ruling.action, ruling.line)
    return state


def _note_pique(record: Record, deal: DealRecord, played: DealState) -> list[Note]:
    line = deal.lines.get("pique", deal.line)
    for bonus in played.bonuses:
        name = record.names[bonus.seat]
        if bonus.outcome == "passed":
            return [_note(line, "pique-not-declared", deal=deal.number, name=name)]
        if bonus.outcome == "game-over":
            return [_note(line, "pique-too-late", deal=deal.number, name=name)]
    if deal.pique == "declared" and not any(score.column == "pique" for score in played.scores):
        return [_note(line, "pique-not-earned", deal=deal.number)]
    return []


def _note(line: int, code: str, **params: int | str) -> Note:
    return Note(line, code, _NOTES[code], {"line": line, **params})


def _find_result(state: State, ending: Ending | None) -> Result | None:
    if ending is None:
        return state.result
    if ending.kind == "annulled":
        return None
    if ending.winner is None:
        return Result(None, state.totals, 0)
    if ending.value is not None:
        return Result(ending.winner, state.totals, ending.value)
    return engine.find_awarded_result(state.rules, state.totals, ending.winner)
