"""Ed25519 signatures of a place in a game's chain, and receipts. The formats are in docs/disputes.md."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from games.engine import PiquetError
from piquet_site.core.translatable import gettext_noop

RECEIPT = "piquet-receipt-1"
MAX_REPORT_BYTES = 100_000_000
# Mail programs break and quote long lines, so spaces and ">" are dropped before this is looked for.
_RECEIPT = re.compile(
    RECEIPT + r"/(game:[0-9a-z]+)/([0-9]{1,9})/([0-9a-f]{64})/([0-9a-f]{64})/([0-9a-f]{128})"
)


class ProofError(PiquetError):
    """A file or a receipt that cannot be read, or that does not prove what it claims."""


def public_key(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def sign(key: Ed25519PrivateKey, claim: Sequence[object]) -> str:
    return key.sign(msgspec.json.encode(claim)).hex()


def is_signed(key: str, claim: Sequence[object], signature: str) -> bool:
    try:
        verifier = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        verifier.verify(bytes.fromhex(signature), msgspec.json.encode(claim))
    except (InvalidSignature, ValueError):
        return False
    return True


@dataclass(frozen=True)
class Receipt:
    """The club's signed statement that a game's chain had this hash at this event."""

    stream: str
    sequence: int
    hash: str
    key: str
    signature: str

    def __str__(self) -> str:
        return "/".join(map(str, [*self.claim, self.signature]))

    @property
    def claim(self) -> list[object]:
        return [RECEIPT, self.stream, self.sequence, self.hash, self.key]

    @property
    def game_id(self) -> str:
        return self.stream.partition(":")[2]


def issue_receipt(key: Ed25519PrivateKey, stream: str, sequence: int, head: str) -> Receipt:
    unsigned = Receipt(stream, sequence, head, public_key(key), "")
    return Receipt(stream, sequence, head, unsigned.key, sign(key, unsigned.claim))


def read_receipts(text: str) -> list[Receipt]:
    """Read every receipt in a text, such as a whole mail. Raises `ProofError` if there is none, or a damaged one."""
    squeezed = re.sub(r"=\r?\n|[\s>]", "", text).lower()
    found = _RECEIPT.findall(squeezed)
    if not found or len(found) < squeezed.count(RECEIPT):
        raise ProofError(
            gettext_noop("That is not a whole receipt. Copy all of it, from “%(start)s” on."), start=RECEIPT
        )
    return [Receipt(stream, int(sequence), *rest) for stream, sequence, *rest in dict.fromkeys(found)]
