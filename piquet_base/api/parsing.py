from typing import Any

from rest_framework.serializers import Serializer


def parse(serializer_class: type[Serializer[Any]], data: Any) -> dict[str, Any]:
    """The validated data, or a 400 that names each bad field."""
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
