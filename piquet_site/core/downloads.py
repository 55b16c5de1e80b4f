"""Answers that a browser saves as a file."""

from collections.abc import Iterable, Sequence

from django.http import Http404, HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

from .spreadsheets import Value, write_csv, write_xlsx

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def send_file(content: str | bytes, name: str, kind: str = "text/plain; charset=utf-8") -> HttpResponse:
    return HttpResponse(
        content, kind, headers={"Content-Disposition": content_disposition_header(True, name)}
    )


def send_spreadsheet(rows: Iterable[Sequence[Value]], name: str, extension: str) -> HttpResponse:
    if extension == "xlsx":
        return send_file(write_xlsx(rows), f"{name}.xlsx", _XLSX)
    if extension == "csv":
        return send_file(
            write_csv(rows, get_format("DECIMAL_SEPARATOR")), f"{name}.csv", "text/csv; charset=utf-8"
        )
    raise Http404
