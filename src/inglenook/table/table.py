"""One campaign in play. Every command takes this path: decide, commit, notify."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from inglenook.campaign.by_post.pace import pace_of, pace_view
from inglenook.campaign.catalogue import AnyCommand
from inglenook.campaign.deciding import decide
from inglenook.campaign.live import LiveCampaign
from inglenook.campaign.practice import is_practice, must_suit_practice
from inglenook.campaign.state import SharedCommand
from inglenook.campaign.view.table_view import TableView
from inglenook.core.context import Context
from inglenook.core.dice import Dice
from inglenook.core.ids import NewId, id_source
from inglenook.core.refusal import Missing, Refusal, Unavailable
from inglenook.store.protocol import CampaignStore, Receipt, Stale, Version
from inglenook.table.corrections import Correction, after_correction
from inglenook.table.hooks import with_last_heard
from inglenook.table.outbox.writing import with_messages
from inglenook.table.presence import Presence
from inglenook.table.replica import Replica, after_decision, load

_MOST_ATTEMPTS = 500


@dataclass(frozen=True)
class DiceAndClock:
    """Everything that the rules cannot foresee. Tests bring their own."""

    dice: Dice = field(default_factory=Dice)
    new_id: NewId = field(default_factory=id_source)
    now: Callable[[], datetime] = lambda: datetime.now(UTC)


class _Display(NamedTuple):
    """The view that holds no secret, and what it was built from."""

    live: LiveCampaign
    lateness: object
    viewer: Context
    view: TableView


def _lateness(live: LiveCampaign, now: datetime) -> object:
    return live.overdue(now), pace_of(live.state).slow and pace_view(live.state, now)


class Table:
    """Only making one, `act` and `refresh` wait on the store."""

    def __init__(
        self,
        store: CampaignStore,
        campaign: str,
        chance: DiceAndClock,
        last_heard: Callable[[CampaignStore, "Table", str], tuple[int, str]] = lambda *_: (0, ""),
    ) -> None:
        self.id = campaign
        self.deleted = False
        self.presence = Presence()
        self._store = store
        self._chance = chance
        self._last_heard = last_heard
        self._practice = is_practice(campaign)
        self._lock = threading.RLock()
        self._watchers: set[Callable[[], object]] = set()
        self._replica = load(store, campaign)
        self._display: _Display | None = None

    @property
    def live(self) -> LiveCampaign:
        return self._replica.live

    @property
    def version(self) -> Version:
        return self._replica.version

    @property
    def lateness(self) -> object:
        """All in a view that changes with time alone."""
        return _lateness(self.live, self._chance.now())

    @property
    def is_watched(self) -> bool:
        return bool(self._watchers)

    def view(self, seat: str, device: str = "") -> TableView:
        """Until the table or its lateness changes, all views share the display's."""
        live, now = self.live, self._chance.now()
        lateness, display = _lateness(live, now), self._display
        if display is None or display.live is not live or display.lateness != lateness:
            viewer = live.viewer("", "", now)
            display = self._display = _Display(live, lateness, viewer, TableView(live, viewer))
        if not seat:
            return display.view
        viewer = display.viewer._replace(actor=seat, device=device, now=now)
        return TableView(live, viewer, display.view)

    def viewer(self, seat: str, device: str = "") -> Context:
        return self.live.viewer(seat, device, self._chance.now())

    def act(
        self,
        actor: str | Callable[[], str],
        command: AnyCommand,
        command_id: str | None = None,
        device: str = "",
    ) -> str:
        """Carry out a command once, however often it is sent, and return the id of what it made.

        A function in place of the actor is asked again whenever the table had fallen behind.
        """
        with self._lock:
            for _ in range(_MOST_ATTEMPTS):
                known = self._replica
                try:
                    seat = actor if isinstance(actor, str) else actor()
                    return self._attempt(seat, device, command, command_id)
                except Stale:
                    self.refresh()
                except Unavailable:
                    raise
                except Refusal:
                    # Another process may have changed what it ran into.
                    self.refresh()
                    if self._replica is known:
                        raise
        raise Unavailable("table_busy", "The table keeps changing under that action. Try again.")

    def refresh(self) -> None:
        """Take in what other processes have written."""
        with self._lock:
            try:
                self._publish(load(self._store, self.id, self._replica))
            except Missing:
                self.deleted = True
                self._notify()
                raise

    @contextmanager
    def watched(self, wake: Callable[[], object]) -> Iterator[None]:
        """Inside this block `wake` is called after every change, from any thread."""
        self._watchers.add(wake)
        try:
            yield
        finally:
            self._watchers.discard(wake)

    def _attempt(self, seat: str, device: str, command: AnyCommand, command_id: str | None) -> str:
        known, chance = self._replica, self._chance
        if command_id is None:
            entry_id = key = chance.new_id()
            sender = ""
        else:
            key, sender = command_id, seat
            if isinstance(command, SharedCommand) and command.anonymous:
                # A digest of the seat would hide nothing: there are only a few to try.
                key, sender = sha256(f"{key} {command.model_dump_json()}".encode()).hexdigest(), ""
            # Each seat has ids of its own. A receipt that names no seat answers any of them.
            receipts = self._store.receipts(self.id, {command_id, key})
            if answered := next((each for each in receipts if each.sender in (seat, "")), None):
                self.refresh()
                return answered.made
            # If another seat has used the id, the log may hold an entry under it.
            entry_id = chance.new_id() if receipts else command_id

        live, now = known.live, chance.now()
        if self._practice:
            must_suit_practice(command, known.version.revision)
        context = live.viewer(seat, device, now)._replace(dice=chance.dice, new_id=chance.new_id)
        if isinstance(command, Correction):
            receipt = Receipt(key, sender, "")
            after, commit = after_correction(
                known, command, context, entry_id, receipt, self._store
            )
        else:
            decision = decide(live.state, command, context, entry_id, now)
            decision = with_last_heard(decision, partial(self._last_heard, self._store, self))
            after, commit = after_decision(known, decision, Receipt(key, sender, decision.made))
        after, commit = with_messages(live, after, commit, now)
        self._store.commit(self.id, commit)
        self._publish(after)
        return commit.receipt.made

    def _publish(self, replica: Replica) -> None:
        if replica is not self._replica:
            self._replica, self.deleted = replica, False
            self._notify()

    def _notify(self) -> None:
        for wake in list(self._watchers):
            wake()
