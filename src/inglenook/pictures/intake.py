"""Developing an upload in a process of its own, so that no table waits and no crash spreads."""

import pickle
import subprocess
import sys

from inglenook.core import limits
from inglenook.core.refusal import Refusal

MEDIA_TYPE = "image/webp"


def damaged() -> Refusal:
    return Refusal("damaged_picture", "That picture is damaged or cut short. Try its original.")


def is_developed(data: bytes) -> bool:
    """It is a WebP file of the length that it states."""
    stated = int.from_bytes(data[4:8], "little") + 8
    return data.startswith(b"RIFF") and data[8:12] == b"WEBP" and len(data) == stated


def take_in(upload: bytes, portrait: bool) -> bytes:
    if not upload:
        raise Refusal("not_a_picture", "That file is empty.")
    try:
        answer = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((upload, portrait)),
            stdout=subprocess.PIPE,
            timeout=limits.PICTURE_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        cause = f"Reading that picture took over {limits.PICTURE_SECONDS} seconds. Scale it down."
        raise Refusal("file_too_slow", cause) from None
    except subprocess.CalledProcessError:
        raise damaged() from None
    developed: bytes | Refusal = pickle.loads(answer.stdout)
    if isinstance(developed, Refusal):
        raise developed
    return developed


if __name__ == "__main__":
    from inglenook.pictures.converting import develop

    try:
        pickle.dump(develop(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    except Refusal as refusal:
        pickle.dump(refusal, sys.stdout.buffer)
