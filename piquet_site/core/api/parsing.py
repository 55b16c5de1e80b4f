"""Reading what a client sends."""

import re
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError
from rest_framework.serializers import CharField, Serializer

MOST_DEPTH = 32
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
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


class IdField(CharField):
    """For a relation's `pk_field`, which skips validators and so would send a NUL byte to the database."""

    def to_internal_value(self, data: Any) -> str:
        value = super().to_internal_value(data)
        self.run_validators(value)
        return value
