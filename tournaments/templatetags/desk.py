"""The desk's buttons and forms. Each posts to one of `desk.actions`; `desk.js` shows the answer."""

import json
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django import template
from django.urls import reverse
from django.utils import formats, timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import slugify

from games.labels import show_totals
from piquet_site.core import ids
from piquet_site.core.tags import moment
from tournaments.desk.actions.base import CheckedAction
from tournaments.ladders.actions import ALL_DESK_ACTIONS
from tournaments.models import Tournament

register = template.Library()

_LISTED = 8


def _url(context: template.Context, name: str, *args: Any) -> str:
    return reverse(name, args=[context["tournament"].slug, *args])


def _with_guards(context: template.Context, name: str, values: dict[str, Any]) -> dict[str, Any]:
    """Add the action's `key` and `seen`. A form that is sent many times passes `key=""` to go without a key."""
    guards, kind = {"key": ids.new_id()}, ALL_DESK_ACTIONS[name]
    if issubclass(kind, CheckedAction):
        guards["seen"] = kind.subject(context["desk"], **values).token
    return {field: value for field, value in (guards | values).items() if value or field != "key"}


@register.simple_tag(takes_context=True)
def press(context: template.Context, action: str, **values: Any) -> SafeString:
    """Write the attributes of a button that runs an action. Its id lets it keep the focus through a redraw."""
    subject = next(iter(values.values()), "")
    return format_html(
        'type="button" id="{}" hx-post="{}" hx-vals="{}" hx-target="#answer"',
        slugify(f"{action} {subject if isinstance(subject, str | int) else 'all'}"),
        _url(context, "desk-action", action),
        json.dumps(_with_guards(context, action, values)),
    )


@register.simple_tag(takes_context=True)
def opens(context: template.Context, dialog: str, *args: Any) -> SafeString:
    """Write the attributes of a button that opens a dialog."""
    return format_html(
        'type="button" hx-get="{}" hx-target="#dialog-body" aria-haspopup="dialog"',
        _url(context, f"desk-{dialog}", *args),
    )


@register.simple_block_tag(takes_context=True)
def action(context: template.Context, content: str, name: str, **values: Any) -> SafeString:
    """Wrap the content in an action's form, with these values hidden in it and a place for a refusal."""
    return format_html(
        '<form hx-post="{}" hx-target="find .refusal" hx-sync="this:drop">{}{}<div class="refusal"></div></form>',
        _url(context, "desk-action", name),
        format_html_join(
            "", '<input type="hidden" name="{}" value="{}">', _with_guards(context, name, values).items()
        ),
        content,
    )


@register.filter
def totals_from(totals: tuple[int, int], seat: int) -> str:
    """Write a game's totals with those of this seat first."""
    return show_totals(totals[seat], totals[1 - seat])


@register.filter
def lookup(mapping: Mapping[str, Any] | None, key: str) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def clock(value: datetime) -> str:
    """Write a time as `moment` does, but without today's date."""
    local = timezone.localtime(value)
    return (
        formats.date_format(local, "ZONED_TIME_FORMAT")
        if local.date() == timezone.localdate()
        else moment(value)
    )


@register.simple_tag
def desks() -> dict[str, Any]:
    """List tournaments for the admin's index. A league's divisions are reached from their league."""
    own = Tournament.objects.filter(parent="")
    current = own.filter(status__in=[Tournament.Status.RUNNING, Tournament.Status.OPEN])
    return {
        "current": current.order_by("-status", "date")[:_LISTED],
        "last": own.filter(status=Tournament.Status.FINISHED).first(),
    }
