"""A page's form drawn from an `Action`'s fields, so that labels and limits are written once."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework import serializers as s

from .actions import Action
from .api.errors import first_message
from .errors import Refusal
from .names import clean_name


class NameInput(s.CharField):
    """One line of text, cleaned as a name is. One that is empty once cleaned counts as blank."""

    def run_validation(self, data: Any = s.empty) -> Any:
        return super().run_validation(clean_name(data) if isinstance(data, str) else data)


class ActionForm(forms.Form):
    """Has an input for each of the action's fields that has a `style`. The action alone validates them."""

    action: ClassVar[type[Action]]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._drawn = {name: field for name, field in self.action().fields.items() if field.style}
        self.fields.update({name: _draw(field) for name, field in self._drawn.items()})

    def read(self) -> dict[str, Any]:
        """Give what was sent, as the action takes it. Extend this for inputs of the form's own."""
        values: dict[str, Any] = {}
        for name, field in self._drawn.items():
            value = self[name].value()
            if self.fields[name].disabled or value is None:
                continue
            # A browser counts a line break as one character, and sends two.
            value = value.replace("\r\n", "\n") if isinstance(value, str) else value
            if isinstance(field, s.ListField):
                value = value.split(",")
            values[name] = None if value == "" and field.allow_null else value
        return values

    def submit(self, request: HttpRequest, *args: Any) -> Any:
        """Run the action and give its result; or give None, with the reasons among the form's errors."""
        if not self.is_valid():
            return None
        action = self.action(
            data={**self.read(), "csrfmiddlewaretoken": self.data.get("csrfmiddlewaretoken")}
        )
        result = action.attempt(request, *args)
        if not isinstance(result, Refusal):
            return result or True
        problems = action.errors or result.extra.get("fields", {})
        self.add_error(None, _("Nothing was saved. Correct what you typed.") if problems else result.message)
        for name, problem in problems.items():
            self.add_error(name if name in self.fields else None, first_message(problem))
        for name, value in result.extra.get("now", {}).items():
            text = _("It now reads: %(value)s") % {"value": self.show(name, value) or "–"}
            self.add_error(name if name in self.fields else None, text)
        if "seen" in result.extra:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = result.extra["seen"]  # type: ignore[index]
        return None

    def show(self, name: str, value: Any) -> str:
        if isinstance(field := self._drawn.get(name), s.ChoiceField):
            return str(field.choices.get(value, value))
        if isinstance(value, Mapping):
            return "; ".join(f"{key}: {text}" for key, text in value.items())
        return ", ".join(value) if isinstance(value, list) else str(value or "")


def _draw(field: s.Field[Any, Any, Any, Any]) -> forms.Field:
    """Make a field that accepts anything. Its `style` names a widget, and the rest of that are attributes."""
    attrs = {
        "required": field.required,
        "maxlength": getattr(field, "max_length", None) or False,
        **field.style,
    }
    widget = _WIDGETS[attrs.pop("widget")](attrs)
    if isinstance(field, s.ChoiceField):
        widget.choices = list(field.choices.items())  # type: ignore[attr-defined]
    return forms.Field(label=field.label, help_text=field.help_text or "", required=False, widget=widget)


_WIDGETS: dict[str, type[forms.Widget]] = {
    "checkbox": forms.CheckboxInput,
    "email": forms.EmailInput,
    "hidden": forms.HiddenInput,
    "number": forms.NumberInput,
    "select": forms.Select,
    "text": forms.TextInput,
    "textarea": forms.Textarea,
}
