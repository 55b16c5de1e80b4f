"""Opaque ids for players, games and tournaments."""

import secrets

LENGTH = 12
# No look-alikes (0/o, 1/l/i), since ids get read aloud and typed.
_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def new_id() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(LENGTH))
