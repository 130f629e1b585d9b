"""Who can reach the table: the owner's choice, and the file that remembers it."""

import re
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import HttpUrl

from inglenook.core.fields import Model
from inglenook.core.files import trying_to, whole_file
from inglenook.core.refusal import Refusal, Unavailable


class Reach(Model):
    version: Literal[1] = 1
    shared: bool = False
    """The server listens on every address of this computer, not on loopback alone."""
    tunnel: bool = False
    """It runs a Cloudflare quick tunnel."""
    public_url: str | None = None
    """The address of a tunnel or a proxy that somebody else runs."""
    address: str | None = None
    """Which of this computer's addresses goes in invites, if not the likeliest."""

    @property
    def online(self) -> bool:
        return self.tunnel or bool(self.public_url)


def remembered(file: Path) -> Reach:
    """Without a file that can be read, nobody else is let in."""
    try:
        return Reach.model_validate_json(file.read_bytes())
    except (OSError, ValueError):
        return Reach()


def remember(reach: Reach, file: Path) -> None:
    with trying_to("save that, which holds only for now", "not_remembered", Unavailable):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with whole_file(file) as draft:
            draft.write_text(reach.model_dump_json(), "utf-8")


def origin_of(url: str, asker: str) -> str:
    """A public address as browsers name it. `asker` is what to blame for one that is not."""
    with suppress(ValueError):
        origin = str(HttpUrl(url)).removesuffix("/")
        if re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?", origin):
            return origin
    message = f"{asker} takes an address with no path, such as https://table.example.org."
    raise Refusal("bad_public_url", message, "public_url")


def pasted_origin(pasted: str) -> str:
    """A tunnel's address, which is on the internet, with or without its https://."""
    origin = origin_of(pasted if "://" in pasted else f"https://{pasted.strip()}", "This")
    host = urlsplit(origin).hostname or ""
    try:
        public = ip_address(host).is_global
    except ValueError:
        public = bool(re.fullmatch(r"([\w-]+\.)+[^\W\d][\w-]+", host))
    if not public:
        message = f"{host} is no address on the internet. A tunnel’s is like table.example.org."
        raise Refusal("bad_public_url", message, "public_url")
    return origin
