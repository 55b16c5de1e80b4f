"""One sample deal for each rule set: the rules pages' worked deal, and the scoring page's example."""

from functools import cache
from importlib.resources import files


@cache
def read_sample(rule_set: str) -> str:
    return (files("games.scoring") / "examples" / f"{rule_set}.piquet").read_text(encoding="utf-8")
