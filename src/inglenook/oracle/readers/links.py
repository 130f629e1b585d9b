"""Marks that a reader leaves in a row, to be settled once every table has its name."""

import re

# No text that is read holds these control characters.
LINK = re.compile("\0([^\0-\2]*)\1([^\0-\2]*)\1([^\0-\2]*)\2")
NOT_RUN = re.compile("\0([^\0-\2]*)\2")


def link(id: str, otherwise: str, suffix: str = "") -> str:
    """A draw from the table with this id. If the file has none, the row says `otherwise`."""
    return f"\0{id}\1{otherwise}\1{suffix}\2"


def roll_on(id: str, name: str, suffix: str = "") -> str:
    return link(id, f"(roll on {name})", suffix)


def not_run(code: str) -> str:
    """Code that is not run here. Its row is named in a warning, and left out."""
    return f"\0{code}\2"
