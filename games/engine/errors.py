"""Messages and errors that a caller can translate, for all code that does not import Django."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


def gettext_noop(template: str) -> str:
    """Mark a template for `makemessages`; whoever shows it translates it."""
    return template


@dataclass(eq=False)
class Translatable:
    """An English `template` and the `params` that fill it. Show it with `piquet_site.core.errors.translate`."""

    template: str
    params: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.template % self.params


class PiquetError(Translatable, ValueError):
    """The base of every error that the engine and the records raise."""

    __repr__ = ValueError.__repr__

    def __init__(self, template: str, **params: int | str) -> None:
        super().__init__(template, params)
        self.args = (str(self),)


class RulesError(PiquetError):
    """The rule set, a house rule or the game's starting point is not possible."""


class Objection(PiquetError):
    """Something that breaks a rule. `rule` is a stable code, for programs."""

    def __init__(self, rule: str, template: str, **params: int | str) -> None:
        super().__init__(template, **params)
        self.rule = rule


class IllegalMove(Objection):
    """An action that the rules of play refuse. The text names no hidden card."""
