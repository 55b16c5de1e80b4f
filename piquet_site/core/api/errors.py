"""Every failure leaves the API as {"error": {"code", "message"}}, with "fields" where the input was at fault."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.utils.translation import gettext as _
from rest_framework import exceptions, serializers, views
from rest_framework.response import Response

from piquet_site.core.errors import Refusal


class ErrorDetailSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable; names the rule that was broken.")
    message = serializers.CharField()
    fields = serializers.DictField(required=False, help_text="What is wrong with each field.")  # type: ignore[assignment]


class ErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


def error_body(code: str, message: str, **more: Any) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, **more}}


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        extra = dict(error.extra)
        fields = {"fields": extra.pop("fields")} if "fields" in extra else {}
        return Response(error_body(error.code, error.message, **fields) | extra, status=error.status)
    if isinstance(error, RequestDataTooBig):
        return Response(error_body("too-large", _("The request is too large.")), status=413)
    response = views.exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = error_body("invalid", describe_invalid(error), fields=_fields_of(error))
    else:
        detail = response.data["detail"]
        response.data = error_body(detail.code.replace("_", "-"), str(detail))
    return response


def describe_invalid(error: exceptions.ValidationError, labels: Mapping[str, object] = {}) -> str:
    """Say what is wrong with each field, under its label if one is given, or else its name."""
    sentences = []
    for name, detail in _fields_of(error).items():
        words = {"field": labels.get(name, name), "problem": first_message(detail)}
        sentences.append(
            _("%(field)s: %(problem)s") % words if name != "non_field_errors" else words["problem"]
        )
    return " ".join(map(str, sentences))


def _fields_of(error: exceptions.ValidationError) -> dict[str, Any]:
    return error.detail if isinstance(error.detail, dict) else {"non_field_errors": error.detail}


def first_message(detail: Any) -> str:
    while isinstance(detail, list | dict):
        detail = next(filter(None, detail.values() if isinstance(detail, dict) else detail))
    return str(detail)
