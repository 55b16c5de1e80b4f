"""Notices that release 1 stored as finished text. They are shown as written, until a player in them is erased."""

import re
from collections.abc import Container, Iterator

from .messages import Message, Names, message

_START, _END = re.compile(r"(?<!\w)\S"), re.compile(r"\S(?!\w)")


@message("written", kind="account")
class PlainTextNotice(Message, frozen=True):
    text: str
    #: By id, the players whose names stood in the text at the upgrade, and those names. A later rename hides none.
    mentions: dict[str, str] = {}

    def word(self, names: Names) -> str:
        return self.text

    def without(self, player_id: str, anonymous: str) -> "PlainTextNotice":
        text, others = self.text, {key: name for key, name in self.mentions.items() if key != player_id}
        for start, end in reversed(list(find_names(text, set(self.mentions.values())))):
            if text[start:end] == self.mentions[player_id]:
                text = text[:start] + anonymous + text[end:]
        return PlainTextNotice(text, others)


def find_names(text: str, names: Container[str]) -> Iterator[tuple[int, int]]:
    """Where whole names start and end. The longest wins, so that "Ann Lee" is not taken for "Ann"."""
    ends, reached = [found.end() for found in _END.finditer(text)], 0
    for start in (found.start() for found in _START.finditer(text)):
        if start >= reached and (
            fitting := [end for end in ends if end > start and text[start:end] in names]
        ):
            reached = fitting[-1]
            yield start, reached
