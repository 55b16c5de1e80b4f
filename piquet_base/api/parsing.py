from typing import Any

from rest_framework.serializers import CharField, Serializer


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
