"""The one error that reading a record can raise."""

from games.engine.errors import PiquetError, RuleViolation

LONGEST_QUOTE = 120


class RecordError(RuleViolation):
    """A record that cannot be read or cannot be right, the line that shows it, and the rule broken."""

    def __init__(self, line: int, rule: str, template: str, **params: int | str) -> None:
        super().__init__(rule, template, **{name: _shorten(value) for name, value in params.items()})
        self.line = line

    def as_json(self) -> dict[str, object]:
        return {"error": {"line": self.line, "rule": self.rule, "message": str(self)}}


def locate(error: PiquetError, line: int) -> RecordError:
    """Turn the engine's error into a fault in this line of the record."""
    rule = error.rule if isinstance(error, RuleViolation) else "bad-rules"
    return RecordError(line, rule, error.template, **error.params)


def _shorten(value: int | str) -> int | str:
    return value[:LONGEST_QUOTE] + "…" if isinstance(value, str) and len(value) > LONGEST_QUOTE else value
