"""The OpenAPI schema: errors on every operation, and pure parts' dataclasses described from their annotations."""

from typing import Any

import msgspec
from drf_spectacular import openapi
from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction, OpenApiResponse
from rest_framework import serializers

from .errors import ErrorSerializer


class TypedField(serializers.Field[Any, Any, Any, Any]):
    """Outputs a value of a pure part as it stands, so that no serializer has to repeat its shape."""

    def __init__(self, annotation: Any, **kwargs: Any) -> None:
        self.annotation = annotation
        super().__init__(read_only=True, **kwargs)

    def to_representation(self, value: Any) -> Any:
        return msgspec.to_builtins(value)


class TypedFieldSchema(OpenApiSerializerFieldExtension):
    target_class = TypedField

    def map_serializer_field(self, auto_schema: openapi.AutoSchema, direction: Direction) -> dict[str, Any]:
        (schema,), components = msgspec.json.schema_components(
            [self.target.annotation], ref_template="#/components/schemas/{name}"
        )
        for name, component in components.items():
            auto_schema.registry.register_on_missing(
                ResolvedComponent(name, ResolvedComponent.SCHEMA, component, name)
            )
        return schema


class AutoSchema(openapi.AutoSchema):
    def _get_response_bodies(self, direction: Direction = "response") -> dict[str, Any]:
        refused = OpenApiResponse(ErrorSerializer, description="Refused; nothing was changed.")
        errors = self._get_response_for_code(refused, "4XX")  # type: ignore[no-untyped-call]
        return {**super()._get_response_bodies(direction), "4XX": errors}
