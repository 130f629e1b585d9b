"""What is printed stays text, whatever it holds and wherever it goes."""

import io
import re
import sys

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Without the characters that a terminal would obey."""
    return _CONTROLS.sub("", text)


def show(*texts: str, err: bool = False) -> None:
    for line in "\n".join(texts).splitlines():
        print(printable(line), file=sys.stderr if err else sys.stdout, flush=True)


def print_any_character() -> None:
    """Redirected output is UTF-8 everywhere. Windows would use a code page that lacks most."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
