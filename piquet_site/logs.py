"""Keeps cards and secrets out of the server's log, whatever an error message or an address happens to quote."""

import logging
import re

_CARD = re.compile(r"""(?<=["'])[6-9TJQKA][SHDC](?=\\*["'])""")
# Seeds, hashes, tokens, and the secret part of a link.
_SECRET = re.compile(r"(?<![\w-])(?=[\w-]*\d)[\w-]{24,}(?![\w-]|\.py)")
_PASSWORD = re.compile(r"(?<=://)([^/\s:@]*):[^/\s@]+@")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = _PASSWORD.sub(r"\1:…@", super().format(record))
        return _SECRET.sub("…", _CARD.sub("…", text))
