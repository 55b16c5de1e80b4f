"""The errors of the engine, the records and the game's domain. A caller can translate their text."""

from piquet_site.core.translatable import Translatable


class PiquetError(Translatable, ValueError):
    """The base of every error that the engine and the records raise."""

    __repr__ = ValueError.__repr__

    def __init__(self, template: str, **params: int | str) -> None:
        super().__init__(template, params)
        self.args = (str(self),)


class RulesError(PiquetError):
    """The rule set, a house rule or the game's starting point is not possible."""


class RuleViolation(PiquetError):
    """Something that breaks a rule. `rule` is a stable code, for programs."""

    def __init__(self, rule: str, template: str, **params: int | str) -> None:
        super().__init__(template, **params)
        self.rule = rule


class IllegalMove(RuleViolation):
    """An action that the rules of play refuse. The text names no hidden card."""
