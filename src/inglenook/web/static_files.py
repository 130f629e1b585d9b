"""Static files have a version in their address, so that a browser need never ask for one twice.

It is a folder, as in /static/@0123abcd/page.js, so relative imports and `url()`s have it too.
"""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path

from inglenook.plugins import all_plugins

_VERSIONED = re.compile(r"/static/@\w+/")
# An installed app is known by its manifest's address, which must therefore stay.
_IN_TEMPLATE = re.compile(r'(?<=href=")/static/(?!app/)|(?<=src=")/static/')
_FOR_EVER = "max-age=31536000, immutable"


@cache
def static_root() -> str:
    """It changes whenever a file of ours or of any game does."""
    screens = [plugin.screens for plugin in all_plugins().values() if plugin.screens]
    digest = blake2b(digest_size=4)
    for folder in (Path(__file__).parent, *screens):
        for file in sorted(filter(Path.is_file, (folder / "static").rglob("*"))):
            digest.update(file.name.encode() + file.read_bytes())
    return f"/static/@{digest.hexdigest()}/"


def without_version(path: str) -> str:
    return _VERSIONED.sub("/static/", path, count=1)


def caching_of(path: str) -> str:
    """Under no version, or another server's, a file may change, so a browser asks each time."""
    return _FOR_EVER if path.startswith(static_root()) else "no-cache"


def with_versions(template: str) -> str:
    """A template writes `src="/static/page.js"`, and its pages have the versioned address."""
    return _IN_TEMPLATE.sub(static_root(), template)
