"""A game's disputes and rulings as its players and directors read them, on pages and in the API."""

from datetime import datetime

from accounts.players.services import players_by_id
from games import labels
from games.domain.decisions import Decision
from games.domain.disputes import Case, Stage
from games.domain.state import GameState
from games.eventlog.events import Value
from games.eventlog.texts import read_texts
from games.labels.disputes import describe_decision, describe_position, describe_subject
from games.services.disputes import digest_director, digest_game
from games.services.names import names_of


class Remark(Value, frozen=True):
    by: str
    at: datetime
    text: str


class Inspection(Value, frozen=True):
    """A director looked at the hidden cards."""

    by: str
    at: datetime


class DisputeView(Value, frozen=True):
    number: int
    seat: int
    stage: Stage
    subject: str
    sequence: int | None
    deal: int | None
    about_totals: bool
    director: str
    director_id: str
    #: The reason, then every note.
    remarks: list[Remark]
    looks: list[Inspection]
    #: Send it when naming a director, to replace only the one that you know of.
    seen: str


class RulingView(Value, frozen=True):
    number: int
    sequence: int
    by: str
    at: datetime
    decision: Decision
    text: str
    reason: str
    before: str
    after: str
    dispute: int | None
    reversed_by: int | None


class DocketView(Value, frozen=True):
    """A game's disputes and rulings."""

    disputes: list[DisputeView]
    rulings: list[RulingView]
    paused_until: datetime | None
    #: Send it with a ruling, to say which state of the game that is for.
    seen: str


def read_disputes(game: GameState) -> DocketView:
    return DocketView(_read_cases(game), read_rulings(game), game.paused_until, digest_game(game))


def read_rulings(game: GameState) -> list[RulingView]:
    """Read the rulings. Unlike what the players wrote, they are public once the game is over."""
    rulings = game.disputes.rulings
    if not rulings:
        return []
    names, people = names_of(game), players_by_id({ruling.by for ruling in rulings})
    texts = read_texts(ruling.reason for ruling in rulings)
    return [
        RulingView(
            number=ruling.number,
            sequence=ruling.sequence,
            by=people[ruling.by].name,
            at=ruling.at,
            decision=ruling.decision,
            text=describe_decision(ruling.decision, names),
            reason=texts[ruling.reason.id],
            before=describe_position(ruling.before, names, paper=game.setup.paper),
            after=describe_position(ruling.after, names, paper=game.setup.paper),
            dispute=ruling.dispute,
            reversed_by=ruling.reversed_by,
        )
        for ruling in rulings
    ]


def _read_cases(game: GameState) -> list[DisputeView]:
    cases = game.disputes.cases
    if not cases:
        return []
    notes = [note for case in cases for note in case.notes]
    looks = [look for case in cases for look in case.looks]
    ids = {*(note.by for note in notes), *(look.by for look in looks), *(case.director for case in cases)}
    people = {key: player.name for key, player in players_by_id(ids - {""}).items()}
    texts = read_texts([*(case.reason for case in cases), *(note.text for note in notes)])
    names = names_of(game)
    return [
        DisputeView(
            number=case.number,
            seat=case.seat,
            stage=case.stage,
            subject=describe_subject(case),
            sequence=case.sequence,
            deal=case.deal,
            about_totals=case.is_about_totals,
            director=people.get(case.director, ""),
            director_id=case.director,
            remarks=[
                *_read_opening(game, case, names, texts),
                *(Remark(people[note.by], note.at, texts[note.text.id]) for note in case.notes),
            ],
            looks=[Inspection(people[look.by], look.at) for look in case.looks],
            seen=digest_director(case),
        )
        for case in cases
    ]


def _read_opening(game: GameState, case: Case, names: labels.Names, texts: dict[str, str]) -> list[Remark]:
    if case.reason:
        return [Remark(names[case.seat], case.at, texts[case.reason.id])]
    reports = zip(names, game.sheet.reports, strict=True)
    return [
        Remark(name, case.at, labels.describe_totals(said, names))
        for name, said in reports
        if said and case.is_open
    ]
