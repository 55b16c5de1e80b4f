"""Errors whose text can be translated by a caller, without the engine importing Django."""


def gettext_noop(template: str) -> str:
    """Mark a template for `makemessages`; whoever shows it translates it."""
    return template


class PiquetError(ValueError):
    """An error with an English `template` and the `params` that fill it."""

    def __init__(self, template: str, **params: int | str) -> None:
        super().__init__(template % params)
        self.template = template
        self.params = params


class RulesError(PiquetError):
    """The rule set, a house rule or the game's starting point is not possible."""


class IllegalMove(PiquetError):
    """An action that the rules refuse. `rule` is a stable code; the text names no hidden card."""

    def __init__(self, rule: str, template: str, **params: int | str) -> None:
        super().__init__(template, **params)
        self.rule = rule
