"""The cookies that say who is asking, and the random tokens in them. Only hashes are stored."""

import hashlib
import secrets

from starlette.requests import HTTPConnection
from starlette.responses import Response

OWNER_COOKIE = "inglenook_owner"
DEVICE_COOKIE = "inglenook_device_"
GUEST_COOKIE = "inglenook_guest_"
_DAY = 24 * 60 * 60
_LONGEST_DAYS = 400
"""Browsers keep none for longer, so each is given again as it is used."""
_GIVEN = "inglenook.cookies"


def give_cookie(
    connection: HTTPConnection, name: str, value: str, days: int = _LONGEST_DAYS
) -> None:
    """It goes with whatever response the route then returns."""
    connection.scope.setdefault(_GIVEN, {})[name] = value, days


def given_cookies(connection: HTTPConnection, secure: bool) -> list[tuple[bytes, bytes]]:
    """Their headers. Phones reach a laptop over plain http, which would drop a Secure one."""
    jar = Response()
    for name, (value, days) in connection.scope.get(_GIVEN, {}).items():
        jar.set_cookie(name, value, days * _DAY, httponly=True, secure=secure)
    return [header for header in jar.raw_headers if header[0] == b"set-cookie"]


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]
