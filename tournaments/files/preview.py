"""What an import of results would do. Nothing here writes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count
from pathlib import PurePath
from typing import Literal

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext, npgettext
from msgspec import structs

from accounts.models import Player
from accounts.players.models import NAME_LENGTH, Status
from piquet_site.core.digests import digest
from piquet_site.core.errors import Refusal
from piquet_site.core.names import clean_name
from tournaments.models import Tournament
from tournaments.services.games import CONTEXT
from tournaments.services.organising import TITLE_LENGTH, check_plan
from tournaments.services.settings import MOST_ROUNDS

from . import sheets
from .labels import translate_for_club
from .matching import NEW, SAME_AS, Answers, Question, Roster, describe_question
from .models import Import
from .plans import PlannedEvent, Wishes, plan_event
from .repeats import KnownGames
from .sheets import Problem, ResultRow, SheetError
from .sheets.name_words import strip_remark
from .sheets.past_events import PastEvent
from .sheets.results import ResultsFile, rename_players

Repeats = Literal["", "skip", "unrated", "rated"]
#: What to do with games that the club has already.
REPEATS = {
    "skip": gettext_noop("Leave them out"),
    "unrated": gettext_noop("Import them again, unrated"),
    "rated": gettext_noop("They are other games: import and rate them"),
}
REPEATED = gettext_noop(
    "Games that the club has already, under another name, and will not rate twice: %(count)s."
)
_SLUG_TAKEN = gettext_noop(
    "Another tournament, or other results, are already at “%(slug)s”. Choose another slug."
)


@dataclass(frozen=True)
class Choices:
    """All that the user has said, beyond how the file is read. `name` and `slug` are for a file of one event."""

    wishes: Wishes = field(default_factory=Wishes)
    name: str = ""
    slug: str = ""
    #: For results that the file does not date.
    day: date | None = None
    answers: Answers = field(default_factory=dict)
    repeats: Repeats = ""


@dataclass
class EventPreview:
    planned: PlannedEvent
    name: str
    slug: str
    #: "there": the club has this very event. "copy": it has the games under another name, and it is left out.
    verdict: Literal["new", "there", "copy"] = "new"

    @property
    def games(self) -> int:
        return sum(row.scores is not None for row in self.planned.past.rows)

    @property
    def day(self) -> date | None:
        return min((row.date for row in self.planned.past.rows if row.date), default=None)


@dataclass
class Preview:
    """`notes` say what was left out or assumed, and stop nothing."""

    file_name: str
    file: ResultsFile
    choices: Choices
    problems: list[Problem]
    notes: list[Problem]
    #: How many imports there had been, so that one which comes between this and its writing is noticed.
    imports_before: int
    doubts: list[Problem] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    #: By name in the file. Those who are new are not saved yet, and are `Status.UNLISTED`.
    players: dict[str, Player] = field(default_factory=dict)
    events: list[EventPreview] = field(default_factory=list)
    #: Those that belong to no event.
    recorded: list[ResultRow] = field(default_factory=list)
    #: How many of the events' games the club has under another name.
    repeated: int = 0
    #: Those of them that belong to no event are left out without asking, as when a growing list is sent again.
    repeated_recorded: int = 0
    unrated: set[ResultRow] = field(default_factory=set)

    @property
    def new_events(self) -> list[EventPreview]:
        return [each for each in self.events if each.verdict == "new"]

    @property
    def rows(self) -> list[ResultRow]:
        """Those that will be written."""
        return [*(row for each in self.new_events for row in each.planned.past.rows), *self.recorded]

    @property
    def games(self) -> int:
        return sum(each.games for each in self.new_events) + len(self.recorded)

    @property
    def people(self) -> list[Player]:
        names = dict.fromkeys(name for row in self.rows for name in (row.first, row.second) if name)
        return [self.players[name] for name in names]

    @property
    def newcomers(self) -> list[Player]:
        return [player for player in self.people if player.status == Status.UNLISTED]

    @property
    def is_empty(self) -> bool:
        return not (self.new_events or self.recorded)

    @property
    def obstacles(self) -> list[Problem]:
        """What stops the import even if the user has seen the preview."""
        return [*self.problems, *(describe_question(each) for each in self.questions if not each.answer)]

    @property
    def warnings(self) -> list[Problem]:
        """What stops the import until the user has seen the preview."""
        asked = [describe_question(each) for each in self.questions if each.is_open and each.answer]
        repeated = (
            [Problem(REPEATED, {"count": self.repeated})]
            if self.repeated and not self.choices.repeats
            else []
        )
        return [*self.doubts, *asked, *repeated]

    @property
    def seen(self) -> str:
        events = [each.planned.plan for each in self.new_events]
        people = [player.name if player.status == Status.UNLISTED else player.id for player in self.people]
        doubts = [*map(str, self.doubts), *(each.answer for each in self.questions), self.repeated]
        return digest(events, self.rows, people, doubts, len(self.unrated), self.choices.wishes)

    @property
    def summary(self) -> str:
        if self.is_empty:
            return _("The club has these results already. Nothing was changed.")
        events, people, new = len(self.new_events), len(self.people), len(self.newcomers)
        return _("%(games)s, %(events)s and %(players)s (%(new)s).") % {
            "games": ngettext("%(count)s game", "%(count)s games", self.games) % {"count": self.games},
            "events": ngettext("%(count)s event", "%(count)s events", events) % {"count": events},
            "players": ngettext("%(count)s player", "%(count)s players", people) % {"count": people},
            "new": npgettext("players", "%(count)s new", "%(count)s new", new) % {"count": new},
        }


def preview_results(
    file_name: str, source: bytes | str, reading: sheets.Reading, choices: Choices
) -> Preview:
    """Raises `SheetError` only if the file has no table at all."""
    tables = sheets.read_tables(source, reading.sheet, reading.encoding, reading.delimiter)
    file = sheets.parse_results(tables, reading)
    preview = Preview(file_name, file, choices, [*file.problems], [*file.notes], Import.objects.count())
    preview.doubts += file.doubts
    _match_players(preview)
    stem = PurePath(file_name).stem.replace("_", " ")
    is_named = bool(choices.name or choices.slug)
    history = sheets.sort_results(
        file,
        choices.slug or stem or translate_for_club(gettext_noop("Imported results")),
        is_named=is_named,
        day=choices.day,
    )
    preview.problems += _check_dates([*history.games, *(row for each in history.events for row in each.rows)])
    preview.problems += history.problems
    if not preview.problems:
        preview.recorded = history.games
        preview.doubts += history.doubts
        preview.notes += history.notes
        known = KnownGames(preview.players)
        _plan_events(preview, history.events, known)
        _find_repeats(preview, known)
    return preview


def _check_dates(rows: list[ResultRow]) -> Iterator[Problem]:
    """Name each impossible date once, since it is often given once for many rows."""
    tomorrow = timezone.localdate() + timedelta(days=1)  # Somewhere it is today already.
    for day, row in reversed({row.date: row for row in reversed(rows)}.items()):
        if day and day > tomorrow:
            yield Problem(
                gettext_noop("The date %(date)s is still to come."), {"date": day}, row.row, row.sheet
            )
        elif day and day.year < 1900:
            yield Problem(gettext_noop("The date %(date)s is too early."), {"date": day}, row.row, row.sheet)


def _match_players(preview: Preview) -> None:
    """Find or make each name's player, and leave the rows with one name for each."""
    file, players = preview.file, preview.players
    first_rows: dict[str, ResultRow] = {}
    opponents: defaultdict[str, set[str]] = defaultdict(set)
    for row in file.rows:
        for name, other in ((row.first, row.second), (row.second, row.first)):
            if name:
                first_rows.setdefault(name, row)
                opponents[name].add(other)
    roster = Roster(len(first_rows))
    for name in first_rows:
        if len(namesakes := set(map(roster.find_main, roster.list_named(name)))) == 1:
            players[name] = namesakes.pop()
    # The fuller spelling first, so that “P. Leroy” is taken for “Paul Leroy”, and not the other way.
    for name in sorted(
        (each for each in first_rows if each not in players),
        key=lambda each: (
            each in preview.choices.answers and preview.choices.answers[each] != NEW,
            -len(strip_remark(each)),
            len(each),
        ),
    ):
        apart = [*opponents[name], *(players[other].id for other in opponents[name] if other in players)]
        preview.questions.append(question := roster.ask(name, preview.choices.answers, apart))
        if question.answer.startswith(SAME_AS):
            players[name] = players[question.answer.removeprefix(SAME_AS)]
        elif question.answer not in (NEW, ""):
            players[name] = roster.records[question.answer]
        else:
            players[name] = Player(name=name, starting_rating=file.ratings.get(name), status=Status.UNLISTED)
            roster.add_newcomer(name)
            if len(name) > NAME_LENGTH:
                message, row = gettext_noop("The name is over %(limit)s characters long."), first_rows[name]
                preview.problems.append(Problem(message, {"limit": NAME_LENGTH}, row.row, row.sheet))
    preview.questions.sort(key=lambda each: (not each.options, each.name.casefold()))
    usual: dict[str, str] = {}
    if others := {
        name: one for name, each in players.items() if (one := usual.setdefault(each.id, name)) != name
    }:
        file.rows = [rename_players(row, others) for row in file.rows]
        for row in (row for row in file.rows if row.first and row.first == row.second):
            message = gettext_noop("%(name)s is on both sides.")
            preview.problems.append(Problem(message, {"name": row.first}, row.row, row.sheet))


