"""Matching an entry list to the club's players, and adding those who are new."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.club.models import Club, current_club
from accounts.models import Player, Rating
from accounts.players.details import set_details
from accounts.players.models import NAME_LENGTH
from accounts.ratings.services import request_update
from accounts.signin.models import login_of
from piquet_site.core.errors import Refusal
from piquet_site.core.transactions import writing

from .list_changes import FIELDS, read_fields
from .matching import Answers, Question, Roster, describe_question, list_records, remember
from .sheets import Entry, Problem, SheetError, name_key
from .sheets.problems import collecting, refuse

Verdict = Literal["new", "updated", "unchanged"]


@dataclass(frozen=True)
class MatchedEntry:
    """An entry and the club's player that it stands for, as the import leaves them."""

    entry: Entry
    player: Player
    verdict: Verdict
    note: str = ""
    #: Asked where no member has the entry's name.
    question: Question | None = None
    #: An existing member's fields, as the import found them.
    before: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class PlayerImport:
    matches: tuple[MatchedEntry, ...]

    @property
    def players(self) -> list[Player]:
        """In the list's order. Some may be suspended: see `Player.is_active`."""
        return [match.player for match in self.matches]

    @property
    def questions(self) -> list[Question]:
        return [match.question for match in self.matches if match.question]

    @property
    def counts(self) -> dict[Verdict, int]:
        found = Counter(match.verdict for match in self.matches)
        return {"new": found["new"], "updated": found["updated"], "unchanged": found["unchanged"]}

    @property
    def summary(self) -> str:
        if self.counts["updated"]:
            return _("%(new)s new, %(updated)s updated, %(unchanged)s unchanged") % self.counts
        return _("%(new)s new, %(unchanged)s unchanged") % self.counts


def import_players(entries: Sequence[Entry], answers: Answers | None = None) -> PlayerImport:
    """Import every entry, or raise `SheetError` and import none. Importing a list again changes nothing."""
    with writing(lock="membership"):
        return save_players(plan_import(entries, answers))


def save_players(plan: PlayerImport) -> PlayerImport:
    """Write a plan that was made under the membership lock."""
    if unanswered := [describe_question(each) for each in plan.questions if not each.answer]:
        raise SheetError(*unanswered)
    Player.objects.bulk_create(match.player for match in plan.matches if match.verdict == "new")
    if updated := [match.player for match in plan.matches if match.verdict == "updated"]:
        Player.objects.bulk_update(updated, FIELDS, batch_size=100)
        request_update()  # A first game may be waiting to be rated.
    if asked := {m.entry.name: m.player.id for m in plan.matches if m.question and m.question.options}:
        remember(asked)
    return plan


def plan_import(entries: Sequence[Entry], answers: Answers | None = None) -> PlayerImport:
    """Work out what `import_players` would do. Raises `SheetError` with each row that cannot be placed.

    Only with `answers`, even if empty, is a name taken for a member's that is merely like it.
    """
    matcher = _Matcher(entries, answers)
    matches: list[MatchedEntry] = []
    problems: list[Problem] = []
    placed: dict[str, Entry] = {}
    for entry in entries:
        with collecting(problems, entry.row):
            match = matcher.match(entry)
            if (other := placed.setdefault(match.player.id, entry)) is not entry:
                message = gettext_noop(
                    "This and row %(other)s could both be the club's %(name)s. "
                    "Delete one row, or give that player their address first."
                )
                raise refuse(message, other=other.row, name=match.player.name)
            matches.append(match)
    if problems:
        raise SheetError(*problems)
    return PlayerImport(tuple(matches))


def list_known_names() -> set[str]:
    """Return the `name_key` of each of the club's players, for the reader of lists."""
    return set(map(name_key, list_records().values_list("name", flat=True)))


