from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from piquet_site.core.actions import Action

from .models import Silence
from .silences import set_silence


@extend_schema_serializer(component_name="SilenceChoice")
class SetSilence(Action):
    """Mute or block a player, or hear them again. They are not told."""

    key = None  # type: ignore[assignment]
    level = s.ChoiceField(Silence.Level.choices, allow_blank=True, help_text="Empty to undo either.")

    perform = staticmethod(set_silence)