def _plan_events(preview: Preview, events: list[PastEvent], known: KnownGames) -> None:
    choices = preview.choices
    existing = {each.slug: each for each in Tournament._base_manager.select_related("title")}
    by_title: defaultdict[str, list[Tournament]] = defaultdict(list)
    for each in Tournament.objects.all():
        by_title[str(each)].append(each)
    if (choices.name or choices.slug) and not events:
        preview.notes.append(
            Problem(gettext_noop("Games with a date and no round make no event, and take no name."))
        )
    taken = set(existing)
    for past in events:
        try:
            planned = plan_event(past, choices.wishes)
            _check(planned)
        except SheetError as error:
            preview.problems += error.problems
            continue
        is_only = len(events) == 1
        name = past.name if not choices.name else choices.name if is_only else f"{choices.name}: {past.name}"
        name = clean_name(name)[:TITLE_LENGTH]
        wanted = choices.slug if is_only else ""
        stem = slugify(name if is_only else f"{choices.slug} {name}")[:50].strip("-_") or "tournament"
        earlier = [existing[wanted]] if wanted in existing else [] if wanted else by_title.get(name, [])
        same = (
            e
            for e in earlier
            if e.format == planned.plan.format and known.is_all_of(f"{CONTEXT}:{e.id}", past.rows)
        )
        if (there := next(same, None)) and (wanted or choices.repeats != "rated"):
            preview.events.append(EventPreview(planned, str(there), there.slug, "there"))
            continue
        if wanted in existing:
            preview.problems.append(Problem(_SLUG_TAKEN, {"slug": wanted}))
        elif earlier:
            message = gettext_noop(
                "The club has an event called “%(name)s” already, and this will be a second. "
                "To replace it, undo its import first."
            )
            preview.notes.append(Problem(message, {"name": name}))
        numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        slug = wanted or next(free for free in numbered if free not in taken)
        taken.add(slug)
        preview.events.append(EventPreview(planned, name, slug))
        preview.notes += planned.notes


