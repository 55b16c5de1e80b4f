"""The page on which an event's prizes are listed."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError

from accounts.players.details import label_tag
from piquet_site.core.errors import Refusal
from piquet_site.core.pages import admin_page
from tournaments.presenters.prizes import digest_prizes, read_prizes
from tournaments.services.prizes import MOST_PRIZES, NAME_LENGTH, TypedPrize
from tournaments.services.tags import read_tags

from .access import Desk, at_desk
from .actions.prizes import PrizeSerializer, ReadTagsAgain, SetPrizes
from .row_problems import list_problems

_BLANK_ROWS, _MORE_ROWS = 3, 10


@at_desk
def prize_page(request: HttpRequest, desk: Desk) -> HttpResponse:
    posted, saved = request.POST, read_prizes(desk.t, desk.players)
    seen, refusal = posted.get("seen", digest_prizes(desk.t)), None
    rows = [each.prize._asdict() for each in saved.awards] if saved else []
    if "name" in posted:
        rows = _read_rows(posted)
    numbers = {str(index): index for index in range(len(rows))}
    if up := numbers.get(posted.get("up", "")):
        rows.insert(up - 1, rows.pop(up))
    elif posted.get("drop", "") in numbers:
        del rows[numbers[posted.get("drop", "")]]
    elif request.method == "POST" and not ({"up", "drop", "more"} & posted.keys()):
        try:
            messages.success(request, _save(desk, posted, rows))
            return redirect("desk-prizes", desk.t.slug)
        except Refusal as error:
            refusal = error
            seen = digest_prizes(desk.t) if error.code == "changed" else seen
    tags = read_tags(desk.t)
    asked = dict.fromkeys(each.prize.tag for each in saved.awards if each.prize.tag) if saved else {}
    return admin_page(
        request,
        "tournaments/prizes/edit.html",
        _("Prizes"),
        tournament=desk.tournament,
        t=desk.t,
        prizes=saved,
        rows=[*rows, *[{}] * min(_MORE_ROWS if "more" in posted else _BLANK_ROWS, MOST_PRIZES - len(rows))],
        seen=seen,
        is_unsaved=request.method == "POST" and not refusal,
        refusal=refusal,
        is_rereading="reread" in posted,
        tags=[(tag, label_tag(tag)) for tag in tags],
        unheld=[tag for tag in asked if tag not in tags],
        can_reread=asked and desk.t.finished_at,
        name_length=NAME_LENGTH,
    )


def _read_rows(posted: QueryDict) -> list[dict[str, Any]]:
    """Read the rows in which anything is typed."""
    columns = [posted.getlist(name) for name in TypedPrize._fields]
    rows = [
        dict(zip(TypedPrize._fields, map(str.strip, cells), strict=True))
        for cells in zip(*columns, strict=False)
    ]
    return [row for row in rows if any(row.values())]


def _save(desk: Desk, posted: QueryDict, rows: list[dict[str, Any]]) -> str:
    """Run the action. What is wrong with a row is noted on it, as `problems`."""
    sent = {name: posted[name] for name in ("seen", "accept", "csrfmiddlewaretoken") if posted.get(name)}
    if "reread" in posted:
        return str(ReadTagsAgain(data=sent).run(desk))
    prizes = [{name: text for name, text in row.items() if text} for row in rows]
    try:
        return str(SetPrizes(data=sent | {"prizes": prizes}).run(desk))
    except ValidationError as error:
        for row, prize in zip(rows, prizes, strict=True):
            row["problems"] = list_problems(PrizeSerializer(data=prize))
        too_many = _("An event has at most %d prizes.") % MOST_PRIZES if len(rows) > MOST_PRIZES else ""
        raise Refusal("invalid", too_many or _("Nothing was saved. Correct what you typed.")) from error
