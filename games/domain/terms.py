"""What is agreed before a game: its rules and its clock."""

from games import engine
from games.eventlog.events import Value
from games.rulesets import DEFAULT_RULE_SET

MS = 1000
SLOW_SECONDS = 3 * 3600
#: The longest clocks on offer: minutes each, seconds added a move, and days a move.
MOST_MINUTES, MOST_INCREMENT, MOST_DAYS = 180, 180, 14


class TimeControl(Value, frozen=True):
    """A bank of seconds with an increment, or with `per_move` so many seconds afresh for each move."""

    seconds: int
    increment: int = 0
    per_move: bool = False

    @property
    def is_slow(self) -> bool:
        """Whether it gives so long that nobody is expected to sit waiting at the table."""
        return self.seconds >= SLOW_SECONDS

    def after_move(self, left_ms: int) -> int:
        return self.seconds * MS if self.per_move else left_ms + self.increment * MS


class Terms(Value, frozen=True):
    rule_set: str = DEFAULT_RULE_SET
    house: dict[str, int | str] = {}
    clock: TimeControl | None = None

    @property
    def is_quick(self) -> bool:
        """Whether a player who is not at the table would soon lose on time."""
        return self.clock is not None and not self.clock.is_slow

    @property
    def rules(self) -> engine.Rules:
        return engine.make_rules(self.rule_set, self.house)