class _Matcher:
    def __init__(self, entries: Sequence[Entry], answers: Answers | None) -> None:
        self._roster, self._answers = Roster(len(entries)), answers
        self._club = current_club()
        records = self._roster.records.values()
        self._addresses = {record.id: record.email.lower() for record in records}  # As before the import.
        self._addressed = {record.email.lower(): self._roster.find_main(record) for record in records}
        self._rated = set(Rating.objects.values_list("player_id", flat=True))
        #: A member whom one row names exactly is not offered for another.
        self._taken = {record.main_id for entry in entries for record in self._roster.list_named(entry.name)}

    def match(self, entry: Entry) -> MatchedEntry:
        """Find or make the entry's player. An address alone never matches: couples share one, and none is verified."""
        if len(entry.name) > NAME_LENGTH:
            raise refuse(gettext_noop("The name is over %(limit)s characters long."), limit=NAME_LENGTH)
        namesakes = [
            (self._addresses[r.id], self._roster.find_main(r)) for r in self._roster.list_named(entry.name)
        ]
        found = {player for address, player in namesakes if address == entry.email} or {
            player for address, player in namesakes if not (address and entry.email)
        }
        if len(found) > 1:
            message = gettext_noop(
                "The club has %(count)s players called %(name)s. "
                "Give the address that the club has for this one, or merge or rename them."
            )
            raise refuse(message, count=len(found), name=entry.name)
        if found:
            return self._update(entry, found.pop())
        question = None if namesakes else self._roster.ask(entry.name, self._answers or {}, self._taken)
        if question and self._answers is None and not question.is_remembered:
            question = None
        if question and question.answer in self._roster.records:
            self._taken.add(question.answer)
            return replace(self._update(entry, self._roster.records[question.answer]), question=question)
        note = ""
        if namesakes:
            note = _("The club has somebody of this name with another address. This will be a second player.")
        elif entry.email and (other := self._addressed.get(entry.email)):
            note = _("%(name)s has the same address. This will be a second player.") % {"name": other}
        player = Player(name=entry.name, email=entry.email or "", starting_rating=entry.rating)
        _add_details(entry, player, self._club)
        return MatchedEntry(entry, player, "new", note, question)

    def _update(self, entry: Entry, player: Player) -> MatchedEntry:
        verdict: Verdict = "unchanged"
        before = read_fields(player)
        notes = [] if player.is_active else [_("Suspended.")]
        if entry.email and not player.email and not login_of(player):
            player.email, verdict = entry.email, "updated"
            notes.append(_("Matched by name; gains this address."))
        if entry.rating not in (None, player.starting_rating):
            if player.id in self._rated:
                notes.append(_("Keeps the rating earned here."))
            else:
                player.starting_rating, verdict = entry.rating, "updated"
                notes.append(_("Gains this starting rating."))
        if _add_details(entry, player, self._club):
            verdict = "updated"
            notes.append(_("Gains the list's details."))
        return MatchedEntry(entry, player, verdict, " ".join(notes), before=before)


def _add_details(entry: Entry, player: Player, club: Club) -> list[str]:
    """Add to what the club has noted of a player, and name the fields that changed. Nothing typed is lost."""
    if not (entry.phone or entry.tags or entry.notes or entry.columns):
        return []
    is_noted = entry.notes in " ".join(player.notes.split())  # A cell's lines are read as one.
    notes = player.notes if is_noted else f"{player.notes}\n{entry.notes}"
    # The club's own members file has a column for this day, which is no detail to keep a second time.
    day = "" if player._state.adding else club.day_of(player.joined_at).isoformat()
    joined = {(heading, day) for heading in _list_joined_headings()}
    try:
        return set_details(
            player,
            tags=[*player.tags, entry.tags],
            phone=player.phone or entry.phone,
            notes=notes,
            columns=player.columns | dict(each for each in entry.columns if each not in joined),
        )
    except Refusal as refusal:
        raise refuse("%(cause)s", cause=refusal.message) from refusal


@cache
def _list_joined_headings() -> list[str]:
    headings = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            headings.append(translation.pgettext("date", "Joined"))
    return headings
