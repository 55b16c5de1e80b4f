"""Importing results or players, and undoing it. The pages, the API and the commands all come here."""

import re
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import User
from games.engine import RULE_SETS
from piquet_site.core.actions import Action, seen_field
from piquet_site.core.decoding import ENCODINGS
from piquet_site.core.digests import digest
from piquet_site.core.errors import Conflict, Refusal
from piquet_site.core.transactions import writing
from tournaments.files import imports, sheets
from tournaments.files.matching import describe_question
from tournaments.files.plans import Wishes
from tournaments.files.players import PlayerImport, list_known_names, plan_import, save_players
from tournaments.files.preview import REPEATS, Choices, Preview, preview_results
from tournaments.files.sheets.result_layouts import ROLES, SHAPES
from tournaments.files.sheets.results import DATE_ORDERS
from tournaments.formats import FORMATS
from tournaments.services.organising import TITLE_LENGTH
from tournaments.standings import TieBreak

from .uploads import Upload, describe_problems


def _choice(choices: Any, help_text: str) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(choices), default="", allow_blank=True, help_text=help_text)


def _text(length: int, help_text: str, **more: Any) -> serializers.CharField:
    return serializers.CharField(max_length=length, default="", allow_blank=True, help_text=help_text, **more)


def refuse_problems(code: str, problems: list[sheets.Problem] | tuple[sheets.Problem, ...]) -> Refusal:
    described = describe_problems(problems)
    return Refusal(code, " ".join([_("Nothing was imported."), *described]), problems=described)


class FileAction(Action):
    # Its context holds the `upload`. Whatever is left empty is guessed.

    creates = True

    sheet = _text(200, "The one sheet of a workbook to read.", trim_whitespace=False)
    encoding = _text(30, f"Such as {', '.join(list(ENCODINGS)[:4])}.")
    delimiter = _text(1, "The character between cells.", trim_whitespace=False)
    answers = serializers.JSONField(
        default=dict,
        help_text='For a name in the file, a member\'s id or name, or "new": {"P. Leroy": "Paul Leroy"}.',
    )
    accept = serializers.BooleanField(
        default=False, help_text="Import it in spite of the preview's `warnings`."
    )
    seen = seen_field("the preview, which accepts its `warnings`")

    @property
    def upload(self) -> Upload:
        upload: Upload = self.context["upload"]
        return upload

    def validate_encoding(self, name: str) -> str:
        try:
            b"a".decode(name or "ascii", "replace")
        except (LookupError, ValueError):
            message = _("This encoding is unknown. Try one of: %(known)s.") % {"known": ", ".join(ENCODINGS)}
            raise serializers.ValidationError(message) from None
        return name

    def validate_delimiter(self, text: str) -> str:
        if text and text in '"\r\n ':
            raise serializers.ValidationError(_("This character cannot stand between cells."))
        return text

    def validate_answers(self, answers: Any) -> Any:
        if not (isinstance(answers, dict) and all(isinstance(each, str) for each in answers.values())):
            raise serializers.ValidationError(_("Give each name a member's id or name, or “new”."))
        return answers

    def run(self, scope: object, /, *args: Any) -> Any:
        return super().run((scope, digest(self.upload)), *args)

    def require_ready(
        self, seen: str, obstacles: list[sheets.Problem], warnings: list[sheets.Problem]
    ) -> None:
        given = self.validated_data
        if obstacles:
            raise refuse_problems("bad-file", obstacles)
        if given["seen"] and given["seen"] != seen:
            raise Conflict(
                "changed", _("Nothing is imported yet, as the preview has changed. Look it over again.")
            )
        if warnings and not (given["seen"] or given["accept"]):
            raise refuse_problems("in-doubt", warnings)


