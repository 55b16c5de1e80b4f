"""Small things that many pages need."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .errors import Forbidden, Refusal

T = TypeVar("T")


def page_of(request: HttpRequest, rows: QuerySet[Any, T] | Sequence[T], size: int = 30) -> Page[T]:
    """The page of a long list that the request asks for. Show its links with `parts/pages.html`."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def admin_page(request: HttpRequest, template: str, title: object, **context: Any) -> HttpResponse:
    """Render a template that extends `admin/page.html`."""
    return render(request, template, {**admin.site.each_context(request), "title": title, **context})


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Show a service's refusal as the form's error, so that nothing has to be typed again."""
    try:
        yield
    except Forbidden:
        raise
    except Refusal as refusal:
        form.add_error(None, refusal.message)
