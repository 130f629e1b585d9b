"""Users' names as file names that are safe on Windows, macOS and Linux, and in Obsidian's links."""

import re
from unicodedata import normalize

_UNSAFE = frozenset('<>:"/\\|?*#^[]%')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.I)
_LONGEST_IN_BYTES = 100


def file_name(name: str) -> str:
    """Without an extension."""
    letters = (c if c.isprintable() and c not in _UNSAFE else " " for c in normalize("NFC", name))
    safe = " ".join("".join(letters).split()).lstrip(". ")
    safe = safe.encode()[:_LONGEST_IN_BYTES].decode(errors="ignore").rstrip(". ")
    return (f"_{safe}" if _DEVICE.match(safe) else safe) or "Untitled"
