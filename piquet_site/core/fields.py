"""Fields that clean a name, so that every way in does it alike."""

from typing import Any

from django import forms
from django.db import models

from .names import clean_name, name_key


class NameField(forms.CharField):
    """For a person's name or an event's title. One that is empty once cleaned counts as missing."""

    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")


class NameColumn(models.CharField[str, str]):
    """Cleaned as it is saved, by `bulk_create` too."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        name = clean_name(getattr(model_instance, self.attname))
        setattr(model_instance, self.attname, name)
        return name

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return super().formfield(*args, **{"form_class": NameField, **kwargs})


class NameKeyColumn(models.BinaryField[bytes, bytes]):
    """The `name_key` of the row's `name`, for queries to order by."""

    def pre_save(self, model_instance: Any, add: bool) -> bytes:
        key = name_key(clean_name(model_instance.name))
        setattr(model_instance, self.attname, key)
        return key
