"""Putting the evidence into a report's page and signing the whole, and taking it out again."""

import base64
import hashlib
import json
import re
import zlib
from dataclasses import dataclass

import msgspec
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from games.domain.signatures import MAX_REPORT_BYTES, ProofError, is_signed, public_key, sign
from piquet_site.core.translatable import gettext_noop

from .evidence import Evidence

FORMAT = "piquet-report-1"
MAX_UNPACKED_BYTES = 500_000_000
_END = "</body>\n</html>"
# A template is not shown, and unlike a script does not alarm a mail filter.
_PROOF = f'<template data-format="{FORMAT}" data-key="{{}}" data-signature="{{}}">\n{{}}</template>\n'
_FIND_PROOF = re.compile(_PROOF.format("([0-9a-f]{64})", "([0-9a-f]{128})", "([A-Za-z0-9+/=\n]*)"))


@dataclass(frozen=True)
class Sealed:
    """A report whose signature is right."""

    page: str
    key: str
    packed: str

    def unpack(self, limit: int = MAX_UNPACKED_BYTES) -> Evidence:
        try:
            data = zlib.decompressobj().decompress(base64.b64decode(self.packed), limit + 1)
            if len(data) > limit:
                raise ProofError(
                    gettext_noop(
                        "The report holds over %(limit)d MB of events, which is too much to check here."
                    ),
                    limit=limit // 1_000_000,
                )
            return msgspec.json.decode(data, type=Evidence)
        except ProofError:
            raise
        except (ValueError, RecursionError, zlib.error, msgspec.DecodeError) as error:
            raise ProofError(gettext_noop("The report's events cannot be read.")) from error


def seal(page: str, evidence: Evidence, key: Ed25519PrivateKey) -> str:
    page, packed = _tidy(page), base64.encodebytes(zlib.compress(msgspec.json.encode(evidence))).decode()
    signature = sign(key, _claim(Sealed(page, public_key(key), packed)))
    return page.removesuffix(_END) + _PROOF.format(public_key(key), signature, packed) + _END + "\n"


def open_report(data: bytes) -> Sealed:
    """Raise `ProofError` unless the file is as it was signed, but for its line ends and Unicode encoding."""
    if len(data) > MAX_REPORT_BYTES:
        raise ProofError(gettext_noop("The file is over 100 MB, which is too large for a report."))
    text = _tidy(data.decode(json.detect_encoding(data), errors="replace"))
    if not (found := _FIND_PROOF.search(text)):
        raise ProofError(
            gettext_noop("This page is not a report that this release can check, or its proof is damaged.")
        )
    key, signature, packed = found.groups()
    sealed = Sealed(text[: found.start()] + text[found.end() :], key, packed)
    if text[found.end() :] != _END or not is_signed(key, _claim(sealed), signature):
        raise ProofError(
            gettext_noop(
                "The report has been changed since it was signed. "
                "A browser's “Save page” does that too, so check the file as it was sent."
            )
        )
    return sealed


def is_same_page(one: str, other: str) -> bool:
    return _tidy(one) == _tidy(other)


def _claim(sealed: Sealed) -> list[object]:
    digests = (hashlib.sha256(part.encode()).hexdigest() for part in (sealed.page, sealed.packed))
    return [FORMAT, sealed.key, *digests]


def _tidy(text: str) -> str:
    return re.sub(r"\r+\n?", "\n", text).strip()
