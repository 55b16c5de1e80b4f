"""The inputs of a form that posts to an `Action`: `{% load fields %}`. The action alone validates them."""

from typing import Any

from django import forms, template

from games.web.posting import FormState

register = template.Library()


class _DateInput(forms.DateInput):
    input_type = "date"


_WIDGETS: dict[str, type[forms.Widget]] = {
    "checkbox": forms.CheckboxInput,
    "date": _DateInput,
    "number": forms.NumberInput,
    "radio": forms.RadioSelect,
    "select": forms.Select,
    "textarea": forms.Textarea,
}


@register.simple_tag(takes_context=True)
def field(
    context: template.Context,
    widget: str,
    name: str,
    label: str,
    *,
    hint: str = "",
    value: object = None,
    choices: Any = None,
    auto_id: str = "id_%s",
    required: bool = True,
    **attrs: Any,
) -> str:
    """Draw one input as the site draws any form's, with the value and the error that `form` has for it."""
    state = context.get("form") or FormState({})
    drawn = forms.Form(initial={name: state.values.get(name, value)}, auto_id=auto_id)
    options: dict[str, Any] = {"label": label, "help_text": hint, "widget": _WIDGETS[widget](attrs)}
    options["required"] = required and widget not in ("checkbox", "select")
    drawn.fields[name] = (
        forms.Field(**options) if choices is None else forms.ChoiceField(choices=choices, **options)
    )
    if name in state.errors:
        drawn.errors[name] = drawn.error_class([state.errors[name]], field_id=drawn[name].auto_id)
    return drawn[name].as_field_group()