class ImportResults(FileAction):
    date_order = _choice(DATE_ORDERS, "Needed if the file's dates do not show it.")
    skip_sheet = serializers.ListField(
        child=serializers.CharField(trim_whitespace=False), default=list, help_text="Sheets to leave out."
    )
    shape = _choice(SHAPES, "What a row is.")
    header = serializers.IntegerField(
        min_value=0, default=None, allow_null=True, help_text="The number of the row of headings; 0 for none."
    )
    columns = _text(10_000, "What each column holds, with commas between: date,first,,second,score.")
    name = _text(TITLE_LENGTH, "The event's name. With several events, it goes before each one's own.")
    slug = serializers.SlugField(
        max_length=60, default="", allow_blank=True, help_text="The end of its address."
    )
    date = serializers.DateField(
        default=None, allow_null=True, help_text="For results that the file does not date."
    )
    format = _choice(FORMATS, "By default what the results show, or else a Swiss.")
    rules = _choice(RULE_SETS, "The rules that the games were played by.")
    unrated = serializers.BooleanField(default=False, help_text="Leave the games out of the ratings.")
    points = _text(20, "For a win and a draw: 3,1. With decimal commas: 1;0,5.")
    tie_breaks = _text(200, f"With commas between, or none. Any of {', '.join(TieBreak)}.")
    repeats = _choice(REPEATS, "What to do with games that the club has already.")

    def validate_columns(self, text: str) -> tuple[str, ...]:
        roles, known = (
            tuple(text.replace(" ", "").split(",")) if text else (),
            {r for s in ROLES.values() for r in s},
        )
        if set(roles) - {"", *known}:
            raise serializers.ValidationError(
                _("Use any of: %(known)s.") % {"known": ", ".join(sorted(known))}
            )
        return roles

    def validate_points(self, text: str) -> tuple[int, int] | None:
        if not text:
            return None
        if ";" in text:  # The commas are then decimal marks.
            text = text.replace(",", ".").replace(";", ",")
        found = re.fullmatch(r"(\d{1,3}(?:\.\d\d?)?) ?, ?(\d{1,3}(?:\.\d\d?)?)", text)
        if not found or not Decimal(found[1]) >= Decimal(found[2]):
            raise serializers.ValidationError(_("Give the points for a win and for a draw, such as 3; 1."))
        return int(100 * Decimal(found[1])), int(100 * Decimal(found[2]))

    def validate_tie_breaks(self, text: str) -> tuple[TieBreak, ...] | None:
        names = dict.fromkeys(text.replace(" ", "").replace("-", "_").split(","))
        try:
            return tuple(TieBreak(name) for name in names if name != "none") if text else None
        except ValueError:
            raise serializers.ValidationError(
                _("Use any of: %(known)s.") % {"known": ", ".join(TieBreak)}
            ) from None

    @cached_property
    def preview(self) -> Preview:
        """Raises a `Refusal` if the file has no table at all."""
        self.is_valid(raise_exception=True)
        v = self.validated_data
        layout = (v["shape"] or None, v["header"], v["columns"])
        reading = sheets.Reading(
            v["sheet"], v["encoding"], v["delimiter"], v["date_order"], *layout, tuple(v["skip_sheet"])
        )
        wishes = Wishes(v["format"], v["rules"], not v["unrated"], v["points"], v["tie_breaks"])
        choices = Choices(wishes, v["name"], v["slug"], v["date"], v["answers"], v["repeats"])
        try:
            return preview_results(self.upload.name, self.upload.content, reading, choices)
        except sheets.SheetError as error:
            raise refuse_problems("bad-file", error.problems) from error

    def run(self, scope: object, /, *args: Any) -> Any:
        # Here, because `perform` may run in a transaction, and a large file takes seconds.
        preview = self.preview
        self._obstacles, self._seen = preview.obstacles, preview.seen
        self._prepared = None if self._obstacles or preview.is_empty else imports.Prepared(preview)
        return super().run(scope, *args)

    def perform(self, by: User | None, **options: Any) -> str:
        """Returns the import's id, or "" if the club has it all already."""
        self.require_ready(self._seen, self._obstacles, self.preview.warnings)
        return imports.start_import(self._prepared, by=by) if self._prepared else ""


class ImportPlayers(FileAction):
    keep_columns = serializers.BooleanField(
        default=True, help_text="Keep other columns with each player's details."
    )

    @cached_property
    def table(self) -> sheets.Table:
        """Raises `SheetError`, as do `read` and `plan`."""
        self.is_valid(raise_exception=True)
        given = {name: self.validated_data[name] for name in ("sheet", "encoding", "delimiter")}
        return sheets.read_table(self.upload.content, **given)

    @cached_property
    def layout(self) -> sheets.Layout:
        """A page may set this, or `read`, to what its user has corrected."""
        return sheets.guess_layout(self.table)

    @cached_property
    def read(self) -> sheets.EntryList:
        table, keep = self.table, self.validated_data["keep_columns"]
        return sheets.parse_file(table, self.layout, list_known_names(), keep_others=keep)

    def plan(self) -> PlayerImport:
        return plan_import(self.read.entries, self.validated_data["answers"])

    def list_warnings(self, plan: PlayerImport) -> list[sheets.Problem]:
        return [*self.read.doubts, *(describe_question(each) for each in plan.questions if each.is_open)]

    def find_seen(self, plan: PlayerImport) -> str:
        return digest(self.read.entries, [each.answer for each in plan.questions])

    def perform(self, by: User | None, **options: Any) -> str:
        """Returns the import's id, or "" if it changed nothing. `done` then says what it did."""
        try:
            with writing(lock="membership"):
                plan = self.plan()
                if not plan.matches:
                    raise sheets.SheetError(sheets.Problem(_("The list has no players.")), *self.read.doubts)
                self.require_ready(self.find_seen(plan), [], self.list_warnings(plan))
                self.done = save_players(plan)
                return imports.record_list(self.upload.name, self.done, by=by)
        except sheets.SheetError as error:
            raise refuse_problems("bad-file", error.problems) from error


class UndoImport(Action):
    """Take an import's events and games out of the lists and ratings, with the new players who have no others."""

    key = None  # type: ignore[assignment]

    def perform(self, import_id: str, by: User | None) -> None:
        imports.undo_import(import_id, by=by)
