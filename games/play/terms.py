"""What is agreed before a game: its rules and its clock. Pure."""

from games import engine
from games.eventlog.events import Value

MS = 1000


class TimeControl(Value, frozen=True):
    """A bank of seconds with an increment, or with `per_move` so many seconds afresh for each move."""

    seconds: int
    increment: int = 0
    per_move: bool = False

    def after_move(self, left_ms: int) -> int:
        return self.seconds * MS if self.per_move else left_ms + self.increment * MS


class Terms(Value, frozen=True):
    rule_set: str = "classic"
    house: dict[str, int | str] = {}
    clock: TimeControl | None = None

    @property
    def rules(self) -> engine.Rules:
        return engine.make_rules(self.rule_set, self.house)
