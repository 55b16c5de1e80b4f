"""The club's signing key, a file in its data folder."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings

from piquet_site.core.keys import read_key


def club_key() -> Ed25519PrivateKey:
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(read_key(settings.PIQUET_HOME / "signing.key")))
