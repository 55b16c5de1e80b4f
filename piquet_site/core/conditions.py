"""Form fields that apply only with certain answers to other fields. `site/conditions.js` hides the rest."""

import json
from collections.abc import Iterable, Mapping

from django import forms

_ATTRIBUTE = "data-only-when"


def only_when(field: forms.Field, **answers: Iterable[str]) -> forms.Field:
    """Mark a field as applying only while each named field has one of the given values."""
    if answers:
        field.widget.attrs[_ATTRIBUTE] = json.dumps({name: list(values) for name, values in answers.items()})
    return field


def applies(field: forms.Field, answers: Mapping[str, object]) -> bool:
    conditions = json.loads(field.widget.attrs.get(_ATTRIBUTE, "{}"))
    return all(answers.get(name) in values for name, values in conditions.items())
