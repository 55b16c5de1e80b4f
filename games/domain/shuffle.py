"""Where the cards come from: a seed that was committed to beforehand, and each player's own randomness.

Anyone can repeat this from a finished game, so it must never change.
"""

import hashlib
import hmac
import itertools
import re
from collections.abc import Iterator, Sequence

#: Keeps the separator out of what a player sends.
ENTROPY_PATTERN = r"[0-9A-Za-z]{1,64}"


def is_entropy(text: str) -> bool:
    return re.fullmatch(ENTROPY_PATTERN, text) is not None


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def fill_in(seed_hash: str, seat: int) -> str:
    """Make randomness for a seat that sends none. It is fixed in advance, so the server has no choice in it."""
    return hashlib.sha256(f"{seed_hash}|{seat}".encode()).hexdigest()[:32]


def shuffled(pack: Sequence[str], seed: str, entropy: Sequence[str], draw: int) -> tuple[str, ...]:
    """Shuffle the pack for a game's `draw`-th cut or deal, counted from 0, by Fisher and Yates's method."""
    cards, source = list(pack), _random_bytes(seed, "|".join([*entropy, str(draw)]))
    for last in range(len(cards) - 1, 0, -1):
        size = last + 1
        # Bytes past the last whole multiple of `size` would favour the low places.
        place = next(byte for byte in source if byte < 256 - 256 % size) % size
        cards[last], cards[place] = cards[place], cards[last]
    return tuple(cards)


def _random_bytes(seed: str, label: str) -> Iterator[int]:
    for block in itertools.count():
        yield from hmac.digest(seed.encode(), f"{label}|{block}".encode(), "sha256")