def _check(planned: PlannedEvent) -> None:
    """Refuse settings that the set-up form would, apart from the size of the event."""
    past, plan = planned.past, planned.plan
    if past.has_rounds and plan.imported and len(planned.rounds) > MOST_ROUNDS:
        raise SheetError(
            Problem(gettext_noop("A tournament has at most %(limit)s rounds."), {"limit": MOST_ROUNDS})
        )
    try:
        check_plan(structs.replace(plan, rounds=1, playoff=0, qualify=1, groups=2, games=1, best_of=False))
    except Refusal as refusal:
        raise SheetError(
            Problem("%(event)s: %(cause)s", {"event": past.name, "cause": refusal.message})
        ) from refusal


def _find_repeats(preview: Preview, known: KnownGames) -> None:
    """Leave out, or leave unrated, what the club has already, unless the user says that they are other games."""
    wish = preview.choices.repeats
    for event in preview.new_events:
        rows = event.planned.past.rows
        if event.planned.plan.rated and (repeats := known.find_repeats(rows) | known.find_copied(rows)):
            preview.repeated += len(repeats)
            if wish in ("", "skip") and len(repeats) == event.games:
                event.verdict = "copy"
            elif wish != "rated":
                preview.unrated |= repeats
        known.add(event.slug, rows)
    if repeats := known.find_repeats(preview.recorded):
        preview.repeated_recorded = len(repeats)
        if wish in ("", "skip"):
            preview.recorded = [row for row in preview.recorded if row not in repeats]
            message = gettext_noop("Games that the club has already, which are left out: %(count)s.")
            preview.notes.append(Problem(message, {"count": len(repeats)}))
        elif wish == "unrated":
            preview.unrated |= repeats
