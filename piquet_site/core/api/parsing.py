"""Reading what a client sends."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import islice
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError, ValidationError
from rest_framework.serializers import CharField, Serializer

MOST_DEPTH = 32
_MOST_COMPARED = 100
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class JSONParser(parsers.JSONParser):
    """Also refuses JSON that Python can parse but then cannot walk, store or quote in an error."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            data = super().parse(stream, media_type, parser_context)
        except RecursionError as error:
            raise _too_deep() from error
        _check(data, depth=1)
        return data


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and _SURROGATE.search(value):
        raise ParseError(_("The JSON holds half of a surrogate pair, which is not a character."))
    if isinstance(value, list | dict):
        if depth > MOST_DEPTH:
            raise _too_deep()
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(inner, depth + 1)


def _too_deep() -> ParseError:
    return ParseError(_("The JSON is nested more than %(limit)s deep.") % {"limit": MOST_DEPTH})


def parse(serializer_class: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    """The validated data, or a 400 that names each bad field."""
    serializer = serializer_class(data=data)
    refuse_misspelt_fields(serializer, data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def refuse_misspelt_fields(serializer: Serializer[Any], data: Any) -> None:
    """Refuse an unknown field that resembles one which was left out, and whose default would be taken in silence.

    Other unknown fields are let by, so that a program can send back what it has read.
    """
    if type(data) is not dict or "csrfmiddlewaretoken" in data:  # A page's form has inputs of its own.
        return
    fields = serializer.fields
    unsent = [
        name for name, field in fields.items() if not (field.read_only or field.required or name in data)
    ]
    for name, value in islice(data.items(), _MOST_COMPARED):
        if isinstance(field := fields.get(name), Serializer):
            refuse_misspelt_fields(field, value)
        elif field is None and (meant := get_close_matches(name[:64].lower(), unsent, 1, 0.8)):
            problem = _("There is no such field. Did you mean %(field)s?") % {"field": meant[0]}
            raise ValidationError({name: [problem]})


class IdField(CharField):
    """For a relation's `pk_field`, which skips validators and so would send a NUL byte to the database."""

    def to_internal_value(self, data: Any) -> str:
        value = super().to_internal_value(data)
        self.run_validators(value)
        return value
