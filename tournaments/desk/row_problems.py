"""What is wrong with a typed row of prizes or sections, under the labels of its boxes."""

from typing import Any

from rest_framework.serializers import Serializer

from tournaments.services.labels import with_label


def list_problems(row: Serializer[Any]) -> list[str]:
    row.is_valid()
    return [with_label(row.fields[name].label, found[0]) for name, found in row.errors.items()]
