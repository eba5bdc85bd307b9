"""The random keys to which entries belong."""

import secrets
from hashlib import sha256


def generate_key() -> str:
    return secrets.token_urlsafe(18)


def hash_key(key: str) -> str:
    """Return the owner id of `key`. The database holds only this hash."""
    return sha256(key.encode()).hexdigest()
