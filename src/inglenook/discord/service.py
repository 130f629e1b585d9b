"""Keeping the bot's token, and running the bot in a thread for as long as there is one."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from inglenook.core.files import trying_to, whole_file
from inglenook.core.refusal import Refusal, Unavailable
from inglenook.discord.members import BotStatus, Services

if TYPE_CHECKING:
    from inglenook.discord.connection import Connection

_TOKEN = re.compile(r"(?:Bot\s+)?[\"']?([\w-]{10,}\.[\w-]+\.[\w-]{10,})[\"']?", re.ASCII)


class BotService:
    """The token's file is beside the database and not in it, so no backup or export holds it."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._lock = threading.Lock()
        self._connection: Connection | None = None

    @property
    def _file(self) -> Path:
        return self._services.tables.store.database.beside("discord")

    @property
    def status(self) -> BotStatus:
        if connection := self._connection:
            return connection.status
        return BotStatus("off" if find_spec("discord") else "missing")

    @contextmanager
    def running(self) -> Iterator[None]:
        with suppress(OSError):
            self._run_with(self._file.read_text("utf-8", errors="replace").strip())
        try:
            yield
        finally:
            self._run_with("")

    def connect(self, pasted: str) -> None:
        found = _TOKEN.fullmatch(pasted.strip())
        if found is None:
            message = (
                "That is not a bot’s token, which is long and has two dots in it. "
                "On the application’s Bot page, choose Reset Token, then Copy."
            )
            raise Refusal("not_a_token", message, "token")
        with trying_to("change the token’s file", "not_remembered", Unavailable):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with whole_file(self._file) as draft:
                draft.write_text(found[1], "utf-8")
        self._run_with(found[1])

    def disconnect(self) -> None:
        with trying_to("change the token’s file", "not_remembered", Unavailable):
            self._file.unlink(missing_ok=True)
        self._run_with("")

    def _run_with(self, token: str) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None
            if token and find_spec("discord"):
                from inglenook.discord.connection import Connection

                self._connection = Connection(self._services, token)
