"""Short names for values, such as the state that a page was drawn from. Uses no framework."""

import hashlib

import msgspec

_encoder = msgspec.json.Encoder(
    enc_hook=lambda value: getattr(value, "pk", None) or str(value), order="deterministic"
)


def digest(*values: object) -> str:
    """Hash values as JSON, so that the result is the same in every process and release."""
    return hashlib.sha256(_encoder.encode(values)).hexdigest()[:32]
