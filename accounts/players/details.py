"""What the club notes of a player: tags, which are public, and a phone, notes and further columns, which are not.

Each record keeps its own, so separating two merged records gives each back what it had.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from piquet_site.core.errors import Refusal
from piquet_site.core.names import clean_name

from .models import NOTES_LENGTH, PHONE_LENGTH, Player

#: The tag that every visitor has. It is stored as `is_visitor`, so that lists can leave visitors out.
VISITOR = "visitor"
TAG_LENGTH, MOST_TAGS = 30, 20
HEADING_LENGTH, VALUE_LENGTH, MOST_COLUMNS = 200, 1000, 40
DETAIL_FIELDS = ["tags", "is_visitor", "phone", "notes", "columns"]


def set_details(
    player: Player,
    *,
    tags: Iterable[str] | None = None,
    is_visitor: bool | None = None,
    phone: str | None = None,
    notes: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> list[str]:
    """Clean and set those that are given, with no query, and name the fields that changed. The caller saves.

    A value past its limit is refused, and then nothing is set.
    """
    values: dict[str, object] = {}
    if is_visitor is not None:
        values["is_visitor"] = is_visitor
    if tags is not None:
        cleaned = clean_tags(tags)
        values["tags"] = [tag for tag in cleaned if tag != VISITOR]
        if VISITOR in cleaned:
            values["is_visitor"] = True
    if phone is not None:
        problem = _("A phone number has at most %(most)s characters.")
        values["phone"] = _limit(clean_name(phone), PHONE_LENGTH, "phone", problem)
    if notes is not None:
        problem = _("Notes have at most %(most)s characters.")
        values["notes"] = _limit(_clean_lines(notes), NOTES_LENGTH, "notes", problem)
    if columns is not None:
        values["columns"] = _clean_columns(columns)
    changed = [name for name, value in values.items() if getattr(player, name) != value]
    for name in changed:
        setattr(player, name, values[name])
    return changed


def save_details(players: Iterable[Player]) -> None:
    """Save what `set_details` set on stored players. New ones need only `bulk_create`."""
    Player.objects.bulk_update(players, DETAIL_FIELDS, batch_size=100)


def clean_tags(tags: Iterable[str]) -> list[str]:
    """Put tags in lower case and in order, once each. A comma separates two."""
    cleaned = sorted({clean_name(part).lower() for tag in tags for part in tag.split(",")} - {""})
    for tag in cleaned:
        _limit(tag, TAG_LENGTH, "tags", _("A tag has at most %(most)s characters."))
    if len(cleaned) > MOST_TAGS:
        raise _refuse("tags", _("A player has at most %(most)s tags.") % {"most": MOST_TAGS})
    return cleaned


def tags_of(players: Collection[Player]) -> dict[str, list[str]]:
    """Give each player's tags by id, in one query: those of all the person's records, with `VISITOR` for one."""
    main_ids = {player.main_id for player in players}
    records = Player.objects.filter(Q(id__in=main_ids) | Q(merged_into__in=main_ids)).order_by()
    found: defaultdict[str, set[str]] = defaultdict(set)
    for own_id, main_id, tags, is_visitor in records.values_list("id", "merged_into", "tags", "is_visitor"):
        found[main_id or own_id].update(tags, [VISITOR] if is_visitor and not main_id else [])
    return {player.id: sorted(found[player.main_id]) for player in players}


def label_tag(tag: str) -> str:
    """Give a tag as it is shown. `VISITOR` is the only one that nobody typed, and so is translated."""
    return pgettext("tag", "visitor") if tag == VISITOR else tag


def _clean_columns(columns: Mapping[str, str]) -> dict[str, str]:
    cleaned = {
        clean_name(heading): text for heading, value in columns.items() if (text := _clean_lines(value))
    }
    if len(cleaned) < sum(bool(_clean_lines(value)) for value in columns.values()):
        raise _refuse("columns", _("Two further columns have the same heading."))
    if len(cleaned) > MOST_COLUMNS:
        raise _refuse("columns", _("A player has at most %(most)s further columns.") % {"most": MOST_COLUMNS})
    for heading, value in cleaned.items():
        if not heading:
            raise _refuse("columns", _("A further column needs a heading."))
        _limit(heading, HEADING_LENGTH, "columns", _("A column's heading has at most %(most)s characters."))
        _limit(value, VALUE_LENGTH, "columns", _("A further column holds at most %(most)s characters."))
    return cleaned


def _clean_lines(text: str) -> str:
    return "\n".join(map(clean_name, text.splitlines())).strip()


def _limit(text: str, most: int, field: str, problem: str) -> str:
    if len(text) > most:
        raise _refuse(field, problem % {"most": most})
    return text


def _refuse(field: str, message: str) -> Refusal:
    return Refusal("invalid", message, fields={field: [message]})
