"""Requests to outside services. Their addresses are secrets, so no failure or log names one."""

import logging
from functools import cache
from typing import Any

import httpx

from inglenook.delivery.courier import Undelivered

TIMEOUT_SECONDS = 10.0
_LONGEST_DELAY_SECONDS = 24 * 3600

# It would log each request's address.
logging.getLogger("httpx").setLevel(logging.WARNING)


@cache
def client() -> httpx.Client:
    return httpx.Client()


def ask(service: str, method: str, address: str, **request: Any) -> httpx.Response:
    """The answer, unless it or the lack of one means "try later". No redirect is followed."""
    try:
        answer = client().request(
            method, address, timeout=TIMEOUT_SECONDS, follow_redirects=False, **request
        )
    except httpx.TimeoutException:
        raise Undelivered(f"{service} did not answer in time.") from None
    except httpx.RequestError:
        raise Undelivered(f"{service} could not be reached.") from None
    if answer.status_code == 429:
        raise Undelivered(f"{service} asked for a pause.", _delay(answer))
    if answer.is_server_error or answer.status_code == 408:
        raise Undelivered(f"{service} is in trouble (error {answer.status_code}).", _delay(answer))
    return answer


def _delay(answer: httpx.Response) -> float:
    """Discord and the push services give seconds. For anything else, the usual pause will do."""
    seconds = answer.headers.get("retry-after", "")
    is_number = seconds.replace(".", "", 1).isdecimal()
    return min(float(seconds), _LONGEST_DELAY_SECONDS) if is_number else 0
