"""Keys for links, and what no longer proves that a device owns this server.

Keys are derived, never stored, so the same link can be shown every week.
"""

import base64
import hmac
import os
import secrets
from collections.abc import Iterable
from pathlib import Path

import sqlalchemy as sa

from inglenook.core.files import trying_to, whole_file
from inglenook.core.refusal import Refusal
from inglenook.store.database import Database
from inglenook.store.schema import revoked

SECRET_VARIABLE = "INGLENOOK_SECRET"
_SHORTEST_SECRET = 32
_LINK = "owner link "


class Keys:
    def __init__(self, secret: str) -> None:
        if len(secret) < _SHORTEST_SECRET:
            message = f"The server's secret needs at least {_SHORTEST_SECRET} characters."
            raise Refusal("short_secret", message)
        self._secret = secret.encode()

    def sign(self, *words: str, generation: int = 0) -> str:
        """The words, then proof that this server issued them, joined by dots."""
        signed = ".".join((*words, str(generation))).encode()
        proof = hmac.digest(self._secret, signed, "sha256")[:18]
        return ".".join((*words, base64.urlsafe_b64encode(proof).decode()))

    def proves(self, key: str, *words: str, generation: int = 0) -> bool:
        return hmac.compare_digest(key.encode(), self.sign(*words, generation=generation).encode())


def server_secret(file: Path) -> str:
    """From the environment, or from an owner-only file that the first start makes."""
    if SECRET_VARIABLE in os.environ:
        return os.environ[SECRET_VARIABLE]
    with trying_to(f"use {file}", "bad_secret"):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not (file.exists() and file.stat().st_size):
            with whole_file(file) as draft:
                draft.write_text(secrets.token_urlsafe(32), "utf-8")
        return file.read_text("utf-8", errors="replace").strip()


def keys_of(database: Database) -> Keys:
    return Keys(server_secret(database.beside("secret")))


def revoke(connection: sa.Connection, ids: Iterable[str]) -> None:
    """It outlasts campaigns and restores."""
    for id in ids:
        if not connection.scalar(sa.select(revoked).filter_by(id=id)):
            connection.execute(revoked.insert(), {"id": id})


def revoked_in(database: Database) -> set[str]:
    with database.one_statement() as connection:
        return set(connection.scalars(sa.select(revoked)))


def owner_generation(ids: Iterable[str]) -> int:
    """How often the owner link has been replaced."""
    return sum(id.startswith(_LINK) for id in ids)


def replace_owner_link(database: Database) -> None:
    old = owner_generation(revoked_in(database))
    with database.writing() as connection:
        revoke(connection, [f"{_LINK}{old}"])
