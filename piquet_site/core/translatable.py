"""Messages from code that does not import Django, which whoever shows them translates."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


def gettext_noop(template: str) -> str:
    """Mark a template for `makemessages`."""
    return template


@dataclass(eq=False)
class Translatable:
    """An English `template` and the `params` that fill it. Show it with `errors.translate`."""

    template: str
    params: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template % self.params


class Phrases(tuple[Translatable, ...]):
    """A parameter that is a list, each of whose items is translated."""

    def __str__(self) -> str:
        return ", ".join(map(str, self))
