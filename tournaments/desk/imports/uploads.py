"""What the import pages share: a file that waits between its preview and its confirmation, and their controls."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from piquet_site.core import ids
from piquet_site.core.decoding import ENCODINGS, decode
from piquet_site.core.errors import translate
from piquet_site.core.names import clean_name
from tournaments.files import sheets
from tournaments.files.matching import NEW, Question, list_records
from tournaments.files.sheets.text import DELIMITERS

_KEPT_SECONDS = 3600
#: Django takes 1,000 fields in a form.
MOST_QUESTIONS = 600
#: Each new name can be given any member, unless that would take more options than this.
_MOST_OPTIONS = 20_000
_ACCENTED = re.compile(rb"[A-Za-z]{0,12}[\x80-\xff][A-Za-z \x80-\xff]{0,20}")
_ANSWER = "who:"


@dataclass(frozen=True)
class Upload:
    #: Empty for pasted text.
    name: str
    content: bytes | str


@dataclass(frozen=True)
class Select:
    """A choice that draws the preview again when it changes."""

    name: str
    label: object
    options: Mapping[str, object]
    value: str = ""
    hint: object = ""


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("A file"), required=False, help_text=_("CSV, XLSX, XLS or ODS, up to 5 MB.")
    )
    pasted = forms.CharField(
        label=_("Or paste it here"),
        required=False,
        strip=False,
        help_text=_("As text, or as cells copied from a spreadsheet."),
        widget=forms.Textarea({"rows": 6}),
    )

    def clean(self) -> dict[str, Any]:
        """Give the file or the text as `upload`."""
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if self.errors:
            return {}
        if bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(_("Either choose a file or paste its text."))
        return {"upload": Upload(file.name, file.read(sheets.MAX_BYTES + 1)) if file else Upload("", pasted)}


def keep_upload(request: HttpRequest, kind: str, upload: Upload) -> str:
    """Keep a file, and return the id that the preview's form posts as `upload`."""
    key = ids.new_id()
    cache.set(_cache_key(request, kind), (key, upload), _KEPT_SECONDS)
    return key


def recall_upload(request: HttpRequest, kind: str) -> Upload | None:
    """Return what was kept for the posted preview, or None if that is out of date."""
    key, upload = cache.get(_cache_key(request, kind), (None, None))
    return upload if key == request.POST.get("upload") and isinstance(upload, Upload) else None


def forget_upload(request: HttpRequest, kind: str) -> None:
    cache.delete(_cache_key(request, kind))


def _cache_key(request: HttpRequest, kind: str) -> str:
    # One for each organiser, so that abandoned uploads do not pile up.
    return f"import-{kind}:{request.user.pk}"


def start_again(request: HttpRequest) -> HttpResponse:
    messages.error(request, _("That preview is out of date. Choose the file again."))
    response = redirect(request.get_full_path())
    return (
        HttpResponse(headers={"HX-Redirect": response.url}) if "HX-Request" in request.headers else response
    )


def describe_problems(problems: Iterable[sheets.Problem]) -> list[str]:
    return [
        gettext(each.frame) % {"sheet": each.sheet, "row": each.row, "cause": translate(each)}
        for each in problems
    ]


def translate_options(options: Mapping[Any, str], first: object) -> dict[str, object]:
    return {"": first} | {key: gettext(label) for key, label in options.items()}


def offer_encodings(request: HttpRequest, upload: Upload, table: sheets.Table) -> list[Select]:
    """Offer each encoding with how a word of the file reads in it, if the file has a word that depends on one."""
    if not (
        table.delimiter and isinstance(upload.content, bytes) and (found := _ACCENTED.search(upload.content))
    ):
        return []
    chosen = request.POST.get("encoding", "")
    options = {"": _("Automatic") if chosen else name_guess(ENCODINGS.get(table.guessed_encoding, "Unicode"))}
    options |= {key: f"{clean_name(decode(found[0], key).text)} · {name}" for key, name in ENCODINGS.items()}
    return [
        Select(
            "encoding",
            _("Encoding"),
            options,
            chosen,
            _("Open the list, and pick the spelling that looks right."),
        )
    ]


def is_encoding_in_doubt(request: HttpRequest, table: sheets.Table) -> bool:
    return bool(table.guessed_encoding or request.POST.get("encoding"))


def offer_file_options(request: HttpRequest, table: sheets.Table) -> list[Select]:
    """Offer the sheet of a workbook, or the delimiter of text."""
    posted, selects = request.POST, []
    if len(table.workbook) > 1:
        options: dict[str, object] = {"": _("Automatic"), **{name: name for name in table.workbook}}
        selects.append(Select("sheet", _("Sheet"), options, posted.get("sheet", "")))
    if table.delimiter:
        guess = gettext(DELIMITERS.get(table.delimiter, table.delimiter))
        options = translate_options(
            DELIMITERS, _("Automatic") if posted.get("delimiter") else name_guess(guess)
        )
        selects.append(Select("delimiter", _("Between cells"), options, posted.get("delimiter", "")))
    return selects


def name_guess(guess: object) -> str:
    return gettext("%(guess)s (automatic)") % {"guess": guess}


def offer_header_rows(table: sheets.Table) -> dict[str, str]:
    return {
        str(row.number): f"{row.number} · {Truncator(', '.join(filter(None, row.cells))).chars(40)}"
        for row in table.rows[:40]
    }


def offer_answers(questions: Sequence[Question]) -> tuple[list[Select], list[Select]]:
    """Offer a choice for each name that is like a member's, and then for each that is simply new."""
    members = dict(list_records().filter(merged_into=None).values_list("id", "name"))
    if len(members) * len(questions) > _MOST_OPTIONS:
        members = {}
    alike, new = list[Select](), list[Select]()
    for each in sorted(questions, key=lambda each: (not each.is_open, not each.options))[:MOST_QUESTIONS]:
        options: dict[str, object] = {} if each.answer else {"": _("Choose…")}
        options |= {**each.options, NEW: _("A new player")}
        options |= {key: name for key, name in members.items() if key not in options}
        hint = _("As you said before.") if each.is_remembered else ""
        (alike if each.options else new).append(
            Select(_ANSWER + each.name, each.name, options, each.answer, hint)
        )
    return alike, new


def read_answers(request: HttpRequest) -> dict[str, str]:
    posted = request.POST.dict().items()
    return {key.removeprefix(_ANSWER): value for key, value in posted if key.startswith(_ANSWER) and value}
