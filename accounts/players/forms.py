from typing import Any, ClassVar

from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.signin.models import login_of
from piquet_site.core.action_forms import ActionForm
from piquet_site.core.actions import Action
from piquet_site.core.edits import digest_values

from .actions import AddPlayer, ChangePlayer
from .editing import read_record
from .models import Player


class NewPlayerForm(ActionForm):
    """Draw it with `accounts/admin/record_fields.html`."""

    action: ClassVar[type[Action]] = AddPlayer

    @property
    def columns(self) -> list[tuple[str, str]]:
        """The further columns, as they were typed or else as they stand."""
        if isinstance(self.data, QueryDict) and "heading" in self.data:
            pairs = zip(self.data.getlist("heading"), self.data.getlist("value"), strict=False)
            return [pair for pair in pairs if any(pair)]
        return list(self.initial.get("columns", {}).items())

    def clean(self) -> None:
        if len(dict(self.columns)) < len(self.columns):
            self.add_error(None, _("Two further columns have the same heading."))

    def read(self) -> dict[str, Any]:
        return {**super().read(), "columns": dict(self.columns)}


class PlayerForm(NewPlayerForm):
    action = ChangePlayer

    def __init__(self, data: QueryDict | None, player: Player) -> None:
        record = read_record(player)
        super().__init__(
            data, initial=record | {"tags": ", ".join(player.tags), "seen": digest_values(record)}
        )
        self.fields["email"].disabled = login_of(player) is not None
