"""What is wrong with a typed row of prizes or sections, under the labels of its boxes."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework.serializers import Serializer


def list_problems(row: Serializer[Any]) -> list[str]:
    row.is_valid()
    return [
        _("%(label)s: %(problem)s") % {"label": row.fields[name].label, "problem": found[0]}
        for name, found in row.errors.items()
    ]
